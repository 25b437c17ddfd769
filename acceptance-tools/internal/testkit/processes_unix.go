//go:build unix

package testkit

import (
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// Living returns those of the process ids in a file that still exist, as zombies too. The file must name some.
func Living(t testing.TB, file string) (pids []int) {
	t.Helper()
	words := strings.Fields(Read(t, file))
	if len(words) == 0 {
		t.Fatalf("%s names no process", file)
	}
	for _, word := range words {
		pid, err := strconv.Atoi(word)
		Must(t, err)
		if syscall.Kill(pid, 0) == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}
