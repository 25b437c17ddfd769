package report_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/report"
	"acceptance/acceptance-tools/internal/testkit"
)

// nightOf returns a night in which each scenario fails whose name or row has the word "bad".
func nightOf(number int, feature string) night {
	return night{number: number, feature: "Feature: A\n" + feature, steps: func(scenario pass.Planned, _ string) []step {
		if strings.Contains(scenario.Title(), "bad") {
			return alwaysFailing(scenario, "")
		}
		return []step{{text: "it works"}}
	}}
}

func alwaysFailing(pass.Planned, string) []step {
	return []step{{text: "it works", status: "failed", message: "it does not"}}
}

func outline(rows ...string) string {
	return "Scenario Outline: Adding\nExamples:\n| item |\n| " + strings.Join(rows, " |\n| ") + " |\n"
}

func describeChanges(r report.Report) []string {
	described := []string{}
	for _, c := range r.Changes {
		described = append(described, fmt.Sprintf("%s: %s %s, draft %t, never ran %t", c.Kind, c.Name, c.Example, c.Draft, c.NeverRan))
	}
	return described
}

func TestARowIsKnownByItsValues(t *testing.T) {
	before := nightOf(1, outline("tea", "bad milk")).leg(t, "linux", "gating", "")
	now := nightOf(2, outline("bad egg", "cocoa", "tea", "bad milk")).leg(t, "linux", "gating", "")
	for name, request := range map[string]report.Request{
		"a baseline": {Baseline: []string{before}},
		"a history":  {History: historyOf(t, before)},
	} {
		t.Run(name, func(t *testing.T) {
			request.Bundles = []string{now}
			r := report.Build(request)
			testkit.Equal(t, describeChanges(r), []string{"newly fails: Adding item: bad egg, draft false, never ran true"})
			testkit.Equal(t, r.Summary, report.Summary{GatingFailures: 2, New: 1, Passed: 2})
			testkit.Contains(t, r.Markdown(), "**2 gating failures, 1 new**", "fails, and the baseline never ran it",
				"cocoa\\] | cart.feature\\:6 | ✅ passed | the baseline never ran it |")
		})
	}
}

// In the frozen night, the outline "Two tills" has the rows 1 and 2, and both have passed.
func TestABundleOfTheFirstReleaseKnowsItsRowsToo(t *testing.T) {
	old := testkit.Repo("acceptance-tools/compat/testdata/0.1.0/bundles/nightly.zip")
	rows := report.Build(report.Request{Bundles: []string{old}}).Scenarios
	till := rows[slices.IndexFunc(rows, func(row *report.Row) bool { return row.Name == "Two tills" })]
	n := nightOf(1, "Scenario Outline: Two tills\nExamples:\n| till |\n| bad |\n| 2 |\n| 1 |\n")
	n.file = till.File
	r := report.Build(report.Request{Bundles: []string{n.leg(t, "linux", "gating", "")}, Baseline: []string{old}})
	changes := slices.DeleteFunc(describeChanges(r), func(change string) bool { return !strings.Contains(change, "Two tills") })
	testkit.Equal(t, changes, []string{"newly fails: Two tills till: bad, draft false, never ran true"})
	testkit.Equal(t, r.Scenarios[2].Baseline, byOS{"linux": report.Passed})
}

func TestDraftsStandApartFromGatingRegressions(t *testing.T) {
	before, now := nightOf(1, "Scenario: Paying\n@wip\nScenario: Vouchers\n"), nightOf(2, "Scenario: Paying\n@wip\nScenario: Vouchers\n")
	now.steps = alwaysFailing
	r := report.Build(report.Request{
		Bundles:  []string{now.leg(t, "linux", "gating", ""), now.leg(t, "linux", "wip", "")},
		Baseline: []string{before.leg(t, "linux", "gating", ""), before.leg(t, "linux", "wip", "")},
	})
	testkit.Equal(t, describeChanges(r),
		[]string{"newly fails: Paying , draft false, never ran false", "newly fails: Vouchers , draft true, never ran false"})
	testkit.Equal(t, r.Summary, report.Summary{GatingFailures: 1, New: 1, FailingDrafts: 1})
	gating, drafts, _ := strings.Cut(r.Markdown(), "## Drafts since the baseline")
	testkit.Contains(t, gating, "| ❌ newly fails | Paying |")
	testkit.Lacks(t, gating, "Vouchers")
	testkit.Contains(t, drafts, "| 🚧 newly fails | Vouchers |")
}

func TestAScenarioThatBecomesAnOutlineIsNotFixedByItsFirstRow(t *testing.T) {
	plain := nightOf(1, "Scenario: Adding\n")
	plain.steps = alwaysFailing
	before, rows := plain.leg(t, "linux", "gating", ""), nightOf(2, outline("tea", "bad milk")).leg(t, "linux", "gating", "")
	testkit.Equal(t, describeChanges(report.Build(report.Request{Bundles: []string{rows}, Baseline: []string{before}})),
		[]string{"newly fails: Adding item: bad milk, draft false, never ran true", "vanished: Adding , draft false, never ran false"})
}

func TestAFailingDraftThatBeginsToGateIsNew(t *testing.T) {
	before := nightOf(1, "@wip\nScenario: bad\n").leg(t, "linux", "wip", "")
	now := []string{nightOf(2, "Scenario: bad\n").leg(t, "linux", "gating", "")}
	for _, request := range []report.Request{{Bundles: now, Baseline: []string{before}}, {Bundles: now, History: historyOf(t, before)}} {
		testkit.Equal(t, report.Build(request).Summary, report.Summary{GatingFailures: 1, New: 1})
	}
}

func TestAFlakyScenarioIsNotFixedByPassing(t *testing.T) {
	failed, passed := nightOf(1, "Scenario: A\n"), nightOf(2, "Scenario: A\n")
	failed.steps, failed.commit, passed.commit = alwaysFailing, "same", "same"
	r := report.Build(report.Request{
		Bundles: []string{passed.leg(t, "linux", "gating", "")}, History: historyOf(t, failed.leg(t, "linux", "gating", "")),
	})
	testkit.Equal(t, len(r.Flaky), 1)
	testkit.Equal(t, r.Changes, []report.Change{})
}

func TestABaselineThatLacksAShardGetsAWarning(t *testing.T) {
	n := nightOf(1, "Scenario: One\nScenario: Two\n")
	r := report.Build(report.Request{Bundles: []string{n.leg(t, "linux", "gating", "")}, Baseline: []string{n.leg(t, "linux", "gating", "1/2")}})
	testkit.Contains(t, r.Text(), "the baseline lacks shard 2/2 of gating on linux")
	testkit.Equal(t, r.OK, true)
}

func TestTheTablesShowEachGap(t *testing.T) {
	n := nightOf(1, "Scenario: One\nScenario: Two\n")
	r := report.Build(report.Request{
		Bundles: []string{n.leg(t, "linux", "gating", ""), n.leg(t, "windows", "gating", "1/2")},
		Systems: []string{"linux, darwin,darwin"},
	})
	testkit.Equal(t, r.Missing, []report.Gap{{OS: "darwin"}, {OS: "windows", Pass: "gating", Shard: "2/2", Unseen: 1}})
	testkit.Contains(t, r.Markdown(), "| darwin | all | ❓ missing |", "| windows | gating 2/2 | ❓ missing |",
		"| Two | cart.feature\\:3 | ❓ missing | ✅ passed | ❓ missing |")
	testkit.Equal(t, report.Build(report.Request{Bundles: []string{n.leg(t, "darwin", "gating", "")}, Systems: []string{"darwin , macOS"}}).OK, true)
}
