package report

import (
	"maps"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
)

// Codes of the problems between legs. Those within one bundle are package evidence's.
const (
	MissingOS      = "MISSING_OS"
	MissingShard   = "MISSING_SHARD"
	DifferentPlans = "DIFFERENT_PLANS"
	MixedCommits   = "MIXED_COMMITS"
	MixedCLIs      = "MIXED_CLIS"
)

// judgement says whether a set of legs passed, is complete, and belongs together.
type judgement struct {
	// legs are sorted by system, pass and shard.
	legs     []Leg
	problems []problem.Problem
	warnings []problem.Problem
	// hasGaps has the systems on which scenarios that gate may be missing from the report.
	hasGaps map[string]bool
	gaps    []Gap
}

func judge(legs []Leg, request Request) judgement {
	j := judgement{legs: legs, hasGaps: map[string]bool{}}
	j.checkOutcomes()
	j.checkCommits()
	j.checkCLIs()
	if len(legs) == 0 {
		j.add(evidence.MissingPass, "", "no bundle has a pass")
	}
	j.checkSystems(request.Systems)
	j.checkPasses(requiredPasses(legs, request.Passes))
	for _, shards := range groupBySystemAndPass(legs) {
		found, missing := shardProblems(shards)
		for _, gap := range missing {
			found = append(found, problem.New(MissingShard, "%s is missing", gap.describe()).WithHint("%s", gap.describeUnseen()))
		}
		j.gaps = append(j.gaps, missing...)
		j.problems = append(j.problems, found...)
		if first := shards[0]; first.Gates && len(found) > 0 {
			j.hasGaps[first.OS] = true
		}
	}
	return j
}

func (j *judgement) add(code, place, format string, args ...any) {
	j.problems = append(j.problems, problem.New(code, format, args...).At(place))
}

func (j *judgement) addGap(gap Gap) {
	j.gaps = append(j.gaps, gap)
	j.hasGaps[gap.OS] = true
}

// checkOutcomes requires that each leg which gates has passed.
func (j *judgement) checkOutcomes() {
	for _, leg := range j.legs {
		if !leg.Gates || leg.Outcome == evidence.Passed {
			continue
		}
		j.add(evidence.NotPassed, leg.Bundle, "the pass %s on %s is %s",
			leg.Pass, leg.OS, leg.judged.OutcomeWithCause())
		if leg.Outcome == evidence.Incomplete {
			j.hasGaps[leg.OS] = true
		}
	}
}

// checkCommits requires that all legs ran on one commit.
func (j *judgement) checkCommits() {
	seen := map[string]bool{}
	for _, leg := range j.legs {
		seen[leg.Commit] = true
	}
	if len(seen) > 1 {
		commits := slices.Sorted(maps.Keys(seen))
		j.add(MixedCommits, "", "the legs ran on different commits: %s", strings.Join(commits, ", "))
	}
}

// checkSystems requires a leg on each expected system.
func (j *judgement) checkSystems(expected []string) {
	present := systemsOf(j.legs)
	for _, system := range SystemsIn(expected) {
		if !slices.Contains(present, system) && !j.hasGaps[system] {
			j.add(MissingOS, "", "no leg ran on %s", system)
			j.addGap(Gap{OS: system})
		}
	}
}

// SystemsIn returns the systems that lists with commas name, as the evidence calls them.
func SystemsIn(lists []string) []string {
	var systems []string
	for _, list := range lists {
		for name := range strings.SplitSeq(list, ",") {
			if name = strings.TrimSpace(name); name != "" {
				systems = append(systems, systemCalled(name))
			}
		}
	}
	return systems
}

// systemCalled returns the name that the evidence has for a system, which a user may call as GitHub's runners do.
func systemCalled(name string) string {
	switch lower := strings.ToLower(name); lower {
	case "macos":
		return "darwin"
	case "ubuntu":
		return "linux"
	default:
		return lower
	}
}

// requiredPasses returns, sorted, the passes that every system must have: the requested ones, and each pass of
// scenarios that gates on any system. If none is requested, gating is required, unless all legs are sweeps.
func requiredPasses(legs []Leg, requested []string) []string {
	required := slices.Clone(requested)
	onlySweeps := true
	for _, leg := range legs {
		if leg.judged.Kind != evidence.Cucumber {
			continue
		}
		onlySweeps = false
		if leg.Gates {
			required = append(required, leg.Pass)
		}
	}
	if len(requested) == 0 && !onlySweeps {
		required = append(required, config.GatingPass)
	}
	slices.Sort(required)
	return slices.Compact(required)
}

// checkPasses requires a leg of each of the passes on every system.
func (j *judgement) checkPasses(required []string) {
	for _, system := range systemsOf(j.legs) {
		for _, name := range required {
			ran := slices.ContainsFunc(j.legs, func(leg Leg) bool { return leg.OS == system && leg.Pass == name })
			if !ran {
				j.add(evidence.MissingPass, "", "the pass %s did not run on %s", name, system)
				j.addGap(Gap{OS: system, Pass: name})
			}
		}
		if slices.Contains(required, config.RegressionPass) {
			j.checkNarrowing(system)
		}
	}
}

// checkNarrowing warns if all that a system has of the required sweep is narrowed.
func (j *judgement) checkNarrowing(system string) {
	sweeps := slices.DeleteFunc(slices.Clone(j.legs), func(leg Leg) bool { return leg.OS != system || leg.judged.Kind != evidence.Regression })
	hasWhole := slices.ContainsFunc(sweeps, func(leg Leg) bool { return !leg.judged.IsNarrowedSweep() })
	if len(sweeps) > 0 && !hasWhole {
		j.warnings = append(j.warnings, problem.New(evidence.NarrowedSweep, "%s has no whole sweep, but %s", system, sweeps[0].title()))
	}
}
