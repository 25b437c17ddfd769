package sandbox

import (
	"path"
	"path/filepath"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/watch"
)

// snapshotRealHome records the watched paths of the real home, without what is writable or excluded. It returns nil
// if no path is watched.
func (s *Sandbox) snapshotRealHome(writable []string) *watch.Snapshot {
	settings := s.record.Settings
	if len(settings.WatchHome) == 0 {
		return nil
	}
	home, err := realPath(s.record.RealHome)
	if err != nil {
		home = s.record.RealHome // It does not exist yet.
	}
	mayChange := func(name string) bool {
		return withinAny(writable, filepath.Join(home, name)) || matchesAny(settings.WatchExclude, name)
	}
	return watch.Take(watch.Scope{Root: home, Paths: settings.WatchHome, Skip: mayChange})
}

func withinAny(folders []string, file string) bool {
	for _, folder := range folders {
		if files.Within(folder, file) {
			return true
		}
	}
	return false
}

// matchesAny reports whether a pattern matches a slash-separated path. One without a slash is tried on the path's
// last element, and so matches at any depth.
func matchesAny(patterns []string, name string) bool {
	for _, pattern := range patterns {
		subject := name
		if !strings.Contains(pattern, "/") {
			subject = path.Base(name)
		}
		if matched, _ := path.Match(pattern, subject); matched { // The configuration has checked the pattern.
			return true
		}
	}
	return false
}

// addHomeChanges sets RealHome, and adds a problem if anything changed there.
func (r *Result) addHomeChanges(changes *watch.Changes) {
	r.RealHome = changes
	changed := changes.All()
	if len(changed) == 0 {
		return
	}
	failure := problem.New(HomeChanged,
		"the real home changed while the command ran, at %s (%d in all)", changed[0], len(changed)).
		WithHint(`if something else on this machine writes there, add the path to "watch_exclude"`)
	r.Problems = append(r.Problems, failure)
}
