package report

import (
	"cmp"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// readLegs verifies the bundles. It returns their legs, sorted by system, pass and shard, and their problems. Neither
// list is nil.
func readLegs(bundles []string) ([]Leg, []problem.Problem) {
	legs := []Leg{}
	problems := []problem.Problem{}
	for _, location := range bundles {
		verified := evidence.Verify(location, evidence.Expectations{}, results.WithSteps)
		problems = append(problems, verified.ProblemsIn(location)...)
		legs = append(legs, legsOf(verified, location)...)
	}
	sortLegs(legs)
	return legs, problems
}

func legsOf(verified evidence.Verification, location string) []Leg {
	var legs []Leg
	for _, judged := range verified.Passes {
		if !verified.OK { // Nothing in a rejected bundle may be shown as passed.
			judged.Outcome = evidence.Incomplete
		}
		legs = append(legs, newLeg(files.Display(location), judged))
	}
	return legs
}

func sortLegs(legs []Leg) {
	slices.SortStableFunc(legs, func(a, b Leg) int {
		return cmp.Or(cmp.Compare(a.OS, b.OS), cmp.Compare(a.judged.Title(), b.judged.Title()),
			cmp.Compare(a.Shard.Index, b.Shard.Index))
	})
}

func newLeg(bundle string, judged evidence.Judged) Leg {
	return Leg{
		Bundle:     bundle,
		OS:         judged.OS,
		Pass:       judged.Name,
		Gates:      judged.Gates,
		Shard:      judged.Shard,
		Outcome:    judged.Outcome,
		Scenarios:  judged.Scenarios,
		Commit:     judged.Commit,
		Dirty:      judged.Dirty,
		CLIVersion: judged.CLIVersion,
		RunURL:     judged.RunURL,
		CLISHA256:  judged.CLISHA256,
		CLIDigest:  judged.CLIDigest,
		Warnings:   judged.Warnings,
		Agents:     judged.Agents,
		LeftOut:    judged.Plan.LeftOut,
		judged:     judged,
	}
}

// title names the leg's pass and shard for people, as in "gating 2/4".
func (l Leg) title() string {
	if l.Shard.IsWhole() {
		return l.judged.Title()
	}
	return l.judged.Title() + " " + l.Shard.String()
}

// startOf returns when the first of the legs began, or the zero time if there is none.
func startOf(legs []Leg) time.Time {
	var first time.Time
	for _, leg := range legs {
		if first.IsZero() || leg.judged.StartedAt.Before(first) {
			first = leg.judged.StartedAt
		}
	}
	return first
}

// systemsOf returns each system that has a leg, once. The legs must be sorted.
func systemsOf(legs []Leg) []string {
	systems := make([]string, len(legs))
	for i, leg := range legs {
		systems[i] = leg.OS
	}
	return slices.Compact(systems)
}
