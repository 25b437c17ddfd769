package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

const (
	slowestListed = 10
	day           = 24 * time.Hour
)

// rowsOf returns a row for each scenario that any leg knows of, sorted by file and line. It is never nil.
func rowsOf(legs []Leg) []*Row {
	byID := rowsByID{}
	for i, leg := range legs {
		plan := leg.judged.Plan
		for _, scenario := range plan.Deferred {
			byID.add(scenario, leg.OS, deferredState(scenario))
		}
		for _, scenario := range plan.InNoPass { // For a @manual one, the state from Deferred prevails.
			byID.add(scenario, leg.OS, Unselected)
		}
		for _, scenario := range plan.LeftOut {
			byID.add(scenario, leg.OS, leg.leftOutState())
		}
		for position, c := range leg.judged.Cases {
			byID.add(plan.Scenarios[position], leg.OS, leg.stateOf(c)).consider(run{leg: &legs[i], Case: c})
		}
	}
	rows := slices.AppendSeq([]*Row{}, maps.Values(byID))
	slices.SortFunc(rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.ID, b.ID))
	})
	return rows
}

func deferredState(scenario pass.Planned) State {
	switch {
	case scenario.Manual:
		return Manual
	case scenario.Wip:
		return Wip
	default:
		return Deferred
	}
}

// rowsInNoPass returns the scenarios that no pass runs on some system.
func rowsInNoPass(rows []*Row) []*Row {
	var found []*Row
	for _, row := range rows {
		if row.Manual || slices.Contains(slices.Collect(maps.Values(row.ByOS)), Unselected) {
			found = append(found, row)
		}
	}
	return found
}

type rowsByID map[string]*Row

// add merges what one leg says of a scenario into the scenario's row, and returns that.
func (rows rowsByID) add(scenario pass.Planned, system string, state State) *Row {
	row := rows[scenario.ID]
	if row == nil {
		row = &Row{Planned: scenario, ByOS: map[string]State{}, runs: map[string]run{}, failedAGateBefore: map[string]bool{}}
		rows[scenario.ID] = row
	}
	if row.Reason == "" {
		row.Reason = scenario.Reason
	}
	if row.Key == "" { // In an early release's bundle, only a leg that ran it knows these.
		row.Key, row.Example = scenario.Key, scenario.Example
	}
	row.ByOS[system] = mergeLegs(row.ByOS[system], state)
	return row
}

// run is a scenario's case in one leg.
type run struct {
	leg *Leg
	results.Case
}

// consider makes a run the one that is shown on its system, if it says more than the one so far.
func (row *Row) consider(candidate run) {
	system := candidate.leg.OS
	if shown, hasOne := row.runs[system]; !hasOne || candidate.outweighs(shown) {
		row.runs[system] = candidate
	}
}

// outweighs prefers what did not pass, and of two such runs the one that gates.
func (r run) outweighs(other run) bool {
	state, otherState := r.leg.stateOf(r.Case), other.leg.stateOf(other.Case)
	if state.isFailure() && otherState.isFailure() || state == otherState {
		return r.leg.Gates && !other.leg.Gates
	}
	return mergeLegs(otherState, state) == state
}

// stateOf returns the state of one of the leg's cases.
func (l Leg) stateOf(c results.Case) State {
	switch {
	case !c.Ran():
		return NotRun
	case c.Status == results.Passed && l.Outcome == evidence.Incomplete:
		return Incomplete
	default:
		return State(c.Status)
	}
}

func whereOf(scenario pass.Planned, system string) Where {
	return Where{Name: scenario.Name, Example: scenario.Example, Place: scenario.Place(), OS: system}
}

// failuresOf returns every failure, those of the legs that gate first. It is never nil.
func failuresOf(legs []Leg) []Failure {
	gating := []Failure{}
	var others []Failure
	for _, leg := range legs {
		for position, c := range leg.judged.Cases {
			if c.Failure == nil {
				continue
			}
			failure := Failure{
				Where:   whereOf(leg.judged.Plan.Scenarios[position], leg.OS),
				Pass:    leg.Pass,
				Gates:   leg.Gates,
				Status:  c.Status,
				Failure: *c.Failure,

				scenario:   leg.judged.Plan.Scenarios[position],
				kind:       leg.judged.Kind,
				transcript: c.Transcript,
			}
			if leg.Gates {
				gating = append(gating, failure)
			} else {
				others = append(others, failure)
			}
		}
	}
	return append(gating, others...)
}

// slowestOf returns the few scenarios that took longest, the slowest first. It is never nil.
func slowestOf(legs []Leg) []Timing {
	timings := []Timing{}
	for _, leg := range legs {
		for position, c := range leg.judged.Cases {
			if c.Ran() {
				scenario := leg.judged.Plan.Scenarios[position]
				timings = append(timings, Timing{Where: whereOf(scenario, leg.OS), DurationMS: c.Duration.Milliseconds(), scenario: scenario})
			}
		}
	}
	slices.SortStableFunc(timings, func(a, b Timing) int { return cmp.Compare(b.DurationMS, a.DurationMS) })
	return timings[:min(len(timings), slowestListed)]
}

// wipEntriesOf returns the @wip scenarios by owner, and each owner's oldest first. It is never nil.
func wipEntriesOf(rows []*Row, now time.Time) []WipEntry {
	entries := []WipEntry{}
	for _, row := range rows {
		if !row.Wip {
			continue
		}
		entry := WipEntry{Owner: row.WipOwner, Since: row.WipSince, Name: row.Name, Place: row.Place()}
		if since, err := time.Parse(time.DateOnly, row.WipSince); err == nil {
			ageDays := int(now.Sub(since) / day)
			entry.AgeDays = &ageDays
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b WipEntry) int {
		return cmp.Or(cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Since, b.Since))
	})
	return entries
}
