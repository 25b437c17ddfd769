//go:build unix

package process

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// The ways of finding a command's descendants on Unix.
const (
	bySubreaper = "subreaper"
	byScan      = "scan"
)

// entry is a row of the system's process table.
type entry struct {
	pid, parent, group, session int
	// started tells a process from a later one with the same number.
	started int64
	zombie  bool
}

// tree is what is left of a command.
type tree interface {
	// members lists the processes of the tree, zombies included.
	members() []entry
	// gone reports whether nothing is left.
	gone() bool
}

// endTree asks the tree to end, and after the grace period kills it, for at most patience. It lists those it found
// running, except for the process root.
func endTree(t tree, root int, grace, patience time.Duration) (leaked []Leak, survivors int) {
	if t.gone() {
		return nil, 0
	}
	seen := map[int]bool{root: true}
	running := func(members []entry) (count int) {
		for _, member := range members {
			if member.zombie {
				continue
			}
			if count++; !seen[member.pid] && len(leaked) < maxLeaks {
				seen[member.pid] = true
				leaked = append(leaked, Leak{member.pid, commandLine(member.pid)})
			}
		}
		return count
	}
	members := t.members()
	running(members)
	for _, member := range members {
		member.signal(syscall.SIGTERM, syscall.SIGCONT)
	}
	if await(grace, t.gone, func() {}) || await(patience, t.gone, func() { kill(t.members(), running) }) {
		return leaked, 0
	}
	survivors = max(1, running(t.members()))
	return leaked, survivors
}

// kill kills the members and their groups, which also hits a child that was forked since the list was made. All in
// a member's group descend from the command, since the supervisor began a new session.
func kill(members []entry, record func([]entry) int) {
	record(members)
	own := syscall.Getpgrp()
	for _, member := range members {
		if member.signal(syscall.SIGKILL) && member.group > 1 && member.group != own {
			_ = syscall.Kill(-member.group, syscall.SIGKILL) // What it misses, the next sweep finds.
		}
	}
}

// signal signals the process unless its number has passed to another, and reports whether it was still there. On
// Linux os.FindProcess holds a pidfd, so the number cannot change hands after the check.
func (e entry) signal(signals ...syscall.Signal) bool {
	handle, _ := os.FindProcess(e.pid) // It does not fail on Unix.
	defer handle.Release()             //nolint:errcheck // Nor does this.
	if now, ok := lookAt(e.pid); !ok || now.started != e.started {
		return false
	}
	for _, sig := range signals {
		_ = handle.Signal(sig) // A process that cannot be signalled ends up among the survivors.
	}
	return true
}

// descend returns the entries for which isRoot holds, and all their descendants, apart from the calling process.
func descend(table []entry, isRoot func(entry) bool) (found []entry) {
	self, children := os.Getpid(), map[int][]entry{}
	for _, e := range table {
		switch {
		case e.pid == self:
		case isRoot(e):
			found = append(found, e)
		default:
			children[e.parent] = append(children[e.parent], e)
		}
	}
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].pid]...)
		delete(children, found[i].pid)
	}
	return found
}

// orphanage is the tree of a subreaper: every orphan becomes its child, so to have no child proves the tree empty.
type orphanage struct{}

func (orphanage) members() []entry {
	self := os.Getpid()
	return descend(processTable(), func(e entry) bool { return e.parent == self })
}

func (orphanage) gone() bool {
	for {
		if pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); pid <= 0 {
			return errors.Is(err, syscall.ECHILD)
		}
	}
}
