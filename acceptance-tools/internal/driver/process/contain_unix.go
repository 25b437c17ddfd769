//go:build unix

package process

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
)

// supervisorSlack is what a supervisor gets on top of its own deadlines before it is taken for stuck.
const supervisorSlack = 5 * time.Second

// supervisor is the caller's handle on the process that starts a command and ends its tree. Closing the lifeline
// stops the command, and the system closes it if the caller dies.
type supervisor struct {
	pid              int
	lifeline, report *os.File
}

// contain runs the command under a supervisor, and does that one's work if it is lost.
func contain(ctx context.Context, l launch) (ending, error) {
	// The marker's name is its own, so that the tree of a nested driver carries the outer marker too.
	marker := "ACCEPTANCE_RUN_" + rand.Text() + "=1"
	adopting := l.Alone && containment == bySubreaper && childless() && adoptOrphans(true) == nil
	if adopting {
		defer adoptOrphans(false) //nolint:errcheck // Turning it on has just worked.
	}
	s, err := startSupervisor(l.stdio)
	if err != nil {
		return ending{}, fmt.Errorf("cannot start the command's supervisor: %w", err)
	}
	defer closeAll(s.lifeline, s.report)
	if end, ok := s.converse(ctx, newOrder(l, marker)); ok {
		reap(s.pid)
		return end, nil
	}

	_ = syscall.Kill(s.pid, syscall.SIGKILL) // Until it is reaped, the number is its own, and so is the session's.
	var remains tree = newScan(s.pid, marker)
	if adopting {
		remains = orphanage{}
	} else {
		defer reap(s.pid)
	}
	lost := problem.New(SupervisorLost, "the process that supervised the command was killed or stopped, so the command was killed")
	end := ending{Signal: int(syscall.SIGKILL), Stopped: ctx.Err() != nil, Problem: &lost}
	end.Leaked, end.Survivors = endTree(remains, s.pid, 0, killPatience)
	return end, nil
}

func startSupervisor(stdio [3]*os.File) (*supervisor, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	orders, lifeline, firstErr := os.Pipe()
	report, reporting, err := os.Pipe()
	defer closeAll(orders, reporting)
	pid := 0
	if err = errors.Join(firstErr, err); err == nil {
		pid, err = syscall.ForkExec(self, []string{supervisorName}, &syscall.ProcAttr{
			Env:   supervisorEnv,
			Files: []uintptr{stdio[0].Fd(), stdio[1].Fd(), stdio[2].Fd(), lifelineFD: orders.Fd(), reportFD: reporting.Fd()},
			// In a session of its own, it outlives a kill of the caller's group, and the tree has no terminal to wait on.
			Sys: &syscall.SysProcAttr{Setsid: true},
		})
	}
	if err != nil {
		closeAll(lifeline, report)
		return nil, err
	}
	return &supervisor{pid, lifeline, report}, nil
}

// converse hands over the order and waits for the report, which fails only if the supervisor is lost.
func (s *supervisor) converse(ctx context.Context, o order) (end ending, ok bool) {
	release := context.AfterFunc(ctx, func() {
		closeAll(s.lifeline)
		_ = s.report.SetReadDeadline(time.Now().Add(o.Grace + killPatience + supervisorSlack))
	})
	defer release()
	_ = json.NewEncoder(s.lifeline).Encode(o) // The report, or the lack of one, tells how that went.
	report, _ := io.ReadAll(s.report)
	return end, json.Unmarshal(report, &end) == nil
}

// reap waits for one child, or for any if pid is -1.
func reap(pid int) (reaped int, status syscall.WaitStatus) {
	for {
		if reaped, err := syscall.Wait4(pid, &status, 0, nil); !errors.Is(err, syscall.EINTR) {
			return reaped, status
		}
	}
}
