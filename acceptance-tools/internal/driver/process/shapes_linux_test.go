package process

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/testkit"
)

var shapes = strings.Fields("background session daemon ignores-term orphan-holds-pipe daemon-holds-pipe stopped no-environment respawning wide")

// eachCase runs the twenty cases at once, in a folder that any user can write to.
func eachCase(t *testing.T, test func(t *testing.T, dir string, argv []string, hangs bool)) {
	var cases sync.WaitGroup
	for _, shape := range shapes {
		for _, ending := range []string{"exit", "hang"} {
			cases.Go(func() {
				t.Run(shape+"/"+ending, func(t *testing.T) {
					dir := openFolder(t)
					testkit.Write(t, filepath.Join(dir, "shapes.sh"), testkit.Read(t, "testdata/shapes.sh"))
					test(t, dir, []string{"sh", "./shapes.sh", filepath.Join(dir, "pids"), "root", shape, ending}, ending == "hang")
				})
			})
		}
	}
	cases.Wait()
}

func openFolder(t *testing.T) string {
	dir := t.TempDir()
	testkit.Must(t, os.Chmod(filepath.Dir(dir), 0o755))
	testkit.Must(t, os.Chmod(dir, 0o777))
	return dir
}

// runShape times a hanging command out as soon as its tree stands.
func runShape(t *testing.T, dir string, argv []string, hangs bool) Result {
	ctx, stop := context.WithCancelCause(t.Context())
	defer stop(nil)
	result, err := Run(ctx, Spec{Argv: argv, Dir: dir, Grace: 50 * time.Millisecond, Stdout: writerFunc(func([]byte) error {
		if hangs {
			stop(context.DeadlineExceeded)
		}
		return nil
	})})
	testkit.Must(t, err)
	testkit.Equal(t, []any{result.Outcome, result.Stdout, result.Survivors}, []any{map[bool]Outcome{true: Timeout, false: Exited}[hangs], "started\n", 0})
	return result
}

func TestASubreaperLeavesNothingOfAnyShape(t *testing.T) {
	bystander := exec.Command("sleep", "600")
	testkit.Must(t, bystander.Start())
	eachCase(t, func(t *testing.T, dir string, argv []string, hangs bool) {
		result := runShape(t, dir, argv, hangs)
		testkit.Equal(t, testkit.Living(t, filepath.Join(dir, "pids")), nil)
		if len(result.Leaked) == 0 && !slices.Contains(argv, "respawning") { // That one can be between two of its lives.
			t.Error("nothing is listed as leaked")
		}
	})
	testkit.Must(t, bystander.Process.Signal(syscall.SIGUSR1))
	testkit.Contains(t, bystander.Wait().Error(), "user defined signal 1")
}

func TestTheBinaryLeavesNothingAsAnOrdinaryUser(t *testing.T) {
	binary := filepath.Join(openFolder(t), "acceptance-tools")
	testkit.Succeed(t, exec.Command("cp", testkit.Binary(t), binary))
	eachCase(t, func(t *testing.T, dir string, argv []string, hangs bool) {
		timeout := map[bool]string{true: "5s", false: "5m"}[hangs]
		cmd := exec.Command(binary, append([]string{"run", "--format=json", "--grace=50ms", "--timeout=" + timeout, "--"}, argv...)...)
		if cmd.Dir = dir; os.Getuid() == 0 {
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		ran := testkit.Run(t, cmd)
		var result Result
		testkit.Must(t, json.Unmarshal([]byte(ran.Stdout), &result))
		testkit.Equal(t, []int{ran.Status, result.Survivors}, []int{map[bool]int{true: 124}[hangs], 0})
		testkit.Equal(t, testkit.Living(t, filepath.Join(dir, "pids")), nil)
	})
}

// running leaves out zombies, which a scan cannot reap.
func running(t *testing.T, register string) []int {
	return slices.DeleteFunc(testkit.Living(t, register), func(pid int) bool {
		e, ok := lookAt(pid)
		return !ok || e.zombie
	})
}

func TestTheScanOfMacOSMissesOnlyADaemonWithNoEnvironment(t *testing.T) {
	containment = byScan
	defer func() { containment = bySubreaper }()
	eachCase(t, func(t *testing.T, dir string, argv []string, hangs bool) {
		testkit.Equal(t, runShape(t, dir, argv, hangs).Containment, "scan")
		left := running(t, filepath.Join(dir, "pids"))
		for _, pid := range left {
			_ = syscall.Kill(pid, syscall.SIGKILL) // The register says that this test started it.
		}
		testkit.Equal(t, len(left), map[bool]int{true: 1}[slices.Contains(argv, "no-environment")])
	})
}

func TestALostSupervisorIsAProblemAndLeavesNothing(t *testing.T) {
	for _, alone := range []bool{false, true} {
		register := filepath.Join(t.TempDir(), "pids")
		result := mustRun(t, Spec{Argv: append(sh(`setsid sleep 60 & echo $$ $! >"$0"; kill -9 $PPID; sleep 60`), register), Alone: alone})
		testkit.Equal(t, []any{result.OK(), result.Problems[0].Code}, []any{false, SupervisorLost})
		testkit.Equal(t, len(running(t, register)), 0)
	}
}

// immortal is a tree that no signal reaches.
type immortal struct{}

func (immortal) members() []entry { return nil }
func (immortal) gone() bool       { return false }

func TestKillingGivesUpAndCountsSurvivors(t *testing.T) {
	_, survivors := endTree(immortal{}, 0, 0, time.Millisecond)
	result := newResult(Spec{}, ending{Survivors: survivors}, nil)
	testkit.Equal(t, []any{result.OK(), result.Survivors, result.Problems[0].Code}, []any{false, 1, Survived})
}

func TestAReusedNumberIsNotSignalled(t *testing.T) {
	other := exec.Command("sleep", "60")
	testkit.Must(t, other.Start())
	e, _ := lookAt(other.Process.Pid)
	earlier := entry{pid: e.pid, started: e.started - 1}
	testkit.Equal(t, []bool{earlier.signal(syscall.SIGKILL), e.signal(syscall.SIGUSR1)}, []bool{false, true})
	testkit.Contains(t, other.Wait().Error(), "user defined signal 1")
}
