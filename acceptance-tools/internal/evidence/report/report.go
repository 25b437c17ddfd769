// Package report makes one view of any number of legs and shards. It trusts no bundle: each is verified first.
package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// A scenario's states on one system, beside Cucumber's statuses.
const (
	passed = string(results.Passed)
	failed = string(results.Failed)
	// unproven is a passing scenario of a leg that is not whole.
	unproven = evidence.Incomplete
	notRun   = "not run"
	leftOut  = "left out"
	wip      = "wip"
	manual   = "manual"
)

const slowestListed = 10

// Request says what to report on.
type Request struct {
	// Bundles and Baseline are folders or zip archives.
	Bundles, Baseline []string
	// Systems must each have a leg, and Passes must each have run on every system. By default that is gating,
	// unless all legs are sweeps.
	Systems, Passes []string
	Now             time.Time
}

// Report is the model of which every format is a view.
type Report struct {
	SchemaVersion int `json:"schema_version"`
	// OK is true when there is no problem.
	OK       bool              `json:"ok"`
	Problems []problem.Problem `json:"problems"`
	// Systems are the operating systems, which key every by_os.
	Systems   []string   `json:"systems"`
	Legs      []Leg      `json:"legs"`
	Scenarios []*Row     `json:"scenarios"`
	Promises  []Promise  `json:"promises"`
	Failures  []Failure  `json:"failures"`
	Slowest   []Timing   `json:"slowest"`
	Wip       []WipEntry `json:"wip"`
	// Changes is there with a baseline.
	Changes []Change `json:"changes,omitzero"`

	// partial are the systems on which scenarios that gate may be missing from the rows.
	partial map[string]bool
}

// Leg is one pass in one bundle.
type Leg struct {
	Bundle     string         `json:"bundle"`
	OS         string         `json:"os"`
	Pass       string         `json:"pass"`
	Gates      bool           `json:"gates"`
	Shard      pass.Shard     `json:"shard,omitzero"`
	Outcome    string         `json:"outcome"`
	Scenarios  results.Counts `json:"scenarios"`
	Commit     string         `json:"commit_sha"`
	Dirty      bool           `json:"dirty"`
	CLIVersion string         `json:"cli_version"`
	RunURL     string         `json:"run_url,omitempty"`

	judged evidence.Judged
}

// Row is a scenario or a standing check.
type Row struct {
	pass.Planned
	// ByOS has its status, or else "not run", "left out", "wip" or "manual". The worst result of any leg counts, and
	// a pass in an incomplete leg is "incomplete".
	ByOS map[string]string `json:"by_os"`
}

// Promise is what the scenarios with one promise id add up to.
type Promise struct {
	ID string `json:"id"`
	// ByOS has "failed", "not run", "incomplete", "left out", "wip", "manual" or "passed": the first that any of them is.
	ByOS map[string]string `json:"by_os"`
}

// Where names a scenario on one system.
type Where struct {
	Name  string `json:"name"`
	Place string `json:"place"`
	OS    string `json:"os"`
}

// Failure is a scenario that did not pass.
type Failure struct {
	Where
	Pass   string `json:"pass"`
	Gates  bool   `json:"gates"`
	Status string `json:"status"`
	results.Failure
}

// Timing is how long a scenario took.
type Timing struct {
	Where
	DurationMS int64 `json:"duration_ms"`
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

// Build reads and judges the bundles.
func Build(request Request) Report {
	r := gather(request.Bundles)
	r.judge(request)
	r.Promises, r.Wip = r.promises(), wipEntries(r.Scenarios, request.Now)
	if len(request.Baseline) > 0 {
		baseline := gather(request.Baseline)
		for _, p := range baseline.Problems {
			r.Problems = append(r.Problems, p.At("baseline "+p.Place))
		}
		r.Changes = changes(baseline, r)
	}
	r.OK = len(r.Problems) == 0
	return r
}

func gather(bundles []string) Report {
	r := Report{SchemaVersion: jsondoc.Version, Problems: []problem.Problem{}, Systems: []string{}, Legs: []Leg{}, Failures: []Failure{}, Slowest: []Timing{}, partial: map[string]bool{}}
	for _, location := range bundles {
		r.addBundle(location)
	}
	slices.SortStableFunc(r.Legs, func(a, b Leg) int {
		return cmp.Or(cmp.Compare(a.OS, b.OS), cmp.Compare(a.Pass, b.Pass), cmp.Compare(a.Shard.Index, b.Shard.Index))
	})
	rows := table{}
	for _, leg := range r.Legs {
		r.Systems = slices.Compact(append(r.Systems, leg.OS))
		r.addLeg(leg, rows)
	}
	r.Scenarios = slices.AppendSeq([]*Row{}, maps.Values(rows))
	slices.SortFunc(r.Scenarios, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.ID, b.ID))
	})
	slices.SortStableFunc(r.Failures, func(a, b Failure) int { return rank(b.Gates) - rank(a.Gates) })
	slices.SortStableFunc(r.Slowest, func(a, b Timing) int { return cmp.Compare(b.DurationMS, a.DurationMS) })
	r.Slowest = r.Slowest[:min(len(r.Slowest), slowestListed)]
	return r
}

func rank(first bool) int {
	if first {
		return 1
	}
	return 0
}

func (r *Report) addLeg(leg Leg, rows table) {
	plan := leg.judged.Plan
	for _, s := range plan.Deferred {
		rows.set(s, leg.OS, map[bool]string{true: manual, false: wip}[s.Manual])
	}
	for _, s := range plan.LeftOut {
		rows.set(s, leg.OS, leftOut)
	}
	for i, c := range leg.judged.Cases {
		s := plan.Scenarios[i]
		where := Where{s.Name, s.Place(), leg.OS}
		if c.Status == results.Passed && leg.Outcome == evidence.Incomplete {
			rows.set(s, leg.OS, unproven)
		} else {
			rows.set(s, leg.OS, cmp.Or(string(c.Status), notRun))
		}
		if c.Failure != nil {
			r.Failures = append(r.Failures, Failure{where, leg.Pass, leg.Gates, string(c.Status), *c.Failure})
		}
		if c.Status != "" {
			r.Slowest = append(r.Slowest, Timing{where, c.Duration.Milliseconds()})
		}
	}
}
