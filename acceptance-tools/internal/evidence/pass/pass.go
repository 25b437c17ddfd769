// Package pass decides what a pass is, and which scenarios one leg of it must run.
package pass

import (
	"cmp"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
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

// Resolve returns the pass with that name, by default gating, or else the quick pass of a tag expression.
func Resolve(c *config.Config, name, tags string) (Pass, error) {
	if name != "" && tags != "" {
		return Pass{}, problem.New(PassAndTags, "a pass has its own filter, so it cannot have a hand-set cucumber.filter.tags (%s)", tags).
			WithHint("to run a few scenarios, give -Ptags=… or --tags without a pass; declare further passes in %s", config.FileName)
	}
	if tags != "" {
		_, err := features.ParseFilter(tags)
		return Pass{Name: config.QuickPass, Tags: config.WithoutManual(tags), Gates: true}, err
	}
	var names []string
	for _, p := range c.Passes.All() {
		if p.Name == cmp.Or(name, config.GatingPass) {
			_, err := features.ParseFilter(p.Tags)
			return Pass{Name: p.Name, Tags: p.Tags, Gates: p.Gates}, err
		}
		names = append(names, p.Name)
	}
	return Pass{}, problem.New(UnknownPass, "there is no pass %q; the passes are %s", name, strings.Join(names, ", "))
}

// Root returns the bundle that the pass writes to, given the evidence root. A quick run is no evidence.
func (p Pass) Root(root string) string {
	if p.Name == config.QuickPass {
		return root + "-" + config.QuickPass
	}
	return root
}
