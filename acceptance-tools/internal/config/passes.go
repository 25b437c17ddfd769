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
	// Gates makes the build fail if a scenario fails, or if the pass selects none. It is fixed for gating and wip.
	Gates *bool `json:"gates,omitempty"`
}

// NamedPass is a pass that can be run.
type NamedPass struct {
	Name string
	// Tags is its whole filter, which leaves out the @manual scenarios.
	Tags string
	// Declared is the part of Tags that a user wrote, if any. It stands there in parentheses.
	Declared string
	Gates    bool
}

// All returns gating and wip, each narrowed by its declared tags, and then the declared passes in the order of their names.
func (p *Passes) All() []NamedPass {
	all := []NamedPass{
		p.narrowed(NamedPass{Name: GatingPass, Tags: "not @wip and not @manual", Gates: true}),
		p.narrowed(NamedPass{Name: WipPass, Tags: "@wip and not @manual"}),
	}
	for _, name := range slices.Sorted(maps.Keys(*p)) {
		if name == GatingPass || name == WipPass {
			continue
		}
		declared := (*p)[name]
		all = append(all, NamedPass{
			Name: name, Tags: withoutManual(declared.Tags), Declared: declared.Tags, Gates: declared.saysGates(true),
		})
	}
	return all
}

// narrowed returns a built-in pass, whose filter is joined with the tags that are declared for it.
func (p *Passes) narrowed(builtIn NamedPass) NamedPass {
	if declared, isDeclared := (*p)[builtIn.Name]; isDeclared {
		builtIn.Declared = declared.Tags
		builtIn.Tags += " and (" + declared.Tags + ")"
	}
	return builtIn
}

// Quick returns the pass that a tag expression on the command line makes.
func Quick(tags string) NamedPass {
	return NamedPass{Name: QuickPass, Tags: withoutManual(tags), Declared: tags, Gates: true}
}

func withoutManual(tags string) string {
	return "(" + tags + ") and not @manual"
}

// saysGates reports whether "gates" is written, and has this value.
func (p Pass) saysGates(value bool) bool {
	return p.Gates != nil && *p.Gates == value
}

func (p *Passes) complete(*Config) error {
	for _, name := range slices.Sorted(maps.Keys(*p)) {
		place := "passes." + name
		switch {
		case !regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`).MatchString(name):
			return problem.New(BadConfig,
				"a pass names a folder, so it has only lower-case letters, digits, dashes and underscores").At(place)
		case name == GatingPass && (*p)[name].saysGates(false):
			return problem.New(BadConfig, `this pass always gates; only its "tags" can be narrowed`).At(place)
		case name == WipPass && (*p)[name].saysGates(true):
			return problem.New(BadConfig, `this pass never gates; only its "tags" can be narrowed`).At(place)
		case name == RegressionPass || name == QuickPass:
			return problem.New(BadConfig, "this pass is built in, and cannot be changed").At(place)
		case strings.TrimSpace((*p)[name].Tags) == "":
			return problem.New(BadConfig, `"tags" is missing`).At(place)
		}
	}
	return nil
}
