// Package gating says what the passes do with a scenario: whether any runs it, and whether it gates, which is to say that
// its failure fails a build.
package gating

import (
	"slices"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
)

// Pass is a pass with its filter parsed.
type Pass struct {
	config.NamedPass
	features.Filter
}

// Passes are the passes of a configuration, or some of them.
type Passes []Pass

// AllPassesOf returns all passes of a configuration, starting with the one named "gating".
func AllPassesOf(c *config.Config) (Passes, error) {
	var passes Passes
	for _, named := range c.Passes.All() {
		filter, err := FilterOf(named)
		if err != nil {
			return nil, problem.From(err).At(files.Display(c.File) + ": passes." + named.Name)
		}
		passes = append(passes, Pass{NamedPass: named, Filter: filter})
	}
	return passes, nil
}

// FilterOf parses the filter of a pass. The declared part must be an expression by itself: "@a) or (@b" is none, but would
// close the parentheses around it, and so select what the rest of the filter leaves out.
func FilterOf(p config.NamedPass) (features.Filter, error) {
	if _, err := features.ParseFilter(p.Declared); err != nil {
		return features.Filter{}, err
	}
	return features.ParseFilter(p.Tags)
}

// Gating returns those of the passes that gate.
func (passes Passes) Gating() Passes {
	return slices.DeleteFunc(slices.Clone(passes), func(p Pass) bool { return !p.Gates })
}

// Run reports whether any of the passes runs s.
func (passes Passes) Run(s *features.Scenario) bool {
	return slices.ContainsFunc(passes, func(p Pass) bool { return p.Matches(s) })
}
