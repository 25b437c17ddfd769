//go:build unix

package process

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
)

// The supervisor's standard streams are the command's; these two join it to the caller.
const (
	lifelineFD = 3
	reportFD   = 4
)

var (
	// supervisorName is the whole command line of a supervisor.
	supervisorName = "acceptance-supervisor"
	// supervisorEnv has nothing of the caller's, whose secrets the command could read there.
	supervisorEnv = []string{"GOMAXPROCS=1"}
)

// A supervisor takes over here, before most of the program is initialised and whatever its main function is.
func init() {
	if len(os.Args) == 1 && os.Args[0] == supervisorName {
		serve()
		syscall.Exit(0)
	}
}

// order is what a supervisor is to run. Text is carried as bytes, since JSON would change what is not UTF-8.
type order struct {
	Path, Dir           []byte
	Argv, Env, Writable []byte
	Marker, Containment string
	Grace               time.Duration
	Finish              bool
}

func newOrder(l launch, marker string) order {
	return order{
		Path: []byte(l.path), Dir: []byte(l.Dir), Argv: pack(l.Argv), Env: pack(append(l.Env, marker)), Writable: pack(l.Writable),
		Marker: marker, Containment: containment, Grace: l.Grace, Finish: l.Finish,
	}
}

func pack(list []string) (packed []byte) {
	for _, item := range list {
		packed = append(append(packed, item...), 0)
	}
	return packed
}

func unpack(packed []byte) []string {
	return strings.Split(string(packed), "\x00")[:bytes.Count(packed, []byte{0})]
}

// serve is the life of a supervisor.
func serve() {
	syscall.CloseOnExec(lifelineFD)
	syscall.CloseOnExec(reportFD)
	_ = syscall.SetNonblock(lifelineFD, true) // Only saves a thread.
	lifeline, report := os.NewFile(lifelineFD, "lifeline"), os.NewFile(reportFD, "report")
	// Handling a signal also gives the command its default action, where the caller had it ignored.
	signals := notifyOfStop()

	var o order
	end := ending{Stopped: true}
	if json.NewDecoder(lifeline).Decode(&o) == nil {
		stop := make(chan syscall.Signal, 2)
		if !o.Finish {
			go func() { stop <- (<-signals).(syscall.Signal) }()
			go func() {
				_, _ = io.Copy(io.Discard, lifeline)
				stop <- syscall.SIGHUP
			}()
		}
		end = o.supervise(stop)
	}
	_ = json.NewEncoder(report).Encode(end) // The caller may be dead.
}

func (o order) supervise(stop <-chan syscall.Signal) (end ending) {
	started, ended := make(chan int), make(chan struct{})
	var status syscall.WaitStatus
	go func() {
		// Confinement is a thread's, and so is the signal that kills the command if the supervisor dies.
		runtime.LockOSThread()
		var pid int
		pid, end.Confined, end.Problem = o.start()
		started <- pid
		for reaped := 0; pid > 0 && reaped != pid; {
			reaped, status = reap(-1)
		}
		close(ended)
	}()
	pid := <-started
	if end.Problem != nil {
		return end
	}
	select {
	case <-ended:
	case by := <-stop:
		end.Stopped, end.StopSignal = true, int(by)
	}

	var remains tree = orphanage{}
	if o.Containment == byScan {
		remains = newScan(os.Getpid(), o.Marker)
	}
	end.Leaked, end.Survivors = endTree(remains, pid, o.Grace, killPatience)
	switch {
	case end.Stopped:
	case status.Signaled():
		end.Signal = int(status.Signal())
	default:
		end.Code = status.ExitStatus()
	}
	return end
}

// start starts the command from the calling thread, in a process group of its own.
func (o order) start() (pid int, confined bool, failure *problem.Problem) {
	var err error
	if o.Containment == bySubreaper {
		err = adoptOrphans(true)
	}
	if confined = err == nil && len(o.Writable) > 0 && CanConfine(); confined {
		err = confineThread(unpack(o.Writable))
	}
	if err != nil {
		p := problem.New(CannotStart, "the command cannot be contained: %v", err)
		return 0, false, &p
	}
	argv := unpack(o.Argv)
	pid, err = syscall.ForkExec(string(o.Path), argv, &syscall.ProcAttr{
		Dir: string(o.Dir), Env: unpack(o.Env), Files: []uintptr{0, 1, 2}, Sys: commandAttributes(),
	})
	if err != nil {
		return 0, false, startFailure(argv[0], err)
	}
	return pid, confined, nil
}
