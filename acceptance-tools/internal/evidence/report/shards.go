package report

import (
	"slices"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence/pass"
)

// groupBySystemAndPass splits sorted legs into groups, each with the shards of one pass on one system.
func groupBySystemAndPass(legs []Leg) [][]Leg {
	var groups [][]Leg
	start := 0
	for i, leg := range legs {
		next := i + 1
		endsGroup := next == len(legs) || legs[next].OS != leg.OS || legs[next].judged.Title() != leg.judged.Title()
		if endsGroup {
			groups = append(groups, legs[start:next])
			start = next
		}
	}
	return groups
}

// shardProblems returns why the legs of one pass on one system do not add up to the whole pass: they ran different plans,
// or some shards are missing.
func shardProblems(legs []Leg) (different []problem.Problem, missing []Gap) {
	var planned []Leg
	for _, leg := range legs {
		if leg.judged.HasPlan() {
			planned = append(planned, leg)
		}
	}
	if len(planned) == 0 {
		return nil, nil
	}
	first := planned[0]
	for _, leg := range planned[1:] {
		if leg.judged.PlanDigest != first.judged.PlanDigest || leg.Shard.Count != first.Shard.Count {
			different = append(different, differentPlans(leg, first))
		}
	}
	// A leg that stopped before its plan may not know its shard, so it may be the very one that seems to be missing.
	// A pass that does not gate gets the benefit of that doubt.
	if someStopped := len(planned) < len(legs); someStopped && !first.Gates {
		return different, nil
	}
	return different, missingShards(planned)
}

// differentPlans returns the problem of two shards that are not parts of one split of one suite.
func differentPlans(leg, first Leg) problem.Problem {
	different := problem.New(DifferentPlans,
		"on %s, %s here and %s in %s ran different suites, or split the suite differently",
		leg.OS, leg.title(), first.title(), first.Bundle)
	return different.At(leg.Bundle).
		WithHint("give every shard the same scenarios, the same shard count and the same durations")
}

// missingShards returns each shard that none of the legs ran. The first leg says how many there are.
func missingShards(legs []Leg) []Gap {
	first := legs[0]
	if first.Shard.IsWhole() {
		return nil
	}
	if !first.Shard.Valid() { // Verification has rejected its bundle, and its count could be huge.
		return nil
	}
	unseen := first.judged.Plan.Runnable
	for _, leg := range legs {
		unseen -= len(leg.judged.Plan.Scenarios)
	}
	var missing []Gap
	for index := 1; index <= first.Shard.Count; index++ {
		if !slices.ContainsFunc(legs, func(leg Leg) bool { return leg.Shard.Index == index }) {
			shard := pass.Shard{Index: index, Count: first.Shard.Count}
			missing = append(missing, Gap{OS: first.OS, Pass: first.Pass, Shard: shard.String(), Unseen: max(unseen, 0)})
		}
	}
	return missing
}
