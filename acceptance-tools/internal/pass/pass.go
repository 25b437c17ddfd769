// Package pass decides what a pass is, and which scenarios one leg of it must run.
package pass

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/files"
	"acceptance/acceptance-tools/internal/problem"
	"acceptance/acceptance-tools/internal/scenario"
)

// The built-in passes. Quick is the one that a tag expression makes, and Regression runs no scenarios.
const (
	Gating     = "gating"
	Wip        = "wip"
	Quick      = "tags"
	Regression = "regression"
)

// Codes of this package's problems.
const (
	UnknownPass = "UNKNOWN_PASS"
	PassAndTags = "PASS_AND_TAGS"
	BadShard    = "BAD_SHARD"
)

// Pass is a named selection of scenarios, with a folder of its own.
type Pass struct {
	Name string `json:"pass"`
	// Tags is the Cucumber tag expression that selects its scenarios.
	Tags string `json:"tags"`
	// Gates makes a failing scenario, or the lack of any, fail the build.
	Gates bool `json:"gates"`
}

// All returns the passes that can be asked for by name.
func All(c *config.Config) []Pass {
	all := []Pass{{Gating, "not @wip and not @manual", true}, {Wip, "@wip and not @manual", false}}
	for _, name := range slices.Sorted(maps.Keys(c.Passes)) {
		all = append(all, Pass{name, automated(c.Passes[name].Tags), c.Passes[name].Gates})
	}
	return all
}

func automated(tags string) string {
	return "(" + tags + ") and not @manual"
}

// Resolve returns the pass with that name, by default gating, or else the quick pass of a tag expression.
func Resolve(c *config.Config, name, tags string) (Pass, error) {
	if name != "" && tags != "" {
		return Pass{}, problem.New(PassAndTags, "a pass has its own filter, so it cannot have a hand-set cucumber.filter.tags (%s)", tags).
			WithHint("to run a few scenarios, give -Ptags=… or --tags without a pass; declare further passes in %s", config.FileName)
	}
	if tags != "" {
		_, err := scenario.ParseFilter(tags)
		return Pass{Quick, automated(tags), true}, err
	}
	var names []string
	for _, p := range All(c) {
		if p.Name == cmp.Or(name, Gating) {
			_, err := scenario.ParseFilter(p.Tags)
			return p, err
		}
		names = append(names, p.Name)
	}
	return Pass{}, problem.New(UnknownPass, "there is no pass %q; the passes are %s", name, strings.Join(names, ", "))
}

// Root returns the bundle that the pass writes to, given the evidence root. A quick run is no evidence.
func (p Pass) Root(root string) string {
	if p.Name == Quick {
		return root + "-" + Quick
	}
	return root
}

// Gate is a pass that gates, with its filter.
type Gate struct {
	Pass
	scenario.Filter
}

// Gates are all the passes that gate.
type Gates []Gate

// GatesOf returns those of a configuration, gating first. A bad filter is an error in any pass.
func GatesOf(c *config.Config) (gates Gates, err error) {
	for _, p := range All(c) {
		filter, err := scenario.ParseFilter(p.Tags)
		if err != nil {
			return nil, problem.From(err).At(files.Display(c.File) + ": passes." + p.Name)
		}
		if p.Gates {
			gates = append(gates, Gate{p, filter})
		}
	}
	return gates, nil
}

// Run reports whether any of them runs s, so that its failure fails a build.
func (gates Gates) Run(s *scenario.Scenario) bool {
	return slices.ContainsFunc(gates, func(gate Gate) bool { return gate.Matches(s) })
}
