package report_test

import (
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/report"
	"acceptance/acceptance-tools/internal/testkit"
)

func consoleOf(t *testing.T, feature string, steps ...step) string {
	t.Helper()
	n := night{number: 1, feature: "Feature: A\n" + feature, steps: func(pass.Planned, string) []step { return steps }}
	return report.Build(report.Request{Bundles: []string{n.leg(t, "linux", "gating", "")}}).FailuresOf("gating")
}

func TestTheConsoleShowsTheEndOfTheLastCommand(t *testing.T) {
	got := consoleOf(t, "Scenario: Pay\x1b[2Jing\n",
		ran("shop stock", "exited 0", "--- stdout\nin stock\n"),
		ran("shop pay", "exited 1", "--- stdout\nfirst\n"+strings.Repeat("more\n", 14)+"last\n--- stderr\n--- stdout\nlocked\n"),
		step{text: "it succeeds", status: "failed", message: "expected: <0> but was: <1>"},
		ran("shop serve", "was stopped", "--- stderr\nlistening\n"))
	testkit.Equal(t, got, "Failure: Pay\uFFFD[2Jing (cart.feature:2, linux, gating)\n"+`| failed: Then it succeeds
| expected: <0> but was: <1>
|   at shop.Steps.check(Steps.java:7)
| `+`
| $ shop stock
| exited 0 after 38 ms
| `+`
| $ shop pay
| exited 1 after 38 ms
| --- stdout
| […]
`+strings.Repeat("| more\n", 14)+`| last
| --- stderr
| --- stdout
| locked
| `+`
| after that step:
| $ shop serve
| was stopped after 38 ms
| --- stderr
| listening
Run it again: gradle acceptanceRun --scenario cart.feature:2

`)
}

func TestAMessageDoesNotRepeatTheCommand(t *testing.T) {
	const heading = "$ shop\nexited 1 after 38 ms\n"
	for message, want := range map[string]string{
		"it failed:\n" + heading + "--- stdout\n1\n2\n3\n":       "| it failed\n|   at",
		"it failed:\n" + heading + "--- stdout\n1\n[...]\n3\n":   "| it failed\n|   at",
		"[" + heading + "--- stdout\n1\n2\n3\n] expected 0":      "| [] expected 0\n",
		"$ shop\nexited 1\nstdout is not as expected:\n-4\n+3\n": "| stdout is not as expected:\n| -4\n| +3\n",
	} {
		got := consoleOf(t, "Scenario: A\n", ran("shop", "exited 1", "--- stdout\n1\n2\n3\n"), step{text: "x", status: "failed", message: message})
		testkit.Contains(t, got, want)
		testkit.Equal(t, strings.Count(got, "$ shop"), 1)
	}
}

func TestTheConsoleLeavesTheRestOfManyFailuresToTheReport(t *testing.T) {
	got := consoleOf(t, strings.Repeat("Scenario: A\n", 53), step{text: "x", status: "failed"})
	testkit.Equal(t, strings.Count(got, "Failure: "), 50)
	testkit.Contains(t, got, "Only the report shows the other 3.")
}
