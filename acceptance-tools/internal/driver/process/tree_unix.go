//go:build unix

package process

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// tree finds what is left of a command and its descendants.
type tree interface {
	// members lists the processes of the tree, zombies included.
	members() []processInfo
	// gone reports whether nothing is left.
	gone() bool
}

// endLimits are the time limits of endTree.
type endLimits struct {
	// grace is how long the tree has to end after TERM.
	grace time.Duration
	// kill is how long KILL is then sent, again and again.
	kill time.Duration
}

// endTree asks the tree to end, and kills it after the grace period. It lists the processes that it found running,
// except for rootPID, and counts those that it could not kill.
func endTree(t tree, rootPID int, limits endLimits) (leaked []Leak, survivors int) {
	if t.gone() {
		return nil, 0
	}
	leaks := leakList{seen: map[int]bool{rootPID: true}}
	members := t.members()
	leaks.add(members)
	for _, member := range members {
		member.signal(syscall.SIGTERM, syscall.SIGCONT) // A stopped process acts on TERM only once it continues.
	}
	if waitUntil(t.gone, limits.grace) {
		return leaks.list, 0
	}

	killMembers := func() {
		members := t.members()
		leaks.add(members)
		killWithGroups(members)
	}
	if repeatUntil(killMembers, t.gone, limits.kill) {
		return leaks.list, 0
	}

	members = t.members()
	leaks.add(members)
	// The tree is not gone, so there is a survivor even if the process table does not show it.
	return leaks.list, max(1, countRunning(members))
}

// leakList collects up to maxLeaks running processes, each once.
type leakList struct {
	seen map[int]bool
	list []Leak
}

func (l *leakList) add(processes []processInfo) {
	for _, p := range processes {
		if len(l.list) == maxLeaks {
			return
		}
		if p.zombie || l.seen[p.pid] {
			continue
		}
		l.seen[p.pid] = true
		l.list = append(l.list, Leak{PID: p.pid, Command: commandLine(p.pid)})
	}
}

// initGroup is the process group of init. kill(2) takes its negation, -1, to mean every process.
const initGroup = 1

// killWithGroups kills the members and their process groups, which also hits a child that was forked since the list
// was made. All in a member's group descend from the command, since the supervisor began a new session.
func killWithGroups(members []processInfo) {
	ownGroup := syscall.Getpgrp()
	for _, member := range members {
		wasThere := member.signal(syscall.SIGKILL)
		if wasThere && member.group > initGroup && member.group != ownGroup {
			_ = syscall.Kill(-member.group, syscall.SIGKILL) // What this misses, the next round finds.
		}
	}
}

// subreaperTree is all the descendants of the calling process, which must be a subreaper.
type subreaperTree struct{}

func (subreaperTree) members() []processInfo {
	self := os.Getpid()
	isChild := func(p processInfo) bool { return p.parent == self }
	return withDescendants(processTable(), isChild)
}

// gone reaps the children that have ended, and reports whether none is left. Every orphan becomes a child of the
// subreaper, so to have no child proves that the tree is empty.
func (subreaperTree) gone() bool {
	for {
		reaped, err := syscall.Wait4(anyChild, nil, syscall.WNOHANG, nil)
		if err != nil {
			return errors.Is(err, syscall.ECHILD)
		}
		if reaped == 0 { // There are children, and all of them still run.
			return false
		}
	}
}
