package process

import (
	"encoding/binary"
	"errors"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

var containment = byScan

// stateZombie is SZOMB of sys/proc.h.
const stateZombie = 5

// CanConfine reports whether Spec.Writable is enforced on this machine.
func CanConfine() bool { return false }

func confineThread([]string) error { return errors.ErrUnsupported }

func adoptOrphans(bool) error { return errors.ErrUnsupported }

func childless() bool { return false }

func executable() (string, error) {
	return os.Executable()
}

func commandAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}

func processTable() (table []entry) {
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all") // It retries by itself while the table grows.
	for i := range all {
		table = append(table, newEntry(&all[i]))
	}
	return table
}

func lookAt(pid int) (entry, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return entry{}, false
	}
	return newEntry(info), true
}

func newEntry(info *unix.KinfoProc) entry {
	e := entry{
		pid: int(info.Proc.P_pid), parent: int(info.Eproc.Ppid), group: int(info.Eproc.Pgid),
		started: info.Proc.P_starttime.Nano(), zombie: info.Proc.P_stat == stateZombie,
	}
	if e.pid > 0 { // For getsid, 0 is the caller and not the kernel.
		e.session, _ = unix.Getsid(e.pid)
	}
	return e
}

// environmentOf returns the argument count, the program's path, padding, the arguments and then the environment.
func environmentOf(pid int) []byte {
	block, _ := unix.SysctlRaw("kern.procargs2", pid) // Empty for a process that has gone or is someone else's.
	return block
}

func commandLine(pid int) string {
	block := environmentOf(pid)
	if len(block) < 4 {
		return ""
	}
	_, rest, _ := strings.Cut(string(block[4:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return strings.Join(words[:min(len(words), int(binary.NativeEndian.Uint32(block)))], " ")
}
