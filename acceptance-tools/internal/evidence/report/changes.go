package report

import (
	"maps"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
)

// ChangeKind is a way in which a scenario differs from the baseline.
type ChangeKind string

// The kinds of change, in the order in which a report lists them.
const (
	NewlyFails ChangeKind = "newly fails"
	Fixed      ChangeKind = "fixed"
	Vanished   ChangeKind = "vanished"
)

// Change is how a scenario differs from the baseline on one system.
type Change struct {
	// Kind is "vanished" also for a scenario that is still there, but ran in the baseline and does not now.
	Kind ChangeKind `json:"kind" jsonschema:"enum=newly fails,enum=fixed,enum=vanished"`
	Where
	// Draft says that the scenario is @wip, or in another pass that does not gate.
	Draft bool `json:"draft,omitempty"`
	// NeverRan says of a new failure that the baseline has no result for it, so it need not be a regression.
	NeverRan bool `json:"never_ran,omitempty"`
}

// Baseline says what the legs were compared with.
type Baseline struct {
	// From is "history" if each scenario was compared with its last earlier result there. The rest is then about the last night.
	From      string    `json:"from" jsonschema:"enum=bundles,enum=history"`
	StartedAt time.Time `json:"started_at,omitzero"`
	Commit    string    `json:"commit_sha"`
}

const (
	fromBundles = "bundles"
	fromHistory = "history"
)

// compareWithBundles notes in each row what the baseline's legs say of it, and lists the changes.
func (r *Report) compareWithBundles(legs []Leg) {
	r.Baseline = &Baseline{From: fromBundles, StartedAt: startOf(legs)}
	if len(legs) > 0 {
		r.Baseline.Commit = legs[0].Commit
	}
	for _, shards := range groupBySystemAndPass(legs) {
		_, missing := shardProblems(shards)
		for _, gap := range missing {
			r.Warnings = append(r.Warnings, problem.New(MissingShard, "the baseline lacks %s", gap.describe()).
				WithHint("give --baseline once for each of its bundles"))
		}
	}
	baseline := rowsOf(legs)
	successors := successorsOf(baseline, r.Scenarios)
	for earlier, row := range successors {
		row.Baseline = earlier.ByOS
		for system := range earlier.runs {
			row.failedAGateBefore[system] = earlier.failsAGate(system)
		}
	}
	r.listChanges()
	for _, earlier := range baseline {
		for _, system := range r.Systems {
			now := absent
			if row := successors[earlier]; row != nil {
				now = row.ByOS[system]
			}
			if hasVanished(earlier.ByOS[system], now) {
				r.Changes = append(r.Changes, earlier.change(Vanished, system))
			}
		}
	}
}

// successorsOf returns the current row of each of the baseline's that has one. One without a key is known by its id.
func successorsOf(baseline, current []*Row) map[*Row]*Row {
	byIdentity, byID := map[string]*Row{}, map[string]*Row{}
	for _, row := range current {
		byIdentity[row.Identity()], byID[row.ID] = row, row
	}
	successors := map[*Row]*Row{}
	for _, earlier := range baseline {
		if row := byIdentity[earlier.Identity()]; row != nil {
			successors[earlier] = row
			delete(byID, row.ID)
		}
	}
	for _, earlier := range baseline {
		if row := byID[earlier.ID]; row != nil && successors[earlier] == nil && (earlier.mayLackItsKey() || row.mayLackItsKey()) {
			successors[earlier] = row
		}
	}
	return successors
}

// mayLackItsKey reports whether this could be an Examples row that an early release has planned, but not run.
func (row *Row) mayLackItsKey() bool {
	return row.Key == "" && !row.hasRun()
}

// listChanges lists what newly fails or is fixed, once the rows have their Baseline.
func (r *Report) listChanges() {
	r.Changes = []Change{}
	for _, kind := range []ChangeKind{NewlyFails, Fixed} {
		for _, row := range r.Scenarios {
			for _, system := range r.Systems {
				if row.changeOn(system) == kind {
					r.Changes = append(r.Changes, row.change(kind, system))
				}
			}
		}
	}
}

// changeOn returns NewlyFails, Fixed or "". It means nothing without a baseline. A failing draft newly fails once it gates,
// and a flaky scenario is not fixed by passing.
func (row *Row) changeOn(system string) ChangeKind {
	before, now := row.Baseline[system], row.ByOS[system]
	switch {
	case !before.isFailure() && now.isFailure(), row.failsAGate(system) && !row.failedAGateBefore[system]:
		return NewlyFails
	case before.isFailure() && now == Passed && row.History[system].flaky == "":
		return Fixed
	default:
		return ""
	}
}

func (row *Row) failsAGate(system string) bool {
	return row.ByOS[system].isFailure() && row.runs[system].leg.Gates
}

func (row *Row) change(kind ChangeKind, system string) Change {
	change := Change{Kind: kind, Where: whereOf(row.Planned, system), Draft: row.Wip}
	if shown, isPlanned := row.runs[system]; isPlanned {
		change.Draft = !shown.leg.Gates
	}
	change.NeverRan = kind == NewlyFails && !row.Baseline[system].ran()
	return change
}

func (row *Row) ranInBaseline() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(row.Baseline)), State.ran)
}

// baselineNeverRan reports whether the scenario has run, and there is a baseline in which it has not.
func (r Report) baselineNeverRan(row *Row) bool {
	return r.Baseline != nil && row.hasRun() && !row.ranInBaseline()
}

func hasVanished(before, now State) bool {
	removed := before != absent && now == absent
	noLongerRuns := before.ran() && !now.ran()
	return removed || noLongerRuns
}
