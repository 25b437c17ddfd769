package report_test

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/report"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/lock"
	"acceptance/acceptance-tools/internal/testkit"
)

// markup is a scenario's name that HTML and Markdown would act on.
const markup = "<img src=x onerror=\"document.title='owned'\"> | `a` @team [x](y)"

const shop = `Feature: Shop
@promise:P-1
Scenario: Buying
@promise:P-1 @promise:P-2
Scenario: ` + markup + `
@promise:P-3 @wip @wip-owner:cart @wip-since:2026-01-01
Scenario: Vouchers
@promise:P-4 @manual
Scenario: Smiling
`

// The lines of shop's scenarios.
const (
	buyingLine   = 3
	markupLine   = 5
	vouchersLine = 7
)

// statusByLine has the result of each scenario that ran.
type statusByLine map[int]results.Status

var (
	bothPass       = statusByLine{buyingLine: results.Passed, markupLine: results.Passed}
	markupFails    = statusByLine{buyingLine: results.Passed, markupLine: results.Failed}
	markupNeverRan = statusByLine{buyingLine: results.Passed}
)

// leg describes a bundle with one pass. By default that is gating, of shop, on the commit c1.
type leg struct {
	feature, pass, system, commit string
	ran                           statusByLine
	// subject has all of the leg's but its system and its commit.
	subject evidence.Subject
	// warning, unless nil, is what the pass says of its lock.
	warning *problem.Problem
}

// write makes the bundle, and returns its root.
func (l leg) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	root := filepath.Join(dir, "out")
	testkit.Write(t, filepath.Join(dir, "a.feature"), cmp.Or(l.feature, shop))
	p, err := pass.Resolve(&config.Config{}, l.pass, "")
	testkit.Must(t, err)
	plan, _, err := pass.Leg{Pass: p, Dir: dir}.Plan(features.Load([]string{dir}, cucumber.Profile{}).Scenarios)
	testkit.Must(t, err)
	if l.warning != nil {
		plan.Glue = &lock.Expected{Refusal: l.warning}
	}
	l.subject.OS, l.subject.Commit = l.system, cmp.Or(l.commit, "c1")
	setup := evidence.Setup{
		Kind:      evidence.Cucumber,
		Pass:      p,
		Subject:   l.subject,
		StartedAt: time.Now().UTC(),
	}
	testkit.Must(t, evidence.Announce(root, setup, plan, nil))

	var scenarios []string
	for _, line := range slices.Sorted(maps.Keys(l.ran)) {
		scenarios = append(scenarios, fmt.Sprintf("a.feature:%d=%s", line, l.ran[line]))
	}
	testkit.Must(t, testkit.WriteResults(filepath.Join(root, p.Name), scenarios...))
	_, err = evidence.Complete(root, p.Name, evidence.RunnerSuccess, nil)
	testkit.Must(t, err)
	return root
}

// withExtraFile adds a file to a finished bundle, so that it no longer verifies. It returns the bundle's root.
func withExtraFile(t *testing.T, root string) string {
	t.Helper()
	testkit.Write(t, filepath.Join(root, "gating", "added"), "")
	return root
}

// redReport is green on Linux, where the wip pass has run too, and has one failure on Windows.
func redReport(t *testing.T) report.Report {
	t.Helper()
	return report.Build(report.Request{
		Now: time.Date(2026, time.January, 31, 12, 0, 0, 0, time.UTC),
		Bundles: []string{
			leg{system: "linux", ran: bothPass}.write(t),
			leg{system: "windows", ran: markupFails}.write(t),
			leg{system: "linux", pass: "wip", ran: statusByLine{vouchersLine: results.Passed}}.write(t),
		},
	})
}

func codesOf(r report.Report) []string {
	var codes []string
	for _, p := range r.Problems {
		codes = append(codes, p.Code)
	}
	return codes
}

type byOS = map[string]report.State

func TestTheViewOverSystems(t *testing.T) {
	r := redReport(t)
	testkit.Equal(t, r.OK, false)
	testkit.Equal(t, codesOf(r), []string{evidence.NotPassed})
	promises := map[string]byOS{}
	for _, promise := range r.Promises {
		promises[promise.ID] = promise.ByOS
	}
	testkit.Equal(t, promises, map[string]byOS{
		"P-1": {"linux": "passed", "windows": "failed"},
		"P-2": {"linux": "passed", "windows": "failed"},
		"P-3": {"linux": "wip", "windows": "wip"},
		"P-4": {"linux": "manual", "windows": "manual"},
	})
	vouchers := r.Scenarios[2]
	testkit.Equal(t, vouchers.ByOS, byOS{"linux": "passed", "windows": "wip"})

	// testkit.WriteResults numbers the steps and messages, and lets the second scenario take two seconds.
	testkit.Equal(t, len(r.Failures), 1)
	testkit.Equal(t, r.Failures[0].OS, "windows")
	testkit.Equal(t, r.Failures[0].Step, "step 2")
	testkit.Equal(t, r.Failures[0].Message, "message 2")
	testkit.Equal(t, r.Slowest[0].DurationMS, 2000)

	testkit.Equal(t, r.Wip[0].Owner, "cart")
	testkit.Equal(t, *r.Wip[0].AgeDays, 30)
}

