package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/sandbox"
)

const worktreesName = "worktrees.json"

// Worktrees is the optional worktrees.json of a plain folder.
type Worktrees []Worktree

// Worktree is a git worktree to create, on a new branch.
type Worktree struct {
	// ID names the worktree in messages.
	ID     string `json:"wp_id"`
	Branch string `json:"branch"`
	// Path is relative to the working directory. Files that the folder has there are laid over the checkout.
	Path string `json:"path"`
}

// restorePlain copies the folder into the sandbox's repository, commits it, and creates its worktrees.
func restorePlain(box *sandbox.Sandbox, folder string) (Result, error) {
	worktrees, err := readWorktrees(box, folder)
	if err = cmp.Or(err, checkLinks(folder)); err != nil {
		return Result{}, err
	}
	entries, err := copier{skip: func(name string) bool {
		return name == ".git" || name == worktreesName || slices.ContainsFunc(worktrees, func(w Worktree) bool { return w.Path == name })
	}}.copy(folder, box.Work)
	for _, args := range [][]string{{"add", "--all"}, {"commit", "--quiet", "--allow-empty", "--message=Restore " + filepath.Base(folder)}} {
		if err == nil {
			_, err = git(box, box.Work, args...)
		}
	}
	excluded := ""
	for _, w := range worktrees {
		if err == nil {
			err = w.create(box, folder, &entries)
		}
		excluded += "/" + strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`).Replace(w.Path) + "/\n"
	}
	if err != nil {
		return Result{}, err
	}
	return Result{jsondoc.Version, entries, []string{}}, files.Replace(filepath.Join(box.Work, ".git", "info", "exclude"), []byte(excluded))
}

func (w Worktree) create(box *sandbox.Sandbox, folder string, entries *int) error {
	if _, err := git(box, box.Work, "worktree", "add", "--quiet", "-b", w.Branch, "--", w.Path); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(folder, w.Path)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	laid, err := copier{skip: func(name string) bool { return name == ".git" }}.copy(filepath.Join(folder, w.Path), filepath.Join(box.Work, w.Path))
	*entries += laid
	return err
}

func readWorktrees(box *sandbox.Sandbox, folder string) (Worktrees, error) {
	var worktrees Worktrees
	file := filepath.Join(folder, worktreesName)
	if err := jsondoc.ReadStrict(file, &worktrees); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for i, w := range worktrees {
		place := fmt.Sprintf("%s: %s", files.Display(file), cmp.Or(w.ID, fmt.Sprint("entry ", i+1)))
		clean := path.Clean(strings.ReplaceAll(w.Path, `\`, "/"))
		top, _, _ := strings.Cut(clean, "/")
		if !filepath.IsLocal(clean) || clean == "." || strings.EqualFold(top, ".git") || strings.Contains(top, ":") {
			return nil, problem.New(LeavesSandbox, "the path %q is not a folder below the working directory", w.Path).At(place)
		}
		if _, err := git(box, box.Work, "check-ref-format", "--branch", w.Branch); err != nil {
			return nil, problem.New(BadCheckpoint, "%q is not a branch name", w.Branch).At(place)
		}
		worktrees[i].Path = clean
	}
	return worktrees, nil
}

// checkLinks refuses a link that leads out of the folder, since its copy would lead out of the sandbox.
func checkLinks(folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	return errors.Join(fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink == 0 {
			return err
		}
		if _, err := root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return problem.New(LeavesSandbox, "this link does not stay in the folder: %v", errors.Unwrap(err)).At(files.Display(filepath.Join(folder, name)))
		}
		return nil
	}), root.Close())
}
