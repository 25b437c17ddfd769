// Package watch tells which files below a folder were created, modified or deleted between two moments. It
// writes nothing, follows no link that it finds, and opens only regular files.
//
// A name, in this package, is a slash-separated path from the root of the Scope.
package watch

import (
	"hash/maphash"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const (
	// maxHashedSize is the size above which a file is judged by its size and time alone.
	maxHashedSize = 16 << 20
	// clockStep is the coarsest step of a file system's clock: a second write within it leaves the time as it was.
	clockStep      = 2 * time.Second
	readBufferSize = 32 << 10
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
	// Paths, unless nil, narrow the snapshot to these names, which need not exist. One that is a link stands for its
	// target.
	Paths []string
	// Skip, if it is set and returns true, leaves out a name and all below it.
	Skip func(name string) bool
	// ByContent reads every file, so that one written again with the same bytes is no change. Otherwise any write is
	// a change, and a file is read only if it is so new that a second write might not change its time.
	ByContent bool
}

// IsGit is a Skip for git's own files.
func IsGit(name string) bool {
	return path.Base(name) == ".git"
}

// Snapshot is the state of a Scope at one moment.
type Snapshot struct {
	scope   Scope
	entries listing
	// hashSeed and readBuffer serve for every file.
	hashSeed   maphash.Seed
	readBuffer []byte
}

// Take records the present state.
func Take(scope Scope) *Snapshot {
	justNow := time.Now().Add(-clockStep)
	s := &Snapshot{
		scope:      scope,
		entries:    scope.list(),
		hashSeed:   maphash.MakeSeed(),
		readBuffer: make([]byte, readBufferSize),
	}
	for name, file := range s.entries {
		canHash := file.mode.IsRegular() && file.size <= maxHashedSize
		needsHash := scope.ByContent || file.modified.After(justNow)
		if canHash && needsHash {
			file.hash, file.hasHash = s.hashFile(name)
			s.entries[name] = file
		}
	}
	return s
}

// Changes compares the present state with the recorded one.
func (s *Snapshot) Changes() Changes {
	present := s.scope.list()
	modified := []string{}
	for name, after := range present {
		if before, existed := s.entries[name]; existed && s.isModified(name, before, after) {
			modified = append(modified, name)
		}
	}
	slices.Sort(modified)
	return Changes{Created: present.namesNotIn(s.entries), Modified: modified, Deleted: s.entries.namesNotIn(present)}
}

func (s *Snapshot) isModified(name string, before, after entry) bool {
	if before.mode != after.mode || before.linkTarget != after.linkTarget {
		return true
	}
	if !after.mode.IsRegular() {
		return false
	}
	if before.size != after.size {
		return true
	}
	sameTime := before.modified.Equal(after.modified)
	contentDecides := s.scope.ByContent || sameTime
	if before.hasHash && contentDecides {
		hash, readable := s.hashFile(name)
		return !readable || hash != before.hash
	}
	return !sameTime
}

// hashFile returns the hash of a file's content, if that can be read.
func (s *Snapshot) hashFile(name string) (sum uint64, readable bool) {
	// A running command may have put a named pipe in the file's place, and opening that must not block.
	file, err := os.OpenFile(filepath.Join(s.scope.Root, name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return 0, false
	}
	defer file.Close() //nolint:errcheck // It was only read.
	var hash maphash.Hash
	hash.SetSeed(s.hashSeed)
	_, err = io.CopyBuffer(&hash, io.LimitReader(file, maxHashedSize), s.readBuffer)
	return hash.Sum64(), err == nil
}
