package pass

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/suite/features"
)

// Plan is what one leg of a pass must run.
type Plan struct {
	// Digest covers all the scenarios of the pass and how they were dealt, so it is the same in every shard.
	Digest string `json:"plan_digest"`
	// Runnable counts the scenarios that all shards together must run.
	Runnable  int       `json:"runnable"`
	Scenarios []Planned `json:"scenarios"`
	// LeftOut are those that need a tool which the machine lacks.
	LeftOut []Planned `json:"left_out"`
	// Deferred are the suite's @wip and @manual scenarios that the pass does not select.
	Deferred []Planned `json:"deferred"`
}

// Planned is a scenario, or one Examples row.
type Planned struct {
	// ID stays the same when lines move: it is made of the file, the name, and a number if the name repeats.
	ID string `json:"id"`
	// File starts at the folder of acceptance.json.
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Name     string   `json:"name"`
	Promises []string `json:"promises,omitempty"`
	Wip      bool     `json:"wip,omitempty"`
	WipOwner string   `json:"wip_owner,omitempty"`
	WipSince string   `json:"wip_since,omitempty"`
	Manual   bool     `json:"manual,omitempty"`
	// Reason says why it was left out.
	Reason string `json:"reason,omitempty"`
}

// Place returns "file:line".
func (p Planned) Place() string {
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Leg says which part of a pass to plan.
type Leg struct {
	Pass  Pass
	Shard Shard
	// Dir is the folder from which the plan's paths start.
	Dir string
	// Durations are those of an earlier run, by ID.
	Durations map[string]time.Duration
	// Lacks, if set, says why this machine cannot run a scenario.
	Lacks func(*features.Scenario) string
}

// Plan selects the leg's scenarios from a whole suite, and returns them too. They are dealt before any is left out,
// so that shards agree even if their machines have different tools.
func (l Leg) Plan(suite []*features.Scenario) (Plan, []*features.Scenario, error) {
	filter, err := features.ParseFilter(l.Pass.Tags)
	if err != nil {
		return Plan{}, nil, err
	}
	plan := Plan{Scenarios: []Planned{}, LeftOut: []Planned{}, Deferred: []Planned{}}
	all := describe(l.Dir, suite)
	var selected []int
	var ids []string
	for i, s := range suite {
		if filter.Matches(s) {
			selected, ids = append(selected, i), append(ids, all[i].ID)
		} else if all[i].Wip || all[i].Manual {
			plan.Deferred = append(plan.Deferred, all[i])
		}
	}
	var mine []*features.Scenario
	digest := sha256.New()
	for n, index := range deal(ids, max(l.Shard.Count, 1), l.Durations) {
		s, planned := suite[selected[n]], all[selected[n]]
		fmt.Fprintf(digest, "%q %d %q %d\n", planned.ID, planned.Line, planned.Promises, index)
		if l.Lacks != nil {
			planned.Reason = l.Lacks(s)
		}
		if planned.Reason == "" {
			plan.Runnable++
		}
		switch {
		case index != max(l.Shard.Index, 1):
		case planned.Reason != "":
			plan.LeftOut = append(plan.LeftOut, planned)
		default:
			plan.Scenarios, mine = append(plan.Scenarios, planned), append(mine, s)
		}
	}
	plan.Digest = fmt.Sprintf("%x", digest.Sum(nil))
	return plan, mine, nil
}

func describe(dir string, suite []*features.Scenario) []Planned {
	all, seen := make([]Planned, len(suite)), map[string]int{}
	for i, s := range suite {
		p := Planned{
			File: files.Relative(dir, s.Path), Line: s.Line, Name: s.Name, Promises: s.Promises(),
			Wip: s.Wip(), WipOwner: s.WipOwner(), WipSince: s.WipSince(), Manual: s.Manual(),
		}
		name := p.File + "#" + p.Name
		seen[name]++
		p.ID = name + "#" + strconv.Itoa(seen[name])
		all[i] = p
	}
	return all
}

// Whole returns the plan that runs all that it is given, in one leg.
func Whole(planned []Planned) Plan {
	digest := sha256.Sum256(fmt.Append(nil, planned))
	return Plan{fmt.Sprintf("%x", digest), len(planned), planned, []Planned{}, []Planned{}}
}
