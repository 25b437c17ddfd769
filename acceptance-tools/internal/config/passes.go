package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/problem"
)

// Passes are the passes declared beside gating and wip, by name.
type Passes map[string]Pass

// Pass is a declared pass.
type Pass struct {
	// Tags is the Cucumber tag expression that selects the pass's scenarios. No pass runs a @manual one.
	Tags string `json:"tags"`
	// Gates makes a failing scenario, or the lack of any, fail the build.
	Gates bool `json:"gates,omitempty"`
}

func (p *Passes) complete(*Config) error {
	for _, name := range slices.Sorted(maps.Keys(*p)) {
		switch {
		case !regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`).MatchString(name):
			return problem.New(BadConfig, "a pass names a folder, so it has only lower-case letters, digits, dashes and underscores").At("passes." + name)
		case slices.Contains([]string{"gating", "wip", "regression", "tags"}, name):
			return problem.New(BadConfig, "this pass is built in, and cannot be changed").At("passes." + name)
		case strings.TrimSpace((*p)[name].Tags) == "":
			return problem.New(BadConfig, `"tags" is missing`).At("passes." + name)
		}
	}
	return nil
}
