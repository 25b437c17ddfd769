//go:build unix

package process

import (
	"bytes"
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
	known map[int]int64
}

func newScan(session int, marker string) *scan {
	leader, _ := lookAt(session)
	return &scan{session, []byte(marker), leader.started, map[int]int64{}}
}

func (s *scan) members() []entry {
	found := descend(processTable(), func(e entry) bool {
		if started, ok := s.known[e.pid]; ok && started == e.started {
			return true
		}
		return e.session == s.session || e.started >= s.since && bytes.Contains(environmentOf(e.pid), s.marker)
	})
	for _, e := range found {
		s.known[e.pid] = e.started
	}
	return found
}

// gone takes several looks, since a process that forks and exits during one is missing from it. Zombies are for
// their new parent to reap.
func (s *scan) gone() bool {
	for range 3 {
		if slices.ContainsFunc(s.members(), func(e entry) bool { return !e.zombie }) {
			return false
		}
	}
	return true
}
