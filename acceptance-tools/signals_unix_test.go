//go:build unix

package main

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/testkit"
	"acceptance/schema"
)

// tree is a command that leaves a child, and names both processes in the file $PIDS.
const tree = `echo so far; (trap '' HUP INT; exec sleep 600) & echo $$ $! >"$PIDS.tmp"; mv "$PIDS.tmp" "$PIDS"; wait`

// started is acceptance-tools, at the moment at which a command of its own has written $PIDS.
type started struct {
	t      *testing.T
	cmd    *exec.Cmd
	stdin  io.Closer
	stdout strings.Builder
	pids   string
}

func start(t *testing.T, dir string, args ...string) *started {
	t.Helper()
	s := &started{t: t, cmd: exec.Command("acceptance-tools", args...), pids: filepath.Join(t.TempDir(), "pids")}
	s.cmd.Dir, s.cmd.Stdout, s.cmd.Env = dir, &s.stdout, append(os.Environ(), "PIDS="+s.pids)
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	var err error
	s.stdin, err = s.cmd.StdinPipe()
	testkit.Must(t, err)
	testkit.Must(t, s.cmd.Start())
	testkit.Eventually(t, "the command runs", func() bool { _, err := os.Stat(s.pids); return err == nil })
	return s
}

// stop signals the whole group, as a terminal does; 0 closes stdin instead.
func (s *started) stop(signal syscall.Signal) {
	if signal == 0 {
		testkit.Must(s.t, s.stdin.Close())
	} else {
		testkit.Must(s.t, syscall.Kill(-s.cmd.Process.Pid, signal))
	}
}

// end waits, sees that no process is left, and returns the status and the one document.
func (s *started) end(schemaName string) (status int, document map[string]any) {
	s.t.Helper()
	_ = s.cmd.Wait() // The status tells.
	testkit.Equal(s.t, testkit.Living(s.t, s.pids), nil)
	testkit.Must(s.t, json.Unmarshal([]byte(s.stdout.String()), &document))
	testkit.Must(s.t, schema.Validate(schemaName, document))
	return s.cmd.ProcessState.ExitCode(), document
}

var cancellations = map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGHUP: 129, 0: 129}

func TestEachCancellationIsTypedAndKeepsTheOutput(t *testing.T) {
	for signal, want := range cancellations {
		s := start(t, "", "run", "--format=json", "--cancel-on-stdin-close", "--", "sh", "-c", tree)
		s.stop(signal)
		status, result := s.end("run")
		testkit.Equal(t, []any{status, result["outcome"], result["stdout"]}, []any{want, "cancelled", "so far\n"})
	}
}

func TestTheTreeDiesWithAKilledDriver(t *testing.T) {
	s := start(t, "", "run", "--", "sh", "-c", tree)
	s.stop(syscall.SIGKILL)
	_ = s.cmd.Wait()
	testkit.Eventually(t, "the tree has gone", func() bool { return testkit.Living(t, s.pids) == nil })
}

func TestCancellationAtRandomMoments(t *testing.T) {
	var workers sync.WaitGroup
	for worker := range uint64(8) {
		workers.Go(func() {
			t.Run("worker", func(t *testing.T) {
				random := rand.New(rand.NewPCG(1, worker))
				for range 8 {
					s := start(t, "", "run", "--format=json", "--cancel-on-stdin-close", "--", "sh", "-c",
						`echo $$ >"$PIDS.tmp"; mv "$PIDS.tmp" "$PIDS"; for i in 1 2 3 4 5 6; do sleep 600 & echo $! >>"$PIDS"; done`)
					time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
					s.stop([]syscall.Signal{0, syscall.SIGINT, syscall.SIGTERM}[random.IntN(3)])
					status, result := s.end("run")
					testkit.Equal(t, map[bool]any{true: "exited", false: "cancelled"}[status == 0], result["outcome"])
				}
			})
		})
	}
	workers.Wait()
}

func TestACancelledGateStartsNoTransition(t *testing.T) {
	dir := t.TempDir()
	testkit.Commit(t, dir)
	for signal, want := range cancellations {
		s := start(t, dir, "gate", "--format=json", "--cancel-on-stdin-close", "--transition", `["touch","moved"]`, "--", "sh", "-c", "trap 'exit 0' TERM; "+tree)
		s.stop(signal)
		status, result := s.end("gate")
		testkit.Equal(t, []any{status, result["outcome"], result["transition_applied"]}, []any{want, "cancelled", false})
		testkit.Equal(t, testkit.Git(t, dir, "status", "--porcelain", "--ignored"), "")
	}
}

func TestAStartedTransitionIsLeftToFinish(t *testing.T) {
	dir := t.TempDir()
	testkit.Commit(t, dir)
	s := start(t, dir, "gate", "--format=json", "--timeout=1m", "--transition", `["sh","-c","echo $$ >$PIDS; until [ -e go ]; do sleep 0.1; done"]`, "--", "true")
	s.stop(syscall.SIGINT)
	time.Sleep(200 * time.Millisecond) // Time for a wrong interruption to show.
	testkit.Write(t, filepath.Join(dir, "go"), "")
	status, result := s.end("gate")
	testkit.Equal(t, []any{status, result["outcome"], result["transition_applied"]}, []any{0, "passed", true})
}

func TestAnInterruptedSweepIsIncompleteAndLeavesNothing(t *testing.T) {
	dir, sandboxes := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", sandboxes)
	record, err := json.Marshal(map[string]any{"scenarioId": "slow", "name": "Slow", "config": map[string]any{"argv": []string{"sh", "-c", tree}}})
	testkit.Must(t, err)
	testkit.Write(t, filepath.Join(dir, "tests/regression/slow.json"), string(record))
	testkit.Write(t, filepath.Join(dir, "acceptance.json"), `{"root": "out", "regression": {"pass_env": ["PIDS"]}, "sandbox": {"confine": false}}`)
	s := start(t, dir, "regression", "sweep", "--format=json")
	testkit.Contains(t, testkit.Read(t, filepath.Join(dir, "out/evidence.json")), `"outcome": "incomplete"`)
	s.stop(syscall.SIGINT)
	status, verdict := s.end("verdict")
	testkit.Equal(t, []any{status, verdict["outcome"]}, []any{1, "incomplete"})
	testkit.Equal(t, len(testkit.Snapshot(t, sandboxes)), 0)
	if _, err := os.Stat(filepath.Join(dir, "out/regression/fix-tasks")); err == nil {
		t.Error("an interruption raised a fix task")
	}
}
