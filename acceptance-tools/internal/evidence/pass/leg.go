package pass

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/suite/features"
)

// Leg says which part of a pass to plan.
type Leg struct {
	Pass  Pass
	Shard Shard
	// Dir is the folder to which the plan's paths are relative.
	Dir string
	// Durations are those of an earlier run, by Planned.ID.
	Durations map[string]time.Duration
	// Lacks, if set, returns why this machine cannot run a scenario, or "" if it can.
	Lacks func(*features.Scenario) string
}

// Plan returns the leg's plan, and the scenarios of the suite that the plan runs. Scenarios are assigned to shards
// before any is left out, so that the shards agree even if their machines have different tools.
func (l Leg) Plan(suite []*features.Scenario) (Plan, []*features.Scenario, error) {
	filter, err := features.ParseFilter(l.Pass.Tags)
	if err != nil {
		return Plan{}, nil, err
	}
	plan := Plan{Scenarios: []Planned{}, LeftOut: []Planned{}, Deferred: []Planned{}}
	described := describe(l.Dir, suite)
	var selected []int // Positions in suite and in described.
	var selectedIDs []string
	for position, planned := range described {
		if filter.Matches(suite[position]) {
			selected = append(selected, position)
			selectedIDs = append(selectedIDs, planned.ID)
		} else if planned.Wip || planned.Manual {
			plan.Deferred = append(plan.Deferred, planned)
		}
	}

	ownShard := l.Shard
	if ownShard.IsWhole() {
		ownShard = Shard{Index: 1, Count: 1}
	}
	shardIndexes := assign(selectedIDs, ownShard.Count, l.Durations)
	digest := sha256.New()
	var toRun []*features.Scenario
	for i, position := range selected {
		planned := described[position]
		// This line is a released format: reports compare the digests that different releases wrote.
		fmt.Fprintf(digest, "%q %d %q %d\n", planned.ID, planned.Line, planned.Promises, shardIndexes[i])
		if l.Lacks != nil {
			planned.Reason = l.Lacks(suite[position])
		}
		runnable := planned.Reason == ""
		if runnable {
			plan.Runnable++
		}
		if shardIndexes[i] != ownShard.Index {
			continue
		}
		if runnable {
			plan.Scenarios = append(plan.Scenarios, planned)
			toRun = append(toRun, suite[position])
		} else {
			plan.LeftOut = append(plan.LeftOut, planned)
		}
	}
	plan.Digest = hex.EncodeToString(digest.Sum(nil))
	return plan, toRun, nil
}

// describe returns each scenario as a plan lists it. The id, "file#name#count", is a released format: durations and
// baselines from earlier runs are matched by it.
func describe(dir string, suite []*features.Scenario) []Planned {
	described := make([]Planned, len(suite))
	timesSeen := map[string]int{}
	for i, scenario := range suite {
		file := files.Relative(dir, scenario.Path)
		fileAndName := file + "#" + scenario.Name
		timesSeen[fileAndName]++
		described[i] = Planned{
			ID:       fileAndName + "#" + strconv.Itoa(timesSeen[fileAndName]),
			File:     file,
			Line:     scenario.Line,
			Name:     scenario.Name,
			Promises: scenario.Promises(),
			Wip:      scenario.Wip(),
			WipOwner: scenario.WipOwner(),
			WipSince: scenario.WipSince(),
			Manual:   scenario.Manual(),
		}
	}
	return described
}
