package pass

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
)

// Leg says which part of a pass to plan.
type Leg struct {
	Pass  Pass
	Shard Shard
	// Declared are the configuration's passes, which say what becomes of the scenarios that Pass does not select.
	Declared config.Passes
	// Dir is the folder to which the plan's paths are relative.
	Dir string
	// Durations are those of an earlier run, by Planned.Identity.
	Durations map[string]time.Duration
	// Only, if set, has the scenarios that the plan may know of. The suite's others only count for their ids.
	Only map[*features.Scenario]bool
	// WhyNotRunnable, if set, returns why this machine cannot run a scenario, or "" if it can.
	WhyNotRunnable func(*features.Scenario) string
}

// Plan returns the leg's plan, and the scenarios of the suite that the plan runs. Scenarios are assigned to shards
// before any is left out, so that the shards agree even if their machines have different tools.
func (l Leg) Plan(suite []*features.Scenario) (Plan, []*features.Scenario, error) {
	filter, err := features.ParseFilter(l.Pass.Tags)
	if err != nil {
		return Plan{}, nil, err
	}
	plan := Plan{Scenarios: []Planned{}, LeftOut: []Planned{}, Deferred: []Planned{}}
	passes := runnablePasses(l.Declared)
	var selected []candidate
	for i, planned := range Describe(l.Dir, suite) {
		if l.Only != nil && !l.Only[suite[i]] {
			continue
		}
		if filter.Matches(suite[i]) {
			selected = append(selected, candidate{scenario: suite[i], planned: planned})
		} else {
			plan.noteUnselected(suite[i], planned, passes)
		}
	}

	ownShard := l.Shard
	if ownShard.IsWhole() {
		ownShard = Shard{Index: 1, Count: 1}
	}
	l.assignShards(selected, ownShard.Count)
	plan.Digest = digestOf(selected)

	var toRun []*features.Scenario
	for _, c := range selected {
		if l.WhyNotRunnable != nil {
			c.planned.Reason = l.WhyNotRunnable(c.scenario)
		}
		runnable := c.planned.Reason == ""
		if runnable {
			plan.Runnable++
		}
		if c.shardIndex != ownShard.Index {
			continue
		}
		if runnable {
			plan.Scenarios = append(plan.Scenarios, c.planned)
			toRun = append(toRun, c.scenario)
		} else {
			plan.LeftOut = append(plan.LeftOut, c.planned)
		}
	}
	return plan, toRun, nil
}

// candidate is a scenario that the pass selects, in any of its shards.
type candidate struct {
	scenario   *features.Scenario
	planned    Planned
	shardIndex int
}

// assignShards sets the shardIndex of each candidate.
func (l Leg) assignShards(candidates []candidate, shards int) {
	ids := make([]string, len(candidates))
	for i, c := range candidates {
		ids[i] = c.planned.Identity()
		if _, isKnown := l.Durations[ids[i]]; !isKnown { // The plans of releases up to 0.5.0 have only ids.
			ids[i] = c.planned.ID
		}
	}
	for i, shardIndex := range assign(ids, shards, l.Durations) {
		candidates[i].shardIndex = shardIndex
	}
}

// digestOf returns the plan's digest. What it hashes is a released format: reports compare the digests that
// different releases wrote.
func digestOf(candidates []candidate) string {
	digest := sha256.New()
	for _, c := range candidates {
		fmt.Fprintf(digest, "%q %d %q %d\n", c.planned.ID, c.planned.Line, c.planned.Promises, c.shardIndex)
	}
	return hex.EncodeToString(digest.Sum(nil))
}
