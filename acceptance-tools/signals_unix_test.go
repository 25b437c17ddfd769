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

// treeScript prints a line, starts a child that ignores HUP and INT, and waits. Once the child runs, the file $PIDS
// appears, with the ids of both processes.
const treeScript = `
echo so far
(trap '' HUP INT; exec sleep 600) &
echo $$ $! >"$PIDS.tmp"
mv "$PIDS.tmp" "$PIDS"
wait`

// runningTool is an acceptance-tools process whose command has written the file $PIDS.
type runningTool struct {
	t       *testing.T
	cmd     *exec.Cmd
	stdin   io.Closer
	stdout  strings.Builder
	pidFile string
}

// startTool starts acceptance-tools in dir, in a process group of its own, and waits until $PIDS is there.
func startTool(t *testing.T, dir string, args ...string) *runningTool {
	t.Helper()
	tool := &runningTool{t: t, pidFile: filepath.Join(t.TempDir(), "pids")}
	tool.cmd = exec.Command("acceptance-tools", args...)
	tool.cmd.Dir = dir
	tool.cmd.Env = append(os.Environ(), "PIDS="+tool.pidFile)
	tool.cmd.Stdout = &tool.stdout
	tool.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stdin, err := tool.cmd.StdinPipe()
	testkit.Must(t, err)
	tool.stdin = stdin

	testkit.Must(t, tool.cmd.Start())
	testkit.Eventually(t, "the command runs", func() bool {
		_, err := os.Stat(tool.pidFile)
		return err == nil
	})
	return tool
}

// startCancellableRun has `run` start a shell script, in such a way that closing stdin cancels it too.
func startCancellableRun(t *testing.T, script string) *runningTool {
	t.Helper()
	return startTool(t, t.TempDir(), "run", "--format=json", "--cancel-on-stdin-close", "--", "sh", "-c", script)
}

// signalGroup signals the tool's whole process group, as a terminal does.
func (r *runningTool) signalGroup(signal syscall.Signal) {
	testkit.Must(r.t, syscall.Kill(-r.cmd.Process.Pid, signal))
}

func (r *runningTool) interrupt()  { r.signalGroup(syscall.SIGINT) }
func (r *runningTool) terminate()  { r.signalGroup(syscall.SIGTERM) }
func (r *runningTool) hangUp()     { r.signalGroup(syscall.SIGHUP) }
func (r *runningTool) closeStdin() { testkit.Must(r.t, r.stdin.Close()) }

// wait returns the tool's exit status and its one JSON document. It checks that the document fits the schema, and that
// no process of the command is left.
func (r *runningTool) wait(schemaName string) (status int, document map[string]any) {
	r.t.Helper()
	_ = r.cmd.Wait() // Its error only repeats the exit status.
	testkit.Equal(r.t, testkit.Living(r.t, r.pidFile), nil)
	testkit.Must(r.t, json.Unmarshal([]byte(r.stdout.String()), &document))
	testkit.Must(r.t, schema.Validate(schemaName, document))
	return r.cmd.ProcessState.ExitCode(), document
}

// cancellations are the ways to cancel a command, each with the exit status that it gives.
var cancellations = []struct {
	name   string
	cancel func(*runningTool)
	status int
}{
	{name: "INT", cancel: (*runningTool).interrupt, status: 130},
	{name: "TERM", cancel: (*runningTool).terminate, status: 143},
	{name: "HUP", cancel: (*runningTool).hangUp, status: 129},
	{name: "closed stdin", cancel: (*runningTool).closeStdin, status: 129},
}

func TestEachCancellationIsTypedAndKeepsTheOutput(t *testing.T) {
	t.Parallel()
	for _, cancellation := range cancellations {
		t.Run(cancellation.name, func(t *testing.T) {
			tool := startCancellableRun(t, treeScript)
			cancellation.cancel(tool)
			status, result := tool.wait("run")
			testkit.Equal(t, status, cancellation.status)
			testkit.Equal(t, result["outcome"], "cancelled")
			testkit.Equal(t, result["stdout"], "so far\n")
		})
	}
}

func TestTheTreeDiesWithAKilledDriver(t *testing.T) {
	t.Parallel()
	tool := startTool(t, t.TempDir(), "run", "--", "sh", "-c", treeScript)
	tool.signalGroup(syscall.SIGKILL)
	_ = tool.cmd.Wait() // It only says that the tool was killed.
	testkit.Eventually(t, "the tree has gone", func() bool { return testkit.Living(t, tool.pidFile) == nil })
}

