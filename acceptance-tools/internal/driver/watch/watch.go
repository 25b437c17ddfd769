// Package watch tells which files below a folder were created, modified or deleted between two moments. It
// writes nothing, follows no link that it finds, and opens only regular files.
package watch

import (
	"hash/maphash"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const (
	// maxHashed is the size above which a file is judged by its size and time alone.
	maxHashed = 16 << 20
	// clockStep is the coarsest step of a file system's clock: a second write within it leaves the time as it was.
	clockStep = 2 * time.Second
)

// Changes are sorted paths with forward slashes. A folder is listed only if it is empty, with a slash at its end.
type Changes struct {
	Created  []string `json:"created"`
	Modified []string `json:"modified"`
	Deleted  []string `json:"deleted"`
}

// All returns the three lists as one.
func (c Changes) All() []string {
	return slices.Concat(c.Created, c.Modified, c.Deleted)
}

// Scope says what to look at.
type Scope struct {
	Root string
	// Paths, unless nil, narrow the snapshot to these slash-separated paths from Root, which need not exist. One that
	// is a link stands for its target.
	Paths []string
	// Skip leaves out a slash-separated path from Root, and all below it.
	Skip func(name string) bool
	// ByContent reads every file, so that one written again with the same bytes is no change. Otherwise any write is
	// a change, and only files of the last moments are read.
	ByContent bool
}

// IsGit is a Skip for git's own files.
func IsGit(name string) bool {
	return path.Base(name) == ".git"
}

// Snapshot is the state of a Scope at one moment.
type Snapshot struct {
	scope  Scope
	seed   maphash.Seed
	buffer []byte
	states map[string]state
}

type state struct {
	mode     fs.FileMode
	size     int64
	modified time.Time
	link     string
	// full marks a folder that has entries.
	full   bool
	hashed bool
	hash   uint64
}

// Take records the present state.
func Take(scope Scope) *Snapshot {
	s := &Snapshot{scope: scope, seed: maphash.MakeSeed(), buffer: make([]byte, 32<<10)}
	recent := time.Now().Add(-clockStep)
	s.states = s.walk()
	for name, st := range s.states {
		if st.mode.IsRegular() && st.size <= maxHashed && (scope.ByContent || st.modified.After(recent)) {
			st.hash, st.hashed = s.hash(name)
			s.states[name] = st
		}
	}
	return s
}

// Changes compares the present state with the recorded one.
func (s *Snapshot) Changes() Changes {
	now := s.walk()
	changes := Changes{Created: only(now, s.states), Modified: []string{}, Deleted: only(s.states, now)}
	for name, after := range now {
		if before, ok := s.states[name]; ok && s.differs(name, before, after) {
			changes.Modified = append(changes.Modified, name)
		}
	}
	slices.Sort(changes.Modified)
	return changes
}

func only(these, others map[string]state) []string {
	names := []string{}
	for name, st := range these {
		if _, ok := others[name]; !ok && !st.full {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (s *Snapshot) differs(name string, before, after state) bool {
	switch {
	case before.mode != after.mode || before.link != after.link:
		return true
	case !after.mode.IsRegular():
		return false
	case before.size != after.size:
		return true
	case before.hashed && (s.scope.ByContent || before.modified.Equal(after.modified)):
		hash, ok := s.hash(name)
		return !ok || hash != before.hash
	default:
		return !before.modified.Equal(after.modified)
	}
}

func (s *Snapshot) walk() map[string]state {
	states := map[string]state{}
	if s.scope.Paths == nil {
		s.list(".", states)
	}
	for _, name := range s.scope.Paths {
		s.visit(path.Clean(name), os.Stat, states)
	}
	return states
}

// list visits a folder's entries, and reports whether it has any. One that cannot be read is known by its mode alone.
func (s *Snapshot) list(folder string, states map[string]state) bool {
	entries, _ := os.ReadDir(filepath.Join(s.scope.Root, folder))
	for _, entry := range entries {
		s.visit(path.Join(folder, entry.Name()), os.Lstat, states)
	}
	return len(entries) > 0
}

func (s *Snapshot) visit(name string, stat func(string) (fs.FileInfo, error), states map[string]state) {
	if s.scope.Skip != nil && s.scope.Skip(name) {
		return
	}
	file := filepath.Join(s.scope.Root, name)
	info, err := stat(file)
	if err != nil {
		return // It is not there, or no longer.
	}
	st := state{mode: info.Mode(), size: info.Size(), modified: info.ModTime()}
	if info.IsDir() {
		st.full = s.list(name, states)
		name += "/"
	} else if !info.Mode().IsRegular() {
		st.link, _ = os.Readlink(file) // Pipes and sockets have none.
	}
	states[name] = st
}

func (s *Snapshot) hash(name string) (uint64, bool) {
	// A running command may have put a named pipe in the file's place.
	file, err := os.OpenFile(filepath.Join(s.scope.Root, name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return 0, false
	}
	defer file.Close() //nolint:errcheck // It was only read.
	var hash maphash.Hash
	hash.SetSeed(s.seed)
	_, err = io.CopyBuffer(&hash, io.LimitReader(file, maxHashed), s.buffer)
	return hash.Sum64(), err == nil
}
