// Package gating says which scenarios gate: those whose failure fails a build.
package gating

import (
	"slices"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
)

// Pass is a pass that gates, with its filter parsed.
type Pass struct {
	config.NamedPass
	features.Filter
}

// Passes are all the passes that gate.
type Passes []Pass

// PassesOf returns those of a configuration, gating first. A bad filter is an error in any pass.
func PassesOf(c *config.Config) (Passes, error) {
	var passes Passes
	for _, named := range c.Passes.All() {
		filter, err := features.ParseFilter(named.Tags)
		if err != nil {
			return nil, problem.From(err).At(files.Display(c.File) + ": passes." + named.Name)
		}
		if named.Gates {
			passes = append(passes, Pass{NamedPass: named, Filter: filter})
		}
	}
	return passes, nil
}

// Run reports whether any of the passes runs s.
func (passes Passes) Run(s *features.Scenario) bool {
	return slices.ContainsFunc(passes, func(p Pass) bool { return p.Matches(s) })
}
