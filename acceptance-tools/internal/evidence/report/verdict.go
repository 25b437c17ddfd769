package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
)

// Codes of the problems between legs. Those within one are the evidence package's.
const (
	MissingOS      = "MISSING_OS"
	MissingShard   = "MISSING_SHARD"
	DifferentPlans = "DIFFERENT_PLANS"
	MixedCommits   = "MIXED_COMMITS"
	MixedCLIs      = "MIXED_CLIS"
)

func (r *Report) add(code, place, format string, args ...any) {
	r.Problems = append(r.Problems, problem.New(code, format, args...).At(place))
}

func (r *Report) addBundle(location string) {
	name := files.Display(location)
	verified := evidence.Verify(location, evidence.Expectations{Details: true})
	for _, p := range verified.Problems {
		if p.Place != name {
			p.Place = strings.TrimSuffix(name+": "+p.Place, ": ")
		}
		r.Problems = append(r.Problems, p)
	}
	for _, p := range verified.Passes {
		if !verified.OK { // Nothing in it may be shown as passed.
			p.Outcome = evidence.Incomplete
		}
		r.Legs = append(r.Legs, Leg{name, p.OS, p.Name, p.Gates, p.Shard, p.Outcome, p.Scenarios, p.Commit, p.Dirty, p.CLIVersion, p.RunURL, p})
	}
}

func (r *Report) judge(request Request) {
	commits := map[string]bool{}
	groups := map[[2]string][]Leg{}
	for _, leg := range r.Legs {
		commits[leg.Commit] = true
		groups[[2]string{leg.OS, leg.Pass}] = append(groups[[2]string{leg.OS, leg.Pass}], leg)
		if leg.Gates && leg.Outcome == evidence.Incomplete {
			r.partial[leg.OS] = true
		}
		if leg.Gates && leg.Outcome != evidence.Passed {
			r.add(evidence.NotPassed, leg.Bundle, "the pass %s on %s is %s%s", leg.Pass, leg.OS, leg.Outcome, leg.judged.Cause())
		}
	}
	if len(commits) > 1 {
		r.add(MixedCommits, "", "the legs ran on different commits: %s", strings.Join(slices.Sorted(maps.Keys(commits)), ", "))
	}
	if len(r.Legs) == 0 {
		r.add(evidence.MissingPass, "", "no bundle has a pass")
	}
	r.expectSystems(request.Systems)
	r.expectPasses(request.Passes, groups)
	for _, key := range slices.SortedFunc(maps.Keys(groups), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		before := len(r.Problems)
		if r.expectShards(groups[key]); len(r.Problems) > before && groups[key][0].Gates {
			r.partial[key[0]] = true
		}
	}
}

func (r *Report) expectSystems(systems []string) {
	aliases := map[string]string{"macos": "darwin", "ubuntu": "linux"}
	for _, given := range strings.FieldsFunc(strings.ToLower(strings.Join(systems, ",")), func(r rune) bool { return r == ',' }) {
		if system := cmp.Or(aliases[given], given); !slices.Contains(r.Systems, system) {
			r.add(MissingOS, "", "no leg ran on %s", system)
		}
	}
}

// expectPasses also requires on every system each pass of scenarios that gates on one.
func (r *Report) expectPasses(given []string, groups map[[2]string][]Leg) {
	required := slices.Clone(given)
	for _, leg := range r.Legs {
		if leg.judged.Kind == evidence.Cucumber && leg.Gates {
			required = append(required, leg.Pass)
		}
		if leg.judged.Kind == evidence.Cucumber && len(given) == 0 {
			required = append(required, config.GatingPass)
		}
	}
	slices.Sort(required)
	required = slices.Compact(required)
	for _, system := range r.Systems {
		for _, name := range required {
			if groups[[2]string{system, name}] == nil {
				r.partial[system] = true
				r.add(evidence.MissingPass, "", "the pass %s did not run on %s", name, system)
			}
		}
	}
}

// expectShards checks that the legs of one pass on one system make a whole. A leg that never got as far as its plan
// does not know its shard; if its pass gates, that is a problem already.
func (r *Report) expectShards(legs []Leg) {
	planned := slices.DeleteFunc(slices.Clone(legs), func(l Leg) bool { return l.judged.PlanDigest == "" })
	if len(planned) == 0 {
		return
	}
	first := planned[0]
	for _, leg := range planned {
		if leg.judged.PlanDigest != first.judged.PlanDigest || leg.Shard.Count != first.Shard.Count {
			r.Problems = append(r.Problems, problem.New(DifferentPlans, "%s on %s was dealt from another plan than in %s", leg.Pass, leg.OS, first.Bundle).
				At(leg.Bundle).WithHint("give every shard the same scenarios, the same count and the same durations"))
		}
		if leg.CLIVersion != first.CLIVersion {
			r.add(MixedCLIs, leg.Bundle, "%s on %s ran on CLI %s, but on CLI %s in %s", leg.Pass, leg.OS, leg.CLIVersion, first.CLIVersion, first.Bundle)
		}
	}
	for index := 1; index <= first.Shard.Count && first.Shard.Valid() && (first.Gates || len(planned) == len(legs)); index++ {
		if !slices.ContainsFunc(planned, func(l Leg) bool { return l.Shard.Index == index }) {
			r.add(MissingShard, "", "shard %d/%d of %s on %s is missing", index, first.Shard.Count, first.Pass, first.OS)
		}
	}
}
