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

// PassesOf returns the passes of a configuration that gate, starting with the one named "gating". A bad tag expression
// is an error, even in a pass that does not gate.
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

// Run reports whether any of the passes runs s, which is to say that s gates.
func (passes Passes) Run(s *features.Scenario) bool {
	return slices.ContainsFunc(passes, func(p Pass) bool { return p.Matches(s) })
}
