// Package checkpoint keeps a sandbox's state in a folder, and gives it to other sandboxes. It knows git, and nothing
// of the CLI under test.
package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/driver/sandbox"
)

// Codes of this package's problems.
const (
	Exists        = "CHECKPOINT_EXISTS"
	BadCheckpoint = "BAD_CHECKPOINT"
	LeavesSandbox = "LEAVES_SANDBOX"
	SandboxInUse  = "SANDBOX_IN_USE"
)

// manifestName tells a saved checkpoint from a plain folder of files.
const manifestName = "acceptance-checkpoint.json"

// Manifest describes a saved checkpoint, whose files lie in the folders work and home beside it.
type Manifest struct {
	SchemaVersion int `json:"schema_version"`
	// Origin is where the saved sandbox was.
	Origin string `json:"origin"`
	// Entries counts the files and links, so that a checkpoint that has lost some is not restored.
	Entries int `json:"entries"`
	// Relocate lists the files that name the origin, and get the new sandbox's path instead.
	Relocate []string `json:"relocate"`
	// Unchanged lists the files that name the origin too, but are binary or tracked by git.
	Unchanged []string `json:"unchanged"`
}

// Result says what was saved or restored.
type Result struct {
	SchemaVersion int `json:"schema_version"`
	// Entries counts the files and links.
	Entries int `json:"entries"`
	// Unchanged lists the files that go on naming the saved sandbox, because they are binary or tracked by git.
	Unchanged []string `json:"unchanged"`
}

// parts are the folders of a sandbox that hold its state, by their names in a checkpoint.
func parts(box *sandbox.Sandbox) map[string]string {
	return map[string]string{"work": box.Work, "home": box.Home}
}

// Save copies the sandbox's state to folder, which must be new or empty. The folder appears whole or not at all.
func Save(box *sandbox.Sandbox, folder string) (Result, error) {
	folder, err := vacate(box, folder)
	if err != nil {
		return Result{}, err
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), ".checkpoint")
	if err != nil {
		return Result{}, err
	}
	manifest, err := saveInto(box, draft)
	if err == nil {
		err = os.Rename(draft, folder)
	}
	if err != nil {
		return Result{}, errors.Join(err, os.RemoveAll(draft))
	}
	return Result{jsondoc.Version, manifest.Entries, manifest.Unchanged}, nil
}

// vacate returns folder's real path, at which there then is nothing.
func vacate(box *sandbox.Sandbox, folder string) (string, error) {
	absolute, err := filepath.Abs(folder)
	if err = cmp.Or(err, os.MkdirAll(filepath.Dir(absolute), 0o777)); err != nil {
		return "", err
	}
	parent, err := filepath.EvalSymlinks(filepath.Dir(absolute))
	if err != nil {
		return "", err
	}
	if files.Within(box.Box, parent) {
		return "", problem.New(BadCheckpoint, "a checkpoint cannot lie in the sandbox that it saves").At(files.Display(folder))
	}
	if info, err := os.Lstat(absolute); err == nil && (!info.IsDir() || os.Remove(absolute) != nil) {
		return "", problem.New(Exists, "this is neither new nor an empty folder, and a checkpoint replaces nothing").At(files.Display(folder))
	}
	return filepath.Join(parent, filepath.Base(absolute)), nil
}

func saveInto(box *sandbox.Sandbox, folder string) (Manifest, error) {
	manifest := Manifest{SchemaVersion: jsondoc.Version, Origin: box.Dir, Relocate: []string{}, Unchanged: []string{}}
	for _, part := range []string{"work", "home"} {
		signIn := func(name string) bool { return part == "home" && box.IsSignIn(name) }
		entries, err := copier{skip: signIn, content: manifest.noteTies(box, part)}.copy(parts(box)[part], filepath.Join(folder, part))
		if err != nil {
			return manifest, err
		}
		manifest.Entries += entries
	}
	return manifest, jsondoc.Write(filepath.Join(folder, manifestName), manifest)
}

// Restore gives an unused sandbox the state in folder, which is a saved checkpoint or a plain folder of files. The
// folder is only read, so any number of restores can share it.
func Restore(box *sandbox.Sandbox, folder string) (Result, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return Result{}, problem.New(BadCheckpoint, "there is no such folder").At(files.Display(folder))
	}
	if entries, err := os.ReadDir(box.Work); err != nil || len(entries) > 1 {
		return Result{}, cmp.Or(err, error(problem.New(SandboxInUse, "the sandbox's working directory holds files already").
			At(files.Display(box.Dir)).WithHint("restore into a new sandbox")))
	}
	var manifest Manifest
	path := filepath.Join(folder, manifestName)
	err := jsondoc.Read(path, &manifest)
	if errors.Is(err, fs.ErrNotExist) {
		return restorePlain(box, folder)
	}
	if err = cmp.Or(jsondoc.CheckVersion(files.Display(path), manifest.SchemaVersion), err); err != nil {
		return Result{}, err
	}
	return manifest.restore(box, folder)
}

func (m Manifest) restore(box *sandbox.Sandbox, folder string) (Result, error) {
	if m.Origin == "" {
		return Result{}, problem.New(BadCheckpoint, "%s names no origin", manifestName).At(files.Display(folder))
	}
	// The new repository makes way. The home stays, since it may hold a tool's sign-in.
	if err := os.RemoveAll(box.Work); err != nil {
		return Result{}, err
	}
	total := 0
	for part, dir := range parts(box) {
		entries, err := m.relocator(box, part).copy(filepath.Join(folder, part), dir)
		if err != nil {
			return Result{}, err
		}
		total += entries
	}
	if total != m.Entries {
		return Result{}, problem.New(BadCheckpoint, "it was saved with %d files and links, but has %d", m.Entries, total).At(files.Display(folder))
	}
	return Result{jsondoc.Version, total, m.Unchanged}, nil
}

// git runs git in the sandbox, where a hook or setting that the CLI left behind is confined too.
func git(box *sandbox.Sandbox, dir string, args ...string) (string, error) {
	result, err := box.Run(context.Background(), process.Spec{Argv: append([]string{"git"}, args...), Dir: dir})
	if err == nil && !result.OK() {
		err = problem.New(sandbox.GitFailed, "`git %s` %s: %s", strings.Join(args, " "), result.Describe(), strings.TrimSpace(result.Stderr))
	}
	return result.Stdout, err
}
