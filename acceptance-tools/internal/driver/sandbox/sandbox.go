// Package sandbox owns a scenario's isolated world: a git repository to work in, a home, and an environment that
// knows of nothing else. Sandboxes share no state, so any number can be used at once.
package sandbox

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/driver/process"
)

// Codes of this package's problems.
const (
	NotASandbox = "NOT_A_SANDBOX"
	BadPath     = "BAD_PATH"
	BadSignIn   = "BAD_SIGN_IN"
	GitFailed   = "GIT_FAILED"
	Outside     = "OUTSIDE_SANDBOX"
	HomeChanged = "HOME_CHANGED"
)

// recordName is the file that makes a folder a sandbox. It lies beside the box, where no confined command can write.
const recordName = "sandbox.json"

const gitConfig = `[user]
	name = Acceptance Test
	email = acceptance@example.invalid
[init]
	defaultBranch = main
[core]
	longpaths = true
[gc]
	auto = 0
[maintenance]
	auto = false
`

// Sandbox says where a sandbox is. Its paths are absolute, with links resolved.
type Sandbox struct {
	SchemaVersion int `json:"schema_version"`
	// Dir names the sandbox to other commands.
	Dir string `json:"dir"`
	// Work is a git repository, and the working directory of commands.
	Work string `json:"work"`
	// Home is the home of commands.
	Home string `json:"home"`

	// Box holds Work, Home and Temp, and is all that commands may write to.
	Box  string `json:"-"`
	Temp string `json:"-"`

	record record
}

// record is what is stored with a sandbox. It holds the names of passed variables, and never their values.
type record struct {
	SchemaVersion int `json:"schema_version"`
	// Sandbox is the folder that was made, so that a copy of this file vouches for no other.
	Sandbox  string `json:"sandbox"`
	RealHome string `json:"real_home"`
	// Settings has the whole PATH as its Path.
	Settings config.Sandbox `json:"settings"`
	SignIn   []string       `json:"sign_in,omitempty"`
}

// Options say how to make a sandbox. All but Settings add to what Settings say.
type Options struct {
	// Settings is the section of a loaded configuration.
	Settings config.Sandbox
	// Parent is the folder in which to make the sandbox; empty means the system's temporary folder.
	Parent string
	// Path are folders for the front of the PATH.
	Path []string
	// Env are fixed variables, which are stored with the sandbox.
	Env map[string]string
	// PassEnv names variables to pass from the caller, masked.
	PassEnv []string
	// Writable are paths outside the sandbox that commands may write to.
	Writable []string
	// SignIn are slash-separated paths below the caller's home. They are copied, and the tokens in them masked.
	SignIn []string
}

func newSandbox(r record) *Sandbox {
	box := filepath.Join(r.Sandbox, "box")
	return &Sandbox{
		SchemaVersion: jsondoc.Version, Dir: r.Sandbox, Box: box, record: r,
		Work: filepath.Join(box, "work"), Home: filepath.Join(box, "home"), Temp: filepath.Join(box, "tmp"),
	}
}

// Create makes a sandbox. If it fails, it leaves none.
func Create(ctx context.Context, options Options) (*Sandbox, error) {
	realHome, _ := os.UserHomeDir() // Without one, there is none to keep commands from.
	settings, err := options.merged(realHome)
	if err != nil {
		return nil, err
	}
	if options.Parent != "" {
		if err := os.MkdirAll(options.Parent, 0o777); err != nil {
			return nil, err
		}
	}
	made, err := os.MkdirTemp(options.Parent, "acceptance-")
	if err != nil {
		return nil, err
	}
	dir, err := realPath(made)
	s := newSandbox(record{jsondoc.Version, dir, realHome, settings, options.SignIn})
	if err == nil {
		err = s.furnish(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, removeAll(made))
	}
	return s, nil
}

func (o Options) merged(realHome string) (s config.Sandbox, err error) {
	s = o.Settings
	s.Env = map[string]string{}
	maps.Copy(s.Env, o.Settings.Env)
	maps.Copy(s.Env, o.Env)
	s.PassEnv = slices.Concat(s.PassEnv, o.PassEnv)
	s.Writable = slices.Concat(s.Writable, o.Writable)
	if len(s.WatchHome) > 0 && realHome == "" {
		return s, problem.New(BadPath, "there are paths to watch in the home, but the caller has no home")
	}
	if s.Path, err = searchPath(o.Path, s.Path, realHome); err != nil {
		return s, err
	}
	return s, s.CheckVariables()
}

func (s *Sandbox) furnish(ctx context.Context) error {
	for _, folder := range append(slices.Collect(maps.Values(s.places())), s.Work) {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	if err := s.resolveWritable(); err != nil {
		return err
	}
	if err := errors.Join(
		jsondoc.Write(filepath.Join(s.Dir, recordName), s.record),
		os.WriteFile(filepath.Join(s.Home, ".gitconfig"), []byte(gitConfig), 0o666),
	); err != nil {
		return err
	}
	if err := s.copySignIn(); err != nil {
		return err
	}
	// Only the sandbox's own variables: a configured GIT_DIR, say, is for the commands.
	result, err := process.Run(ctx, process.Spec{Argv: []string{"git", "init", "--quiet"}, Dir: s.Work, Env: s.ownEnvironment(), Timeout: time.Minute})
	if err != nil || result.OK() {
		return err
	}
	failure := problem.New(GitFailed, "`git init` %s %s", result.Describe(), result.Stderr)
	if result.Outcome == process.StartFailed {
		failure.Hint = pathHint
	}
	return failure
}

// resolveWritable fixes what each writable path means now, and makes the missing ones folders: a write can only be
// allowed below something that exists.
func (s *Sandbox) resolveWritable() (err error) {
	writable := s.record.Settings.Writable
	for i, path := range writable {
		if _, err := os.Stat(path); err != nil {
			if err := os.MkdirAll(path, 0o777); err != nil {
				return err
			}
		}
		if writable[i], err = realPath(path); err != nil {
			return err
		}
		if files.Within(writable[i], s.Dir) {
			return problem.New(BadPath, "the writable path %s holds the sandboxes, so a command could change them and their rules", path).
				WithHint("name a narrower path, or make sandboxes elsewhere with --parent or TMPDIR")
		}
	}
	return nil
}

// Open returns the sandbox that Create made at dir, and refuses any other folder.
func Open(dir string) (*Sandbox, error) {
	refusal := problem.New(NotASandbox, "%q is not a sandbox", dir).WithHint("give the \"dir\" that `sandbox create` printed")
	resolved, err := realPath(dir)
	if err != nil {
		refusal.Message += ": it does not exist"
		return nil, refusal
	}
	var r record
	if err := jsondoc.Read(filepath.Join(resolved, recordName), &r); err != nil || r.Sandbox == "" {
		return nil, refusal
	}
	if relative, _ := filepath.Rel(r.Sandbox, resolved); relative != "." {
		refusal.Message += ": it is a copy of one, or was moved"
		return nil, refusal
	}
	return newSandbox(r), jsondoc.CheckVersion(recordName, r.SchemaVersion)
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
