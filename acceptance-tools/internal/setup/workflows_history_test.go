package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// nights stands in for what GitHub keeps between the jobs of a nightly in two shards, and from one night to the next.
type nights struct {
	t         *testing.T
	jobs      map[string]job
	workspace string
	run       int
	// cache has each key that was saved, the latest last, and the file's content.
	cache [][2]string
}

func newNights(t *testing.T) *nights {
	w := nightlyOf(suiteIn(".", ".", ""))
	w.Shards = []int{1, 2}
	n := &nights{t: t, jobs: parse(t, rendered(t, w)[nightlyFile]).Jobs, workspace: t.TempDir()}
	testkit.Write(t, filepath.Join(n.workspace, "tests/scenarios/a.feature"),
		"Feature: A\nScenario: One\nScenario: Two\nScenario: Three\nScenario: Four\n")
	testkit.Commit(t, n.workspace)
	return n
}

// start returns a job on a fresh machine, which has restored the history if it asks for that.
func (n *nights) start(name string) *runner {
	r := newRunner(n.t, n.jobs[name])
	r.workspace = n.workspace
	r.context["github.run_id"], r.context["github.run_attempt"] = fmt.Sprint(n.run), "1"
	r.env["GITHUB_RUN_ID"], r.env["GITHUB_RUN_ATTEMPT"] = fmt.Sprint(n.run), "1"
	testkit.Must(n.t, os.Symlink(testkit.Binary(n.t), filepath.Join(r.bin, "acceptance-tools")))
	for _, saved := range n.cache {
		if prefix := r.inputOf("cache/restore", "restore-keys"); prefix != "" && strings.HasPrefix(saved[0], prefix) {
			testkit.Write(n.t, r.inputOf("cache/restore", "path"), saved[1])
		}
	}
	return r
}

// next runs a night in which the first scenario has that status. It returns the report's exit status
// and summary, and the lines that the first shard ran.
func (n *nights) next(status string) (exitStatus int, summary string, firstShard []string) {
	n.run++
	durations := n.start("durations")
	testkit.Succeed(n.t, durations.step("Begin with an empty history"))
	report := n.start("report")
	for _, shard := range []string{"2", "1"} {
		leg := n.start("acceptance-bdd")
		testkit.Equal(n.t, leg.inputOf("download", "name"), durations.inputOf("upload", "name"))
		uploaded := durations.inputOf("upload", "path")
		testkit.Write(n.t, filepath.Join(leg.inputOf("download", "path"), filepath.Base(uploaded)), testkit.Read(n.t, uploaded))
		root := filepath.Join(report.temp, "legs", shard)
		leg.context["matrix.shard"] = shard
		leg.install("gradle", `acceptance-tools prepare --cli-version 1 --root '`+root+`' --shard "${5#*=}" --durations "${6#*=}"`)
		testkit.Succeed(n.t, leg.step("Gating pass"))
		firstShard = strings.Split(strings.TrimSpace(testkit.Read(n.t, root+"/gating/selection.args")), ":")[2:]
		n.finish(leg, root, firstShard, status)
	}
	report.job.Env["SYSTEMS"] = runtime.GOOS
	exitStatus = testkit.Run(n.t, report.step("Report")).Status
	n.cache = append(n.cache, [2]string{report.inputOf("cache/save", "key"), testkit.Read(n.t, report.inputOf("cache/save", "path"))})
	return exitStatus, testkit.Read(n.t, report.env["GITHUB_STEP_SUMMARY"]), firstShard
}

// finish gives the scenario on line 2 the status. The others pass.
func (n *nights) finish(leg *runner, root string, lines []string, status string) {
	var results []string
	for _, line := range lines {
		result := "passed"
		if line == "2" {
			result = status
		}
		results = append(results, "tests/scenarios/a.feature:"+line+"="+result)
	}
	testkit.Must(n.t, testkit.WriteResults(root+"/gating", results...))
	testkit.Run(n.t, leg.command(testkit.Binary(n.t), "evidence", "--root", root, "--runner-outcome", "success"))
	for _, beside := range []string{".lock", ".local"} { // They are not uploaded.
		testkit.Must(n.t, os.RemoveAll(root+beside))
	}
}

func TestTheNightlyKeepsItsHistoryAndBalancesItsShardsByIt(t *testing.T) {
	n := newNights(t)
	status, _, firstShard := n.next("passed")
	testkit.Equal(t, status, 0)
	testkit.Equal(t, firstShard, []string{"2", "4"})

	// Make the first scenario take longer than all others together. Its shard began last.
	lines := strings.SplitAfter(n.cache[0][1], "\n")
	n.cache[0][1] = lines[0] + lines[1] + strings.Replace(lines[2], "[1000,", "[9000,", 1)
	status, summary, firstShard := n.next("failed")
	testkit.Equal(t, firstShard, []string{"2"})
	testkit.Equal(t, status, 1)
	testkit.Contains(t, summary, "1 gating failure, 1 new", "## Flaky", "1 of 2 nights")
}

func TestADamagedHistoryCostsNeitherTheReportNorTheNextNight(t *testing.T) {
	n := newNights(t)
	n.cache = [][2]string{{"acceptance-history-1-1", "damaged"}}
	report := n.start("report")
	testkit.Must(t, os.MkdirAll(filepath.Join(report.temp, "legs/empty"), 0o777))
	result := testkit.Run(t, report.step("Report"))
	testkit.Contains(t, result.Stderr, "BAD_HISTORY")
	testkit.Contains(t, testkit.Read(t, report.env["GITHUB_STEP_SUMMARY"]), "# Acceptance: not passed")
	testkit.Contains(t, result.Stdout, "::warning::The history cannot be read")
	testkit.Contains(t, testkit.Read(t, report.inputOf("cache/save", "path")), `"scenarios":[]`)
}