func TestCancellationAtRandomMoments(t *testing.T) {
	t.Parallel()
	const workerCount, runsPerWorker = 8, 8
	var workers sync.WaitGroup
	for worker := range uint64(workerCount) {
		workers.Go(func() {
			t.Run("worker", func(t *testing.T) {
				random := rand.New(rand.NewPCG(1, worker))
				for range runsPerWorker {
					cancelAtARandomMoment(t, random)
				}
			})
		})
	}
	workers.Wait()
}

// cancelAtARandomMoment cancels a command while it starts its children, or just after it has exited.
func cancelAtARandomMoment(t *testing.T, random *rand.Rand) {
	tool := startCancellableRun(t, `
		echo $$ >"$PIDS.tmp"
		mv "$PIDS.tmp" "$PIDS"
		for i in 1 2 3 4 5 6; do
			sleep 600 &
			echo $! >>"$PIDS"
		done`)
	const longestDelay = 20 * time.Millisecond
	time.Sleep(time.Duration(random.Int64N(int64(longestDelay))))
	ways := []func(){tool.closeStdin, tool.interrupt, tool.terminate}
	cancel := ways[random.IntN(len(ways))]
	cancel()

	status, result := tool.wait("run")
	if status == 0 {
		testkit.Equal(t, result["outcome"], "exited")
	} else {
		testkit.Equal(t, result["outcome"], "cancelled")
	}
}

func TestACancelledGateStartsNoTransition(t *testing.T) {
	t.Parallel()
	checkout := t.TempDir()
	testkit.Commit(t, checkout)
	const exitsZeroWhenStopped = "trap 'exit 0' TERM" + treeScript
	for _, cancellation := range cancellations {
		t.Run(cancellation.name, func(t *testing.T) {
			tool := startTool(t, checkout, "gate", "--format=json", "--cancel-on-stdin-close",
				"--transition", `["touch","moved"]`, "--", "sh", "-c", exitsZeroWhenStopped)
			cancellation.cancel(tool)
			status, result := tool.wait("gate")
			testkit.Equal(t, status, cancellation.status)
			testkit.Equal(t, result["outcome"], "cancelled")
			testkit.Equal(t, result["transition_applied"], false)
			testkit.Equal(t, testkit.Git(t, checkout, "status", "--porcelain", "--ignored"), "")
		})
	}
}

func TestAStartedTransitionIsLeftToFinish(t *testing.T) {
	t.Parallel()
	checkout := t.TempDir()
	testkit.Commit(t, checkout)
	const transition = `["sh", "-c", "echo $$ >$PIDS; until [ -e may-finish ]; do sleep 0.1; done"]`
	tool := startTool(t, checkout, "gate", "--format=json", "--timeout=1m", "--transition", transition, "--", "true")
	tool.interrupt()
	time.Sleep(200 * time.Millisecond) // Time for a wrong interruption to show.
	testkit.Write(t, filepath.Join(checkout, "may-finish"), "")

	status, result := tool.wait("gate")
	testkit.Equal(t, status, 0)
	testkit.Equal(t, result["outcome"], "passed")
	testkit.Equal(t, result["transition_applied"], true)
}

func TestAnInterruptedSweepIsIncompleteAndLeavesNothing(t *testing.T) {
	project := t.TempDir()
	sandboxes := t.TempDir()
	t.Setenv("TMPDIR", sandboxes)
	record, err := json.Marshal(map[string]any{
		"scenarioId": "slow",
		"name":       "Slow",
		"config":     map[string]any{"argv": []string{"sh", "-c", treeScript}},
	})
	testkit.Must(t, err)
	testkit.Write(t, filepath.Join(project, "tests/regression/slow.json"), string(record))
	testkit.Write(t, filepath.Join(project, "acceptance.json"),
		`{"root": "out", "regression": {"pass_env": ["PIDS"]}, "sandbox": {"confine": false}}`)

	tool := startTool(t, project, "regression", "sweep", "--format=json")
	testkit.Contains(t, testkit.Read(t, filepath.Join(project, "out/evidence.json")), `"outcome": "incomplete"`)
	tool.interrupt()

	status, verdict := tool.wait("verdict")
	testkit.Equal(t, status, 1)
	testkit.Equal(t, verdict["outcome"], "incomplete")
	testkit.Equal(t, len(testkit.Snapshot(t, sandboxes)), 0)
	if _, err := os.Stat(filepath.Join(project, "out/regression/fix-tasks")); err == nil {
		t.Error("an interruption raised a fix task")
	}
}
