package process

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"acceptance/acceptance-tools/internal/testkit"
)

// TestMain lets the test binary play the commands, by the role in its first argument.
func TestMain(m *testing.M) {
	switch append(os.Args, "")[1] {
	case "rest":
		time.Sleep(time.Minute)
	case "parent", "hanging-parent":
		child := exec.Command(os.Args[0], "rest")
		child.Stdout, child.SysProcAttr = os.Stdout, &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
		if err := child.Start(); err != nil {
			panic(err)
		}
		if fmt.Printf("%d\r\n", child.Process.Pid); os.Args[1] == "hanging-parent" {
			time.Sleep(time.Minute)
		}
		os.Exit(3)
	case "driver":
		_, _ = Run(context.Background(), Spec{Argv: []string{os.Args[0], "hanging-parent"}, Stdout: os.Stdout})
	case "echo":
		fmt.Printf("%q", os.Args[2:])
	default:
		os.Exit(m.Run())
	}
}

func alive(t *testing.T, printed string) bool {
	pid, err := strconv.Atoi(strings.TrimSpace(printed))
	testkit.Must(t, err)
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return false
	}
	defer release(handle)
	state, _ := windows.WaitForSingleObject(handle, 0)
	return state != windows.WAIT_OBJECT_0
}

func TestAJobEndsADetachedChildThatHoldsThePipe(t *testing.T) {
	result := mustRun(t, Spec{Argv: []string{os.Args[0], "parent"}})
	testkit.Equal(t, []any{result.Outcome, result.ExitCode, result.Containment, result.Survivors, len(result.Leaked)}, []any{Exited, 3, "job", 0, 1})
	testkit.Equal(t, result.Stdout, fmt.Sprintln(result.Leaked[0].PID))
	testkit.Equal(t, alive(t, result.Stdout), false)
}

func TestAJobEndsOnATimeout(t *testing.T) {
	ctx, stop := context.WithCancelCause(t.Context())
	defer stop(nil)
	result, err := Run(ctx, Spec{Argv: []string{os.Args[0], "hanging-parent"}, Grace: -1, Stdout: writerFunc(func([]byte) error {
		stop(context.DeadlineExceeded)
		return nil
	})})
	testkit.Equal(t, []any{result.Outcome, result.ExitCode, err}, []any{Timeout, 124, nil})
	testkit.Equal(t, alive(t, result.Stdout), false)
}

func TestAJobEndsWithAKilledDriver(t *testing.T) {
	driver := exec.Command(os.Args[0], "driver")
	output, err := driver.StdoutPipe()
	testkit.Must(t, err)
	testkit.Must(t, driver.Start())
	var pid string
	_, err = fmt.Fscan(output, &pid)
	testkit.Must(t, err)
	testkit.Equal(t, alive(t, pid), true)
	_, _ = driver.Process.Kill(), driver.Wait()
	testkit.Eventually(t, "the grandchild has gone", func() bool { return !alive(t, pid) })
}

func TestABatchFileGetsItsArgumentsAsText(t *testing.T) {
	batch := filepath.Join(t.TempDir(), "my tool.cmd")
	testkit.Write(t, batch, `@"`+os.Args[0]+`" echo %*`+"\r\n")
	words := []string{"a&ver", "b c", "", `d e\`, "f|g>h"}
	testkit.Equal(t, mustRun(t, Spec{Argv: append([]string{batch}, words...)}).Stdout, fmt.Sprintf("%q", words))
	for _, word := range []string{"%PATH%", `"&ver`, "a\nb"} {
		refused := mustRun(t, Spec{Argv: []string{batch, word}})
		testkit.Equal(t, refused.Outcome, StartFailed)
		testkit.Contains(t, refused.Describe(), "cmd.exe would interpret")
	}
}
