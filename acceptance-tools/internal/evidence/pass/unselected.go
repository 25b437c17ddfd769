package pass

import (
	"slices"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/gating"
)

// runnablePasses leaves out a pass whose tags do not parse. It runs nothing, and says why when it is asked for.
func runnablePasses(declared config.Passes) gating.Passes {
	var passes gating.Passes
	for _, named := range declared.All() {
		if filter, err := gating.FilterOf(named); err == nil {
			passes = append(passes, gating.Pass{NamedPass: named, Filter: filter})
		}
	}
	return passes
}

// noteUnselected lists a scenario that the plan's own pass does not select. One that gating selects needs no note,
// since a report requires that pass.
func (p *Plan) noteUnselected(scenario *features.Scenario, planned Planned, passes gating.Passes) {
	inGating := slices.ContainsFunc(passes, func(other gating.Pass) bool {
		return other.Name == config.GatingPass && other.Matches(scenario)
	})
	if inGating {
		return
	}
	inSomePass := passes.Run(scenario)
	if inSomePass || planned.Manual {
		p.Deferred = append(p.Deferred, planned)
	}
	if !inSomePass {
		p.InNoPass = append(p.InNoPass, planned)
	}
}
