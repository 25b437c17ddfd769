package process

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/testkit"
)

// shapes names the process trees that testdata/shapes.sh can grow.
var shapes = []string{
	"background", "session", "daemon", "ignores-term", "orphan-holds-pipe",
	"daemon-holds-pipe", "stopped", "no-environment", "respawning", "wide",
}

// rootEnding is what the root of a tree does once the tree stands.
type rootEnding string

const (
	rootExits rootEnding = "exit"
	rootHangs rootEnding = "hang"
)

// shapeCase is one run of shapes.sh, in a folder of its own.
type shapeCase struct {
	shape  string
	ending rootEnding
	dir    string
}

// pidFile is where each process of the tree writes its id.
func (c shapeCase) pidFile() string {
	return filepath.Join(c.dir, "pids")
}

func (c shapeCase) argv() []string {
	return []string{"sh", "./shapes.sh", c.pidFile(), "root", c.shape, string(c.ending)}
}

// run runs the case, and times a hanging root out as soon as it prints that the tree stands.
func (c shapeCase) run(t *testing.T) Result {
	t.Helper()
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	spec := Spec{Argv: c.argv(), Dir: c.dir, Grace: new(50 * time.Millisecond)}
	wantOutcome := Exited
	if c.ending == rootHangs {
		spec.Stdout = timeOutOnOutput(cancel)
		wantOutcome = Timeout
	}
	result, err := Run(ctx, spec)
	testkit.Must(t, err)
	testkit.Equal(t, result.Outcome, wantOutcome)
	testkit.Equal(t, result.Stdout, "started\n")
	testkit.Equal(t, result.Survivors, 0)
	return result
}

// forEachShape runs test for every shape with both endings, all at once.
func forEachShape(t *testing.T, test func(*testing.T, shapeCase)) {
	script := testkit.Read(t, "testdata/shapes.sh")
	var subtests sync.WaitGroup
	for _, shape := range shapes {
		for _, ending := range []rootEnding{rootExits, rootHangs} {
			subtests.Go(func() {
				t.Run(shape+"/"+string(ending), func(t *testing.T) {
					dir := folderForAnyUser(t)
					testkit.Write(t, filepath.Join(dir, "shapes.sh"), script)
					test(t, shapeCase{shape: shape, ending: ending, dir: dir})
				})
			})
		}
	}
	subtests.Wait()
}

// folderForAnyUser returns a temporary folder that every user can write to.
func folderForAnyUser(t *testing.T) string {
	dir := t.TempDir()
	testkit.Must(t, os.Chmod(filepath.Dir(dir), 0o755))
	testkit.Must(t, os.Chmod(dir, 0o777))
	return dir
}

func TestASubreaperLeavesNothingOfAnyShape(t *testing.T) {
	bystander := exec.Command("sleep", "600")
	testkit.Must(t, bystander.Start())
	forEachShape(t, func(t *testing.T, c shapeCase) {
		result := c.run(t)
		testkit.Equal(t, testkit.Living(t, c.pidFile()), nil)
		// A respawning process can be between two of its lives when the leaks are listed.
		if len(result.Leaked) == 0 && c.shape != "respawning" {
			t.Error("nothing is listed as leaked")
		}
	})
	// The bystander dies of this signal, so no other has reached it.
	testkit.Must(t, bystander.Process.Signal(syscall.SIGUSR1))
	testkit.Contains(t, bystander.Wait().Error(), "user defined signal 1")
}

// nobody is the id of the user and group without privileges.
const nobody = 65534

func TestTheBinaryLeavesNothingAsAnOrdinaryUser(t *testing.T) {
	t.Parallel() // It mostly waits for the timeouts.
	binary := filepath.Join(folderForAnyUser(t), "acceptance-tools")
	testkit.Succeed(t, exec.Command("cp", testkit.Binary(t), binary))
	forEachShape(t, func(t *testing.T, c shapeCase) {
		timeout := "5m"
		wantStatus := 0
		if c.ending == rootHangs {
			timeout = "5s" // Long enough for the tree to stand, on a loaded machine too.
			wantStatus = 124
		}
		cmd := exec.Command(binary, "run", "--format=json", "--grace=50ms", "--timeout="+timeout, "--")
		cmd.Args = append(cmd.Args, c.argv()...)
		cmd.Dir = c.dir
		if os.Getuid() == 0 { // Anyone but root is an ordinary user already.
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}

		ran := testkit.Run(t, cmd)
		var result Result
		testkit.Must(t, json.Unmarshal([]byte(ran.Stdout), &result))
		testkit.Equal(t, ran.Status, wantStatus)
		testkit.Equal(t, result.Survivors, 0)
		testkit.Equal(t, testkit.Living(t, c.pidFile()), nil)
	})
}

// stillRunning returns the processes in pidFile that run. It leaves out zombies, which a scan cannot reap.
func stillRunning(t *testing.T, pidFile string) []int {
	var running []int
	for _, pid := range testkit.Living(t, pidFile) {
		if info, found := readProcess(pid); found && !info.zombie {
			running = append(running, pid)
		}
	}
	return running
}

// This test changes a variable of the package, so it cannot be parallel.
func TestTheScanOfMacOSMissesOnlyADaemonWithNoEnvironment(t *testing.T) {
	containment = ByScan
	defer func() { containment = BySubreaper }()
	forEachShape(t, func(t *testing.T, c shapeCase) {
		testkit.Equal(t, c.run(t).Containment, "scan")
		escaped := stillRunning(t, c.pidFile())
		for _, pid := range escaped {
			_ = syscall.Kill(pid, syscall.SIGKILL) // The file says that this test started it.
		}
		wantEscaped := 0
		if c.shape == "no-environment" {
			wantEscaped = 1
		}
		testkit.Equal(t, len(escaped), wantEscaped)
	})
}
