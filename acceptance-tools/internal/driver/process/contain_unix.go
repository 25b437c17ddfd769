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

// This file is the caller's side of supervision. supervisor_unix.go is the supervisor's side, and order_unix.go has
// what the two agree on.

// supervisorSlack is what a supervisor gets on top of its own deadlines before it is taken for stuck.
const supervisorSlack = 5 * time.Second

// supervisor is the caller's handle on a supervisor process.
type supervisor struct {
	pid int
	// lifeline carries the order to the supervisor. Closing it stops the command.
	lifeline *os.File
	// report carries the ending back.
	report *os.File
}

// runContained runs the command under a supervisor. If the supervisor is lost, it kills the tree itself.
func runContained(ctx context.Context, command launch) (ending, error) {
	isSubreaper := false
	if command.OnlyChild && containment == BySubreaper && hasNoChildren() {
		isSubreaper = becomeSubreaper() == nil
	}
	if isSubreaper {
		defer stopBeingSubreaper()
	}

	s, err := startSupervisor(command.stdio)
	if err != nil {
		return ending{}, fmt.Errorf("cannot start the command's supervisor: %w", err)
	}
	defer closeAll(s.lifeline, s.report)
	marker := newMarker()
	end, err := s.execute(ctx, newOrder(command, marker))
	if err != nil {
		// The supervisor is dead or stuck. Until it is reaped, no other process or session can get its number.
		_ = syscall.Kill(s.pid, syscall.SIGKILL)
		if isSubreaper {
			return s.killAbandoned(ctx, subreaperTree{}), nil // That tree reaps the supervisor too.
		}
		defer reap(s.pid)
		return s.killAbandoned(ctx, newScannedTree(s.pid, marker)), nil
	}
	reap(s.pid)
	return end, nil
}

// newMarker returns an environment entry by which a scan knows the processes of one command. The random part is in
// the name, so that the tree of a nested driver carries the outer marker as well as its own.
func newMarker() string {
	return "ACCEPTANCE_RUN_" + rand.Text() + "=1"
}

func startSupervisor(files stdio) (*supervisor, error) {
	self, err := ownExecutable()
	if err != nil {
		return nil, err
	}
	lifelineReader, lifelineWriter, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer closeAll(lifelineReader)
	reportReader, reportWriter, err := os.Pipe()
	if err != nil {
		closeAll(lifelineWriter)
		return nil, err
	}
	defer closeAll(reportWriter)

	pid, err := syscall.ForkExec(self, []string{supervisorName}, &syscall.ProcAttr{
		// Nothing of the caller's environment, since the command could read the caller's secrets there. The
		// supervisor only waits, so one thread is enough.
		Env: []string{"GOMAXPROCS=1"},
		Files: []uintptr{
			stdinFD:    files.stdin.Fd(),
			stdoutFD:   files.stdout.Fd(),
			stderrFD:   files.stderr.Fd(),
			lifelineFD: lifelineReader.Fd(),
			reportFD:   reportWriter.Fd(),
		},
		// In a session of its own, it outlives a kill of the caller's group, and the tree has no terminal to wait on.
		Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		closeAll(lifelineWriter, reportReader)
		return nil, err
	}
	return &supervisor{pid: pid, lifeline: lifelineWriter, report: reportReader}, nil
}

// execute sends the order and waits for the ending. The end of ctx tells the supervisor to stop the command. An error
// means that the supervisor is lost: it died, or did not answer in time.
func (s *supervisor) execute(ctx context.Context, o order) (ending, error) {
	stopWatching := context.AfterFunc(ctx, func() {
		closeAll(s.lifeline)
		_ = s.report.SetReadDeadline(time.Now().Add(o.Grace + killTimeout + supervisorSlack))
	})
	defer stopWatching()

	// Errors in writing and reading are ignored: if they matter, the report is cut short and does not decode.
	_ = json.NewEncoder(s.lifeline).Encode(o)
	report, _ := io.ReadAll(s.report)
	var end ending
	err := json.Unmarshal(report, &end)
	return end, err
}

// killAbandoned kills the tree that a lost supervisor has left, with no grace period.
func (s *supervisor) killAbandoned(ctx context.Context, abandoned tree) ending {
	lost := problem.New(SupervisorLost,
		"the process that supervised the command was killed or stopped, so the command was killed")
	end := ending{Kind: endSignalled, Signal: syscall.SIGKILL, Problem: &lost}
	if ctx.Err() != nil {
		end.Kind = endStopped
	}
	end.Leaked, end.Survivors = endTree(abandoned, s.pid, endLimits{grace: 0, kill: killTimeout})
	return end
}

// anyChild is the process id by which wait4 is asked for whichever child ends first.
const anyChild = -1

// reap waits until the child pid, or anyChild, has ended. It returns that child's id and status.
func reap(pid int) (reaped int, status syscall.WaitStatus) {
	for {
		reaped, err := syscall.Wait4(pid, &status, 0, nil)
		if !errors.Is(err, syscall.EINTR) {
			return reaped, status
		}
	}
}
