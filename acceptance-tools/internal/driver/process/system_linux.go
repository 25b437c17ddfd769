package process

import (
	"bytes"
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// containment is a variable so that the scan can be tested here too.
var containment = bySubreaper

// executable stays right even if the file is replaced or removed while the program runs.
func executable() (string, error) {
	return "/proc/self/exe", nil
}

func commandAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

func adoptOrphans(on bool) error {
	var flag uintptr
	if on {
		flag = 1
	}
	return os.NewSyscallError("becoming a subreaper", unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, flag, 0, 0, 0))
}

// childless is false in a program that a shell with background jobs has become through exec.
func childless() bool {
	return errors.Is(unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil), unix.ECHILD)
}

// processTable reads all of /proc, since not every kernel lists a process's children. That takes time, so it then
// adds the processes that have started meanwhile.
func processTable() (table []entry) {
	seen := map[int]bool{}
	for round, known := 0, -1; round < 5 && len(seen) > known; round++ {
		known = len(seen)
		names, _ := os.ReadDir("/proc") // With no table, a subreaper still knows that it has survivors.
		for _, name := range names {
			if pid, err := strconv.Atoi(name.Name()); err == nil && !seen[pid] {
				seen[pid] = true
				if e, ok := lookAt(pid); ok {
					table = append(table, e)
				}
			}
		}
	}
	return table
}

// procFile is empty for a process that has gone or is someone else's.
func procFile(pid int, name string) []byte {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + name)
	return data
}

func lookAt(pid int) (entry, bool) {
	stat := procFile(pid, "stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) < 20 {
		return entry{}, false
	}
	// Columns are numbered as in proc(5), where the state is the third.
	column := func(n int) int {
		value, _ := strconv.Atoi(fields[n-3])
		return value
	}
	return entry{
		pid: pid, parent: column(4), group: column(5), session: column(6), started: int64(column(22)),
		zombie: (fields[0] == "Z" || fields[0] == "X") && column(20) <= 1, // A dead main thread can leave others running.
	}, true
}

func environmentOf(pid int) []byte {
	return procFile(pid, "environ")
}

func commandLine(pid int) string {
	line := procFile(pid, "cmdline")
	if len(line) == 0 {
		line = procFile(pid, "comm")
	}
	return strings.TrimSpace(strings.ReplaceAll(string(line), "\x00", " "))
}
