package setup

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// declaredAfterInit is a suite with passes of which its nightly knows nothing.
const declaredAfterInit = `
-- acceptance.json --
{"root": "build/acceptance", "regression": {"dir": "regression"}, "passes": {
 "a": {"tags": "@a", "gates": true}, "b": {"tags": "@b", "gates": true}, "c": {"tags": "@c"}, "d": {"tags": "@d", "gates": false}}}
-- regression/green.json --
{"scenarioId": "green", "name": "Green", "config": {"argv": ["true"]}}
-- tests/scenarios/a.feature --
Feature: A
  @a @b @c @d
  Scenario: One
    Given a
`

// legOf returns a leg on that suite. Its Gradle says what it is asked for, and fails for the pass red.
func legOf(t *testing.T, w workflows, red string) *runner {
	t.Helper()
	r := runnerOf(t, w, "acceptance-bdd")
	r.installTools()
	testkit.Unpack(t, r.workspace, declaredAfterInit)
	r.install("gradle", `shift 4; echo "gradle $* [$ANTHROPIC_API_KEY]"; case "$*" in *"pass=`+red+` "*) exit 1 ;; esac`)
	r.context["secrets.ANTHROPIC_API_KEY"] = "key"
	return r
}

func gradleCalls(log string) (calls []string) {
	for line := range strings.Lines(log) {
		if call, isCall := strings.CutPrefix(line, "gradle "); isCall {
			calls = append(calls, strings.ReplaceAll(strings.TrimSpace(call), "-Pacceptance.", ""))
		}
	}
	return calls
}

func TestOneRedPassStopsNoOtherAndFailsTheJobOnlyIfItGates(t *testing.T) {
	const verify = "Verify the evidence" // This Gradle leaves none.
	for red, want := range map[string][]string{
		"gating": {"Gating pass", verify}, "a": {"Declared passes that gate", verify}, "c": {verify},
	} {
		failed, log := legOf(t, nightlyOf(suiteIn(".", ".", "")), red).runJob()
		testkit.Equal(t, failed, want)
		testkit.Equal(t, gradleCalls(log), []string{
			"pass=gating acceptance []", "pass=wip acceptance []", "pass=a acceptance []", "pass=b acceptance []",
			"pass=c acceptance []", "pass=d acceptance []", "kind=nightly acceptanceSweep []",
		})
	}
}

func TestEachSuiteAndShardRunsItsOwnPasses(t *testing.T) {
	leg := func(row int, shard string) []string {
		r := legOf(t, severalSuites(), "none")
		testkit.Write(t, filepath.Join(r.workspace, "shop/acceptance.json"), `{"passes": {"till": {"tags": "@till"}}}`)
		r.pickSuite(row)
		r.context["matrix.shard"], r.context["inputs.agents_smoke"] = shard, "true"
		_, log := r.runJob()
		return gradleCalls(strings.ReplaceAll(log, r.temp, "TEMP"))[2:]
	}
	testkit.Equal(t, leg(0, "1")[4:], []string{"kind=nightly :acceptanceSweep []", "agents=real :acceptanceSmoke [key]"})
	testkit.Equal(t, leg(0, "2")[3:], []string{"shard=2/2 durations=TEMP/history.jsonl pass=d :acceptance []"})
	testkit.Equal(t, leg(1, "2"), []string{"shard=2/2 durations=TEMP/history.jsonl pass=till :shop:acceptance []"})
}

func TestTheSmokeRunsOnlyWhenAskedFor(t *testing.T) {
	for _, c := range []struct {
		everyNight   bool
		event, input string
		want         bool
	}{
		{false, "schedule", "", false}, {false, "workflow_dispatch", "false", false}, {false, "workflow_dispatch", "true", true},
		{true, "schedule", "", true}, {true, "workflow_dispatch", "false", false}, {true, "workflow_dispatch", "true", true},
	} {
		w := nightlyOf(suiteIn(".", ".", ""))
		w.AgentsSmoke = c.everyNight
		r := runnerOf(t, w, "acceptance-bdd")
		r.context["github.event_name"], r.context["inputs.agents_smoke"] = c.event, c.input
		steps := r.job.stepsFrom(t, "Smoke of the real agents")
		testkit.Equal(t, r.holds(steps[0].If), c.want)
		testkit.Equal(t, steps[1].Name, "Verify the evidence")
	}
}

func TestTheNightRequiresEachPassThatGates(t *testing.T) {
	w := nightlyOf(suiteIn(".", ".", ""))
	leg, report := legOf(t, w, "none"), runnerOf(t, w, "report")
	report.installTools()
	report.workspace, report.job.Env["SYSTEMS"] = leg.workspace, runtime.GOOS
	leg.env["GITHUB_SHA"], leg.env["GITHUB_RUN_ID"], leg.env["GITHUB_RUN_ATTEMPT"] = testkit.Commit(t, leg.workspace), "7", "1"
	leg.runJob()

	binary, root := testkit.Binary(t), filepath.Join(leg.workspace, "build/acceptance")
	testkit.Must(t, os.Symlink(root, filepath.Join(report.temp, "legs")))
	for _, pass := range []string{"gating", "a", "b"} {
		testkit.Succeed(t, leg.command(binary, "prepare", "--cli-version", "1", "--pass", pass))
		testkit.Must(t, testkit.WriteResults(filepath.Join(root, pass), "tests/scenarios/a.feature:3=passed"))
		testkit.Succeed(t, leg.command(binary, "evidence", "--pass", pass, "--runner-outcome", "success"))
		next := map[string]string{"gating": "a", "a": "b", "b": "regression"}[pass]
		testkit.Contains(t, testkit.Run(t, leg.step("Verify the evidence")).Stdout, "the bundle has no pass "+next)
		failed, _ := report.runJob()
		testkit.Equal(t, failed, []string{"Report"})
		testkit.Contains(t, testkit.Read(t, report.env["GITHUB_STEP_SUMMARY"]), "the pass "+next+" did not run")
	}
	testkit.Succeed(t, leg.command(binary, "regression", "sweep"))
	testkit.Succeed(t, leg.step("Verify the evidence"))
	report.succeed()
}
