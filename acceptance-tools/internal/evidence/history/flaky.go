package history

import (
	"slices"

	"acceptance/acceptance-tools/internal/evidence"
)

// Flakiness is why a scenario counts as flaky, or "" if it does not.
type Flakiness string

// The reasons, each of which looks at the recent nights of one system.
const (
	// SameSubject is a scenario that has both passed and failed on one commit and CLI.
	SameSubject Flakiness = "same commit"
	// Flipping is one that keeps changing between passing and failing.
	Flipping Flakiness = "flipping"
)

// A scenario that breaks, is mended and breaks again has changed three times, and is not yet taken for flaky.
const (
	resultsCompared = 14
	leastFlips      = 4
)

func flakinessOf(recent []Result, disagreed bool) Flakiness {
	if disagreed {
		return SameSubject
	}
	decisive := slices.DeleteFunc(slices.Clone(recent), func(r Result) bool { return !r.isDecisive() })
	stretches := slices.Compact(last(resultsCompared, decisive))
	if flips := len(stretches) - 1; flips >= leastFlips {
		return Flipping
	}
	return ""
}

// subject is all that two legs must share, if a difference in their results is to be the scenario's own.
type subject struct {
	commit, cli string
	standIns    bool
}

// disagreements marks, by number, the scenarios that have both passed and failed on one subject.
func disagreements(nights []night, scenarios int) []bool {
	disagreed := make([]bool, scenarios)
	seen := map[subject][]Result{}
	for _, l := range slices.Concat(nights...) {
		if l.Dirty || l.Commit == evidence.Unknown { // Nobody knows what such a leg tested.
			continue
		}
		tested := subject{commit: l.Commit, cli: l.CLI, standIns: l.StandIns}
		if seen[tested] == nil {
			seen[tested] = make([]Result, scenarios)
		}
		earlier := seen[tested]
		for _, e := range l.entries {
			if !e.result.isDecisive() {
				continue
			}
			if earlier[e.scenario] != Absent && earlier[e.scenario] != e.result {
				disagreed[e.scenario] = true
			}
			earlier[e.scenario] = e.result
		}
	}
	return disagreed
}
