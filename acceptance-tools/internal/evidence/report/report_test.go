package report_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/report"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/testkit"
)

const hostile = "<img src=x onerror=\"document.title='owned'\"> | `a` @team [x](y)"

const suite = `Feature: Shop
@promise:P-1
Scenario: Buying
@promise:P-1 @promise:P-2
Scenario: ` + hostile + `
@promise:P-3 @wip @wip-owner:cart @wip-since:2026-01-01
Scenario: Vouchers
@promise:P-4 @manual
Scenario: Smiling
`

// leg returns a bundle with one pass of a suite, whose results are "line=status".
func leg(t *testing.T, feature, name, system, commit string, results ...string) string {
	t.Helper()
	dir := t.TempDir()
	testkit.Write(t, filepath.Join(dir, "a.feature"), feature)
	p, err := pass.Resolve(&config.Config{}, name, "")
	testkit.Must(t, err)
	plan, _, err := pass.Leg{Pass: p, Dir: dir}.Plan(features.Load([]string{dir}).Scenarios)
	testkit.Must(t, err)
	root := filepath.Join(dir, "out")
	setup := evidence.Setup{Kind: evidence.Cucumber, Pass: p, Subject: evidence.Subject{OS: system, Commit: commit}, StartedAt: time.Now().UTC()}
	testkit.Must(t, evidence.Announce(root, setup, plan))
	for i := range results {
		results[i] = "a.feature:" + results[i]
	}
	testkit.Must(t, testkit.WriteResults(filepath.Join(root, name), results...))
	_, err = evidence.Complete(root, nil, name, true)
	testkit.Must(t, err)
	return root
}

func green(t *testing.T, system, commit string) string {
	return leg(t, suite, "gating", system, commit, "3=passed", "5=passed")
}

func red(t *testing.T) report.Report {
	return report.Build(report.Request{Now: time.Date(2026, 1, 31, 12, 0, 0, 0, time.UTC), Bundles: []string{
		green(t, "linux", "c1"), leg(t, suite, "gating", "windows", "c1", "3=passed", "5=failed"), leg(t, suite, "wip", "linux", "c1", "7=passed"),
	}})
}

func TestTheViewOverSystems(t *testing.T) {
	r := red(t)
	testkit.Equal(t, fmt.Sprint(r.Promises),
		"[{P-1 map[linux:passed windows:failed]} {P-2 map[linux:passed windows:failed]} {P-3 map[linux:wip windows:wip]} {P-4 map[linux:manual windows:manual]}]")
	testkit.Equal(t, r.Scenarios[2].ByOS, map[string]string{"linux": "passed", "windows": "wip"})
	testkit.Equal(t, []any{len(r.Failures), r.Failures[0].OS, r.Failures[0].Step, r.Failures[0].Message}, []any{1, "windows", "step 2", "message 2"})
	testkit.Equal(t, []any{r.Slowest[0].DurationMS, r.Wip[0].Owner, *r.Wip[0].AgeDays}, []any{int64(2000), "cart", 30})
	testkit.Equal(t, []any{r.OK, len(r.Problems), r.Problems[0].Code}, []any{false, 1, evidence.NotPassed})
}

func TestWhatKeepsAReportFromPassing(t *testing.T) {
	linux, wip, changed := green(t, "linux", "c1"), leg(t, suite, "wip", "darwin", "c1", "7=failed"), green(t, "linux", "c1")
	testkit.Write(t, filepath.Join(changed, "gating", "added"), "")
	for want, request := range map[string]report.Request{
		"":                          {Bundles: []string{linux, wip, green(t, "darwin", "c1")}, Systems: []string{"linux,macOS"}},
		"MISSING_OS":                {Bundles: []string{linux}, Systems: []string{"linux", "windows"}},
		"MIXED_COMMITS":             {Bundles: []string{linux, green(t, "darwin", "c2")}},
		"MISSING_PASS":              {Bundles: []string{wip}},
		"MISSING_PASS MISSING_PASS": {Bundles: []string{linux, wip}, Passes: []string{"wip"}},
		"NOT_PASSED":                {Bundles: []string{leg(t, suite, "gating", "linux", "c1", "3=passed")}},
		"EXTRA_FILE NOT_PASSED":     {Bundles: []string{changed}},
	} {
		r := report.Build(request)
		var codes []string
		for _, p := range r.Problems {
			codes = append(codes, p.Code)
		}
		testkit.Equal(t, []any{strings.Join(codes, " "), r.OK}, []any{want, want == ""})
	}
}

func TestNothingOfAnIncompleteLegIsShownAsPassed(t *testing.T) {
	changed := leg(t, suite, "gating", "darwin", "c1", "3=passed", "5=failed")
	testkit.Write(t, filepath.Join(changed, "gating", "added"), "")
	r := report.Build(report.Request{
		Bundles:  []string{leg(t, suite, "gating", "linux", "c1", "3=passed"), changed},
		Baseline: []string{leg(t, suite, "gating", "darwin", "c0", "3=failed", "5=failed")},
	})
	testkit.Equal(t, r.Scenarios[0].ByOS, map[string]string{"linux": "incomplete", "darwin": "incomplete"})
	testkit.Equal(t, r.Scenarios[1].ByOS, map[string]string{"linux": "not run", "darwin": "failed"})
	testkit.Equal(t, []int{len(r.Failures), len(r.Changes)}, []int{1, 0})
}

func TestChangesSinceABaseline(t *testing.T) {
	before := leg(t, "Feature: A\nScenario: Breaks\nScenario: Mended\nScenario: Gone\nScenario: Parked\n", "gating", "linux", "c1", "2=passed", "3=failed", "4=passed", "5=passed")
	now := leg(t, "Feature: A\n\nScenario: Breaks\nScenario: Mended\n@wip\nScenario: Parked\n", "gating", "linux", "c2", "3=failed", "4=passed")
	r := report.Build(report.Request{Bundles: []string{now}, Baseline: []string{before}})
	testkit.Equal(t, fmt.Sprint(r.Changes),
		"[{newly fails {Breaks a.feature:3 linux}} {fixed {Mended a.feature:4 linux}} {vanished {Gone a.feature:4 linux}} {vanished {Parked a.feature:5 linux}}]")
	testkit.Contains(t, r.Text(), "Since the baseline", "newly fails", "nobody")
}

func TestUsersTextStaysText(t *testing.T) {
	r := red(t)
	testkit.Contains(t, r.Markdown(), "| \\<img src=x onerror=\"document.title='owned'\"\\> \\| \\`a\\` \\@team \\[x\\](y) |", "\n``````\nfailed: step 2\n")
	testkit.Contains(t, r.Text(), hostile, "| ::error::")
	testkit.Lacks(t, r.Text()+r.Markdown(), "\x1b")
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	r := red(t)
	for range 14 {
		r.Failures = append(r.Failures, r.Failures...)
	}
	text := r.Markdown()
	testkit.Equal(t, []any{len(text) < 1<<20, strings.Count(text, "\n``````\n") % 2}, []any{true, 0})
	testkit.Contains(t, text[len(text)-100:], "too long for a job summary")
}
