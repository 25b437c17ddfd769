package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const containment = "job"

// CanConfine reports whether Spec.Writable is enforced on this machine.
func CanConfine() bool { return false }

// job is a job object that nothing can break away from, and that kills its processes when the caller dies.
type job windows.Handle

// contain starts the command suspended, so that it is in the job before it can start anything.
func contain(ctx context.Context, l launch) (end ending, err error) {
	j, err := newJob()
	if err != nil {
		return end, fmt.Errorf("cannot make a job object: %w", err)
	}
	defer release(windows.Handle(j))
	command, err := startSuspended(l)
	if err != nil {
		end.Problem = startFailure(l.Argv[0], err)
		return end, nil
	}
	if err := j.admit(command); err != nil {
		_ = command.Kill()
		_, _ = command.Wait()
		return end, fmt.Errorf("cannot put the command into a job object: %w", err)
	}

	ended := make(chan error, 1)
	var state *os.ProcessState
	go func() {
		var err error
		state, err = command.Wait()
		ended <- err
	}()
	select {
	case err := <-ended:
		if err != nil {
			return end, err
		}
		end.Code = state.ExitCode()
	case <-ctx.Done():
		end.Stopped = true
	}
	end.Leaked = j.leaks(command.Pid)
	// Ctrl-Break is the only request to end that Windows has. It needs a console, and the group's leader alive.
	if end.Stopped && len(ended) == 0 && windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(command.Pid)) == nil {
		await(l.Grace, j.gone, func() {})
	}
	end.Survivors = j.kill(killPatience)
	return end, nil
}

func startSuspended(l launch) (*os.Process, error) {
	attributes := &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if isBatch(l.path) {
		system, err := windows.GetSystemDirectory()
		if err != nil {
			return nil, err
		}
		if attributes.CmdLine, err = batchCommandLine(l.path, l.Argv[1:]); err != nil {
			return nil, err
		}
		l.path = filepath.Join(system, "cmd.exe")
	}
	return os.StartProcess(l.path, l.Argv, &os.ProcAttr{Dir: l.Dir, Env: l.Env, Files: l.stdio[:], Sys: attributes})
}

func release(handle windows.Handle) {
	_ = windows.CloseHandle(handle) // It fails only for a handle that is not open.
}

func newJob() (job, error) {
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	// Without the second flag, a crash waits for someone to close a dialog.
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	var pin runtime.Pinner // The address is passed as a number.
	pin.Pin(limits)
	defer pin.Unpin()
	_, err = windows.SetInformationJobObject(handle, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	if err != nil {
		release(handle)
	}
	return job(handle), err
}

// admit puts a suspended process into the job and lets it run.
func (j job) admit(command *os.Process) (err error) {
	held := command.WithHandle(func(handle uintptr) {
		if err = windows.AssignProcessToJobObject(windows.Handle(j), windows.Handle(handle)); err != nil {
			return
		}
		// os.StartProcess keeps no handle of the thread, which ResumeThread would need.
		if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(handle); status != 0 {
			err = windows.NTStatus(status)
		}
	})
	return errors.Join(held, err)
}

// members counts the job's processes, and lists as many as a Result shows.
func (j job) members() (count int, pids []uintptr) {
	list := new(struct {
		assigned, listed uint32
		pids             [maxLeaks]uintptr
	})
	var pin runtime.Pinner // The address is passed as a number.
	pin.Pin(list)
	defer pin.Unpin()
	err := windows.QueryInformationJobObject(windows.Handle(j), windows.JobObjectBasicProcessIdList, uintptr(unsafe.Pointer(list)), uint32(unsafe.Sizeof(*list)), nil)
	if err != nil { // The list is too short, or nothing is known: neither is an empty job.
		list.assigned = max(1, list.assigned)
	}
	return int(list.assigned), list.pids[:list.listed]
}

func (j job) gone() bool {
	count, _ := j.members()
	return count == 0
}

func (j job) leaks(root int) (leaked []Leak) {
	_, pids := j.members()
	for _, pid := range pids {
		// A console's host joins the job of the program that it serves, and ends just after it.
		if image := imageOf(uint32(pid)); int(pid) != root && !strings.EqualFold(filepath.Base(image), "conhost.exe") {
			leaked = append(leaked, Leak{int(pid), image})
		}
	}
	return leaked
}

func (j job) kill(patience time.Duration) (survivors int) {
	terminate := func() { _ = windows.TerminateJobObject(windows.Handle(j), 1) } // What it misses is counted.
	if await(patience, j.gone, terminate) {
		return 0
	}
	survivors, _ = j.members()
	return survivors
}

// imageOf returns the program of a process, or "" if it has gone.
func imageOf(pid uint32) string {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return ""
	}
	defer release(handle)
	name := make([]uint16, windows.MAX_LONG_PATH)
	size := uint32(len(name))
	_ = windows.QueryFullProcessImageName(handle, 0, &name[0], &size) // On failure the name stays empty.
	return windows.UTF16ToString(name)
}