func TestWhatKeepsAReportFromPassing(t *testing.T) {
	linux := leg{system: "linux", ran: bothPass}.write(t)
	darwin := leg{system: "darwin", ran: bothPass}.write(t)
	darwinWip := leg{system: "darwin", pass: "wip", ran: statusByLine{vouchersLine: results.Failed}}.write(t)
	otherCommit := leg{system: "darwin", commit: "c2", ran: bothPass}.write(t)
	incomplete := leg{system: "linux", ran: markupNeverRan}.write(t)
	changed := withExtraFile(t, leg{system: "linux", ran: bothPass}.write(t))

	cases := map[string]struct {
		request report.Request
		want    []string
	}{
		"a red pass that does not gate": {
			request: report.Request{Bundles: []string{linux, darwinWip, darwin}, Systems: []string{"linux,macOS"}},
			want:    nil,
		},
		"a missing system": {
			request: report.Request{Bundles: []string{linux}, Systems: []string{"linux", "windows"}},
			want:    []string{"MISSING_OS"},
		},
		"two commits": {
			request: report.Request{Bundles: []string{linux, otherCommit}},
			want:    []string{"MIXED_COMMITS"},
		},
		"no gating pass": {
			request: report.Request{Bundles: []string{darwinWip}},
			want:    []string{"MISSING_PASS"},
		},
		"each system lacks the other's pass": {
			request: report.Request{Bundles: []string{linux, darwinWip}, Passes: []string{"wip"}},
			want:    []string{"MISSING_PASS", "MISSING_PASS"},
		},
		"an incomplete leg": {
			request: report.Request{Bundles: []string{incomplete}},
			want:    []string{"NOT_PASSED"},
		},
		"a bundle that does not verify": {
			request: report.Request{Bundles: []string{changed}},
			want:    []string{"EXTRA_FILE", "NOT_PASSED"},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			r := report.Build(c.request)
			testkit.Equal(t, codesOf(r), c.want)
			testkit.Equal(t, r.OK, len(c.want) == 0)
		})
	}
}

func TestNothingOfAnIncompleteLegIsShownAsPassed(t *testing.T) {
	incomplete := leg{system: "linux", ran: markupNeverRan}.write(t)
	changed := withExtraFile(t, leg{system: "darwin", ran: markupFails}.write(t))
	bothFail := statusByLine{buyingLine: results.Failed, markupLine: results.Failed}
	baseline := leg{system: "darwin", commit: "c0", ran: bothFail}.write(t)

	r := report.Build(report.Request{Bundles: []string{incomplete, changed}, Baseline: []string{baseline}})
	testkit.Equal(t, r.Scenarios[0].ByOS, byOS{"linux": "incomplete", "darwin": "incomplete"})
	testkit.Equal(t, r.Scenarios[1].ByOS, byOS{"linux": "not run", "darwin": "failed"})
	testkit.Equal(t, len(r.Failures), 1)
	testkit.Equal(t, len(r.Changes), 0) // Buying does not count as fixed.
}

func TestChangesSinceABaseline(t *testing.T) {
	before := leg{
		system:  "linux",
		feature: "Feature: A\nScenario: Breaks\nScenario: Mended\nScenario: Gone\nScenario: Parked\n",
		ran:     statusByLine{2: results.Passed, 3: results.Failed, 4: results.Passed, 5: results.Passed},
	}
	now := leg{
		system:  "linux",
		commit:  "c2",
		feature: "Feature: A\n\nScenario: Breaks\nScenario: Mended\n@wip\nScenario: Parked\n",
		ran:     statusByLine{3: results.Failed, 4: results.Passed},
	}
	r := report.Build(report.Request{Bundles: []string{now.write(t)}, Baseline: []string{before.write(t)}})
	testkit.Equal(t, r.Changes, []report.Change{
		{Kind: "newly fails", Where: report.Where{Name: "Breaks", Place: "a.feature:3", OS: "linux"}},
		{Kind: "fixed", Where: report.Where{Name: "Mended", Place: "a.feature:4", OS: "linux"}},
		{Kind: "vanished", Where: report.Where{Name: "Gone", Place: "a.feature:4", OS: "linux"}},
		{Kind: "vanished", Where: report.Where{Name: "Parked", Place: "a.feature:5", OS: "linux"}},
	})
	testkit.Contains(t, r.Text(), "Since the baseline", "newly fails", "nobody")
}

// longFence is the fence around the output of testkit.WriteResults, which holds three backticks itself.
const longFence = "\n``````\n"

func TestUsersTextStaysText(t *testing.T) {
	r := redReport(t)
	const escapedMarkup = "\\<img src=x onerror=\"document.title='owned'\"\\> \\| \\`a\\` \\@team \\[x\\](y)"
	testkit.Contains(t, r.Markdown(), "| "+escapedMarkup+" |", longFence+"failed: step 2\n")
	testkit.Contains(t, r.Text(), markup, "| ::error::")
	testkit.Lacks(t, r.Text()+r.Markdown(), "\x1b")
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	const jobSummaryBytes = 1 << 20
	r := redReport(t)
	r.Failures = slices.Repeat(r.Failures, 16_384)
	text := r.Markdown()
	if len(text) >= jobSummaryBytes {
		t.Errorf("it has %d bytes", len(text))
	}
	if strings.Count(text, longFence)%2 != 0 {
		t.Error("a code fence is left open")
	}
	ending := text[len(text)-100:]
	testkit.Contains(t, ending, "too long for a job summary")
}

func TestAFailureNamesEachCommandOnce(t *testing.T) {
	var failure report.Failure
	failure.Commands = []results.Command{{Line: "shop", Output: "$ shop\nexited 1"}, {Line: "log", Output: "a team's own"}}
	testkit.Contains(t, failure.Body(), "\n\n$ shop\nexited 1\n\n$ log\na team's own")
}
