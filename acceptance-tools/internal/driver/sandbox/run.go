package sandbox

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/driver/watch"
)

// Result is how a command ended, and what it changed.
type Result struct {
	process.Result
	// WorkingTree is what changed in the sandbox's work folder, apart from git's own files.
	WorkingTree *watch.Changes `json:"working_tree,omitempty"`
	// RealHome is what changed in the watched paths of the real home, if they were compared. Any change is a problem.
	RealHome *watch.Changes `json:"real_home,omitempty"`
}

// Run runs a command in the sandbox. spec.Dir is relative to Work and must be inside the sandbox; spec's Env, Secrets
// and Writable add to the sandbox's own.
func (s *Sandbox) Run(ctx context.Context, spec process.Spec) (result Result, err error) {
	if spec.Dir, err = s.workingDirectory(spec.Dir); err != nil {
		return result, err
	}
	env, secrets := s.Environment()
	spec.Env, spec.Secrets = append(env, spec.Env...), append(secrets, spec.Secrets...)

	settings := s.record.Settings
	writable := slices.Concat([]string{s.Box}, settings.Writable, spec.Writable)
	var home *watch.Snapshot
	if spec.Writable = nil; (settings.Confine == nil || *settings.Confine) && process.CanConfine() {
		spec.Writable = writable
	} else if len(settings.WatchHome) > 0 {
		home = s.watchHome(writable)
	}

	if result.Result, err = process.Run(ctx, spec); err != nil {
		return result, err
	}
	if result.Outcome == process.StartFailed && result.Problems[0].Code == process.NotFound && filepath.Base(spec.Argv[0]) == spec.Argv[0] {
		result.Problems[0].Hint = pathHint
	}
	if home != nil {
		result.RealHome = masked(home.Changes(), spec.Secrets)
		if changed := result.RealHome.All(); len(changed) > 0 {
			result.Problems = append(result.Problems, problem.New(HomeChanged, "the real home changed while the command ran, at %s (%d in all)", changed[0], len(changed)).
				WithHint(`if something else on this machine writes there, add the path to "watch_exclude"`))
		}
	}
	return result, nil
}

// Observe is Run with the WorkingTree, for which it reads all of Work twice.
func (s *Sandbox) Observe(ctx context.Context, spec process.Spec) (Result, error) {
	before := watch.Take(watch.Scope{Root: s.Work, Skip: watch.IsGit, ByContent: true})
	result, err := s.Run(ctx, spec)
	if err != nil {
		return result, err
	}
	_, secrets := s.Environment()
	result.WorkingTree = masked(before.Changes(), append(secrets, spec.Secrets...))
	return result, nil
}

func (s *Sandbox) workingDirectory(given string) (string, error) {
	dir := filepath.FromSlash(given)
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(s.Work, dir)
	}
	resolved, err := realPath(dir)
	if err != nil {
		return "", problem.New(process.BadDirectory, "the working directory %q does not exist", dir)
	}
	if !files.Within(s.Box, resolved) {
		return "", problem.New(Outside, "the working directory %q is outside the sandbox", resolved)
	}
	return resolved, nil
}

// watchHome takes a snapshot of the watched paths, without what is excluded or writable.
func (s *Sandbox) watchHome(writable []string) *watch.Snapshot {
	home, err := realPath(s.record.RealHome)
	if err != nil {
		home = s.record.RealHome // It does not exist yet.
	}
	settings := s.record.Settings
	return watch.Take(watch.Scope{Root: home, Paths: settings.WatchHome, Skip: func(name string) bool {
		file := filepath.Join(home, name)
		return slices.ContainsFunc(writable, func(folder string) bool { return files.Within(folder, file) }) ||
			slices.ContainsFunc(settings.WatchExclude, func(pattern string) bool { return excludes(pattern, name) })
	}})
}

func excludes(pattern, name string) bool {
	if !strings.Contains(pattern, "/") {
		name = path.Base(name)
	}
	matched, _ := path.Match(pattern, name) // The configuration has checked the pattern.
	return matched
}

func masked(changes watch.Changes, secrets []string) *watch.Changes {
	for _, names := range [][]string{changes.Created, changes.Modified, changes.Deleted} {
		for i, name := range names {
			names[i] = process.Mask(name, secrets)
		}
	}
	return &changes
}
