//go:build unix

package process

import (
	"encoding/json"
	"io"
	"os"
	"runtime"
	"syscall"

	"acceptance/acceptance-tools/internal/base/problem"
)

// All in this file runs in the supervisor's process.

// A supervisor takes over here, before most of the program is initialised and whatever its main function is.
func init() {
	if len(os.Args) == 1 && os.Args[0] == supervisorName {
		supervisorMain()
		syscall.Exit(0)
	}
}

// supervisorMain reads one order, carries it out, and reports the ending.
func supervisorMain() {
	syscall.CloseOnExec(lifelineFD)
	syscall.CloseOnExec(reportFD)
	_ = syscall.SetNonblock(lifelineFD, true) // This only saves the thread that a blocking read would take.
	lifeline := os.NewFile(lifelineFD, "lifeline")
	report := os.NewFile(reportFD, "report")
	// Catching these signals also gives the command their default action, even if the caller had them ignored.
	signals := catchStopSignals()

	var o order
	var end ending
	if err := json.NewDecoder(lifeline).Decode(&o); err != nil {
		end = ending{Kind: endStopped} // The lifeline closed before the order was complete.
	} else {
		end = o.supervise(o.stopRequests(signals, lifeline))
	}
	_ = json.NewEncoder(report).Encode(end) // The caller may be dead.
}

// stopRequests returns a channel that gets the signal which asks for the command to be stopped. The closing of the
// lifeline counts as HUP. For an uninterruptible command, the channel never gets anything.
func (o order) stopRequests(signals <-chan os.Signal, lifeline io.Reader) <-chan syscall.Signal {
	requests := make(chan syscall.Signal)
	if o.Uninterruptible {
		return requests
	}
	go func() {
		received := <-signals
		requests <- received.(syscall.Signal)
	}()
	go func() {
		waitForClose(lifeline)
		requests <- syscall.SIGHUP
	}()
	return requests
}

// supervise runs the command until it ends or a stop is requested, and then ends what is left of its tree.
func (o order) supervise(stopRequests <-chan syscall.Signal) ending {
	command, err := o.startOnOwnThread()
	if err != nil {
		return notStarted(err)
	}

	end := ending{Confined: command.confined}
	select {
	case status := <-command.status:
		if status.Signaled() {
			end.Kind = endSignalled
			end.Signal = status.Signal()
		} else {
			end.Kind = endExited
			end.ExitCode = status.ExitStatus()
		}
	case signal := <-stopRequests:
		end.Kind = endStopped
		end.Signal = signal
	}
	end.Leaked, end.Survivors = endTree(o.tree(), command.pid, endLimits{grace: o.Grace, kill: killTimeout})
	return end
}

func (o order) tree() tree {
	if o.Containment == ByScan {
		return newScannedTree(os.Getpid(), o.Marker)
	}
	return subreaperTree{}
}

// runningCommand is a command that the supervisor has started.
type runningCommand struct {
	pid      int
	confined bool
	// status gets one value, when the command has ended.
	status chan syscall.WaitStatus
}

// startOnOwnThread starts the command from a thread that does nothing else and lives as long as the command does.
// Linux ties two things to the starting thread: the confinement, and the signal that kills the command if its parent
// dies.
func (o order) startOnOwnThread() (runningCommand, error) {
	var command runningCommand
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		var err error
		command, err = o.start()
		started <- err
		if err == nil {
			command.status <- reapUntil(command.pid)
		}
	}()
	err := <-started
	return command, err
}

// start starts the command from the calling thread, in a process group of its own.
func (o order) start() (runningCommand, error) {
	confined, err := o.prepareThread()
	if err != nil {
		return runningCommand{}, problem.New(CannotStart, "the command cannot be contained: %v", err)
	}
	argv := toStrings(o.Argv)
	pid, err := syscall.ForkExec(string(o.Path), argv, &syscall.ProcAttr{
		Dir:   string(o.Dir),
		Env:   toStrings(o.Env),
		Files: []uintptr{stdinFD, stdoutFD, stderrFD},
		Sys:   commandAttributes(),
	})
	if err != nil {
		return runningCommand{}, startFailure(argv[0], err)
	}
	return runningCommand{pid: pid, confined: confined, status: make(chan syscall.WaitStatus, 1)}, nil
}

// prepareThread sets up the containment and, where it is asked for and possible, confines the calling thread.
func (o order) prepareThread() (confined bool, err error) {
	if o.Containment == BySubreaper {
		if err := becomeSubreaper(); err != nil {
			return false, err
		}
	}
	if len(o.Writable) == 0 || !CanConfine() {
		return false, nil
	}
	if err := confineThread(toStrings(o.Writable)); err != nil {
		return false, err
	}
	return true, nil
}

// reapUntil reaps children, adopted orphans included, until the child pid has ended. It returns that one's status.
func reapUntil(pid int) syscall.WaitStatus {
	for {
		reaped, status := reap(anyChild)
		if reaped == pid {
			return status
		}
	}
}
