package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
)

// The names of the built-in passes. QuickPass is the one that a tag expression makes, and RegressionPass runs the
// standing checks instead of scenarios.
const (
	GatingPass     = "gating"
	WipPass        = "wip"
	QuickPass      = "tags"
	RegressionPass = "regression"
)

// Passes are the declared passes, by name. A pass is one run of a selection of scenarios. The tags under "gating" and
// "wip" narrow those built-in passes.
type Passes map[string]Pass

// Pass is a declared pass.
type Pass struct {
	// Tags is the Cucumber tag expression that selects the pass's scenarios. No pass runs a @manual one.
	Tags string `json:"tags"`
	// Gates makes the build fail if a scenario fails, or if the pass selects none.
	Gates bool `json:"gates,omitempty"`
}

// NamedPass is a pass that can be asked for by name. Its Tags leave out the @manual scenarios already.
type NamedPass struct {
	Name string
	Pass
}

// All returns gating and wip, each narrowed by its declared tags, and then the declared passes in the order of their names.
func (p *Passes) All() []NamedPass {
	all := []NamedPass{
		{Name: GatingPass, Pass: Pass{Tags: p.narrowed(GatingPass, "not @wip and not @manual"), Gates: true}},
		{Name: WipPass, Pass: Pass{Tags: p.narrowed(WipPass, "@wip and not @manual")}},
	}
	for _, name := range slices.Sorted(maps.Keys(*p)) {
		if name == GatingPass || name == WipPass {
			continue
		}
		declared := (*p)[name]
		declared.Tags = WithoutManual(declared.Tags)
		all = append(all, NamedPass{Name: name, Pass: declared})
	}
	return all
}

// narrowed returns the filter of a built-in pass, joined with the tags that are declared for it.
func (p *Passes) narrowed(name, builtIn string) string {
	declared, isDeclared := (*p)[name]
	if !isDeclared {
		return builtIn
	}
	return builtIn + " and (" + declared.Tags + ")"
}

// WithoutManual narrows a tag expression so that it selects no @manual scenario.
func WithoutManual(tags string) string {
	return "(" + tags + ") and not @manual"
}

func (p *Passes) complete(*Config) error {
	for _, name := range slices.Sorted(maps.Keys(*p)) {
		place := "passes." + name
		switch {
		case !regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`).MatchString(name):
			return problem.New(BadConfig,
				"a pass names a folder, so it has only lower-case letters, digits, dashes and underscores").At(place)
		case name == WipPass && (*p)[name].Gates:
			return problem.New(BadConfig, `this pass never gates; only its "tags" can be narrowed`).At(place)
		case name == RegressionPass || name == QuickPass:
			return problem.New(BadConfig, "this pass is built in, and cannot be changed").At(place)
		case strings.TrimSpace((*p)[name].Tags) == "":
			return problem.New(BadConfig, `"tags" is missing`).At(place)
		}
	}
	return nil
}
