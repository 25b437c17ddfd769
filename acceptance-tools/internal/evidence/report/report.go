// Package report makes one view of any number of bundles. It trusts none of them: each is verified first.
//
// A leg is one pass, or one shard of it, in one bundle. A system is an operating system. A promise is an id that
// scenarios carry in a @promise tag. The baseline is a set of earlier bundles to compare with.
//
// Build makes a Report, which is printed as JSON. Text, Markdown and HTML are views of it.
package report

import (
	"fmt"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/history"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/evidence/trial"
)

// Request says what to report on.
type Request struct {
	// Bundles and Baseline are folders or zip archives.
	Bundles, Baseline []string
	// History may be nil. Build adds the bundles' legs to it.
	History *history.History
	// Systems must each have a leg. An item may list several, separated by commas.
	Systems []string
	// Passes must each have run on every system. By default that is gating, unless all legs are sweeps. A pass of
	// scenarios that gates on any system is always required on all.
	Passes []string
	// Now is the time at which the ages of @wip scenarios are taken.
	Now time.Time
}

// Report is the model of which every format is a view.
type Report struct {
	SchemaVersion int `json:"schema_version"`
	// OK is true when there is no problem.
	OK       bool              `json:"ok"`
	Problems []problem.Problem `json:"problems"`
	// Warnings are about differences between legs, and fail nothing. Each leg has its own too.
	Warnings []problem.Problem `json:"warnings,omitempty"`
	// StandIns says that a leg had stand-ins, so that the report says nothing of those real programs there.
	StandIns bool `json:"stand_ins,omitempty"`
	// StartedAt is when the first leg began.
	StartedAt time.Time `json:"started_at,omitzero"`
	Summary   Summary   `json:"summary"`
	// Missing are the systems, passes and shards that the report needs, and no bundle has.
	Missing []Gap `json:"missing,omitempty"`
	// Systems are the operating systems, which key every by_os.
	Systems   []string   `json:"systems"`
	Legs      []Leg      `json:"legs"`
	Scenarios []*Row     `json:"scenarios"`
	Promises  []Promise  `json:"promises"`
	Failures  []Failure  `json:"failures"`
	Slowest   []Timing   `json:"slowest"`
	Wip       []WipEntry `json:"wip"`
	// InNoPass counts the scenarios that no pass runs: those that are "manual" or "unselected".
	InNoPass int `json:"in_no_pass,omitempty"`
	// Baseline and Changes are absent without a baseline. A history that has an earlier night is one.
	Baseline *Baseline `json:"baseline,omitempty"`
	Changes  []Change  `json:"changes,omitzero"`
	// Nights has the last 30 of each system, up to this report's own. It is absent without a history, and so is Flaky.
	Nights map[string][]history.Night `json:"nights,omitzero"`
	Flaky  []Flaky                    `json:"flaky,omitzero"`

	// RerunWith replaces "gradle acceptanceRun" in the lines that run a scenario again.
	RerunWith []string `json:"-"`

	// hasGaps has the systems on which scenarios that gate may be missing from the report.
	hasGaps           map[string]bool
	isOwnRun, isTrial bool
	// tallies has those of a trial that was repeated, by id.
	tallies map[string]trial.Tally
}

// Leg is one pass, or one shard of it, in one bundle.
type Leg struct {
	Bundle     string           `json:"bundle"`
	OS         string           `json:"os"`
	Pass       string           `json:"pass"`
	Gates      bool             `json:"gates"`
	Shard      pass.Shard       `json:"shard,omitzero"`
	Outcome    evidence.Outcome `json:"outcome"`
	Scenarios  results.Counts   `json:"scenarios"`
	Commit     string           `json:"commit_sha"`
	Dirty      bool             `json:"dirty"`
	CLIVersion string           `json:"cli_version"`
	RunURL     string           `json:"run_url,omitempty"`
	// CLISHA256 is the checksum of the CLI's wheel, and CLIDigest that of the CLI's content.
	CLISHA256 string `json:"cli_sha256,omitempty"`
	CLIDigest string `json:"cli_digest,omitempty"`
	// Warnings are those of the leg's evidence.
	Warnings []problem.Problem `json:"warnings,omitempty"`
	// Agents is absent if the leg has neither asked for one nor started one.
	Agents *evidence.Agents `json:"agents,omitempty"`
	// LeftOut are the scenarios that could not run there, or the agents that were not tried, each with the reason.
	LeftOut []pass.Planned `json:"left_out,omitempty"`

	judged evidence.Judged
}

