//go:build unix

package process

import (
	"bytes"
	"cmp"
	"slices"
)

// scan finds a tree where orphans cannot be adopted: by its session, by a marker in the environment, by having been
// found before, and by descent from any of these. A process that has left the session, cleared its environment and
// lost its parent before the first look escapes it.
type scan struct {
	session int
	marker  []byte
	// since is when the session's leader started; nothing older can belong to the tree.
	since int64
	// ours has each process whose place is settled, and unread those whose environment could not be read.
	ours, unread map[identity]bool
}

type identity struct {
	pid     int
	started int64
}

const (
	cleanLooks = 3
	maxLooks   = 50
)

func newScan(session int, marker string) *scan {
	leader, _ := lookAt(session)
	return &scan{session, []byte(marker), leader.started, map[identity]bool{}, map[identity]bool{}}
}

func (s *scan) members() []entry {
	table := processTable()
	slices.SortFunc(table, func(a, b entry) int { return cmp.Compare(b.started, a.started) }) // The youngest may not stay.
	found := descend(table, s.isRoot)
	for _, e := range found {
		s.ours[identity{e.pid, e.started}] = true
	}
	return found
}

func (s *scan) isRoot(e entry) bool {
	id := identity{e.pid, e.started}
	if ours, settled := s.ours[id]; settled || e.session == s.session || e.started < s.since {
		return ours || e.session == s.session
	}
	environment := environmentOf(e.pid)
	if len(environment) == 0 {
		s.unread[id] = true
		return false
	}
	s.ours[id] = bytes.Contains(environment, s.marker)
	return s.ours[id]
}

// gone takes several looks, since a process can start its successor and exit during one. A look that meets a new
// process too late to read it does not count. Zombies are for their new parent to reap.
func (s *scan) gone() bool {
	for looks, clean := 0, 0; clean < cleanLooks && looks < maxLooks; looks++ {
		unread := len(s.unread)
		if slices.ContainsFunc(s.members(), func(e entry) bool { return !e.zombie }) {
			return false
		}
		if clean++; len(s.unread) > unread {
			clean = 0
		}
	}
	return true
}