// Row is a scenario or a standing check.
type Row struct {
	pass.Planned
	// ByOS has its status on each system, or else "not run", "left out", "wip", "manual", "deferred" (to a declared
	// pass that has no leg), "unselected" (by the tags of every pass) or "not tried" (an agent's smoke test). A failure in
	// any leg counts over a success, and a success in an incomplete leg is "incomplete".
	ByOS map[string]State `json:"by_os"`
	// Baseline has its state in the baseline, on each system on which that knows of it.
	Baseline map[string]State `json:"baseline,omitempty"`
	// History has its track on each system on which a night knows of it.
	History map[string]Track `json:"history,omitempty"`

	// runs has, for each system on which a leg planned it, the case that is shown.
	runs map[string]run
	// failedAGateBefore has the systems on which the baseline failed it in a pass that gates.
	failedAGateBefore map[string]bool
}

// Promise is what the scenarios with one promise id add up to.
type Promise struct {
	ID string `json:"id"`
	// ByOS has the worst state of those scenarios on each system. From worst to best, that is "failed", "not run",
	// "incomplete", "left out", "unselected", "deferred", "wip", "manual" or "passed". A @wip or @manual scenario counts
	// as that, whatever its result. On a system where scenarios that gate may be missing from the report, "passed"
	// becomes "incomplete".
	ByOS map[string]State `json:"by_os"`

	rows []*Row
}

// Where names a scenario on one system.
type Where struct {
	Name string `json:"name"`
	// Example has the values of an Examples row.
	Example string `json:"example,omitempty"`
	Place   string `json:"place"`
	OS      string `json:"os"`
}

func (w Where) title() string {
	return pass.Planned{Name: w.Name, Example: w.Example}.Title()
}

// Failure is a scenario that did not pass.
type Failure struct {
	Where
	Pass   string         `json:"pass"`
	Gates  bool           `json:"gates"`
	Status results.Status `json:"status"`
	results.Failure

	scenario   pass.Planned
	kind       evidence.Kind
	transcript *results.Transcript
}

// Timing is how long a scenario took.
type Timing struct {
	Where
	DurationMS int64 `json:"duration_ms"`

	scenario pass.Planned
}

func (t Timing) showDuration() string {
	duration := time.Duration(t.DurationMS) * time.Millisecond
	if duration < time.Second {
		return fmt.Sprintf("%d ms", t.DurationMS)
	}
	return fmt.Sprintf("%.1f s", duration.Seconds())
}

// WipEntry is a @wip scenario.
type WipEntry struct {
	Owner string `json:"owner"`
	Since string `json:"since"`
	// AgeDays is absent without a valid date.
	AgeDays *int   `json:"age_days,omitempty"`
	Name    string `json:"name"`
	Place   string `json:"place"`
}

// Build reads and judges the bundles. A bundle that cannot be read is one of the report's problems.
func Build(request Request) Report {
	legs, bundleProblems := readLegs(request.Bundles)
	r := assemble(legs, bundleProblems, judge(legs, request), request.Now)
	if len(request.Baseline) > 0 {
		baselineLegs, baselineProblems := readLegs(request.Baseline)
		for _, p := range baselineProblems {
			r.Problems = append(r.Problems, p.At("baseline "+p.Place))
		}
		r.compareWithBundles(baselineLegs)
	}
	if request.History != nil {
		r.addHistory(request.History)
	}
	return r.finished()
}

// assemble returns a report that has all but its comparisons, and is not yet finished.
func assemble(legs []Leg, bundleProblems []problem.Problem, judged judgement, now time.Time) Report {
	systems := systemsOf(legs)
	rows := rowsOf(legs)
	return Report{
		SchemaVersion: jsondoc.Version,
		Problems:      append(bundleProblems, judged.problems...),
		Warnings:      judged.warnings,
		StandIns:      slices.ContainsFunc(legs, Leg.hadStandIns),
		StartedAt:     startOf(legs),
		Missing:       judged.gaps,
		Systems:       systems,
		Legs:          legs,
		Scenarios:     rows,
		Promises:      promisesOf(rows, systems, judged.hasGaps),
		Failures:      failuresOf(legs),
		Slowest:       slowestOf(legs),
		Wip:           wipEntriesOf(rows, now),
		InNoPass:      len(rowsInNoPass(rows)),
		hasGaps:       judged.hasGaps,
	}
}

func (r Report) finished() Report {
	r.OK = len(r.Problems) == 0
	r.Summary = r.summarise()
	return r
}
