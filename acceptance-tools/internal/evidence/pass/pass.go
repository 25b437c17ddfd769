// Package pass decides which scenarios must run.
//
// A pass is a named selection of scenarios, such as gating or wip. It gates if a failing scenario fails the build.
// The quick pass is made of a tag expression on the command line, to try a few scenarios. A pass may be split into
// shards. A leg is what one machine runs of a pass: one shard, or all of it. Its plan lists those scenarios.
package pass

import (
	"cmp"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/gating"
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
	// Tags is the Cucumber tag expression that selects its scenarios. A sweep runs standing checks instead of
	// scenarios, and its Tags says which, as in "kind nightly".
	Tags string `json:"tags"`
	// Gates makes the build fail if a scenario fails, or if the pass selects none.
	Gates bool `json:"gates"`
}

// Resolve returns the quick pass if tags are given, and otherwise the pass with that name, by default gating.
func Resolve(c *config.Config, name, tags string) (Pass, error) {
	switch {
	case name != "" && tags != "":
		conflict := problem.New(PassAndTags,
			"a pass has its own filter, so it cannot have a hand-set cucumber.filter.tags (%s)", tags)
		return Pass{}, conflict.WithHint(
			"to run a few scenarios, give -Ptags=… or --tags without a pass; declare further passes in %s",
			config.FileName)
	case tags != "":
		return checked(config.Quick(tags))
	default:
		return named(c, cmp.Or(name, config.GatingPass))
	}
}

// checked returns the pass, unless its filter is no tag expression.
func checked(p config.NamedPass) (Pass, error) {
	if _, err := gating.FilterOf(p); err != nil {
		return Pass{}, err
	}
	return Pass{Name: p.Name, Tags: p.Tags, Gates: p.Gates}, nil
}

func named(c *config.Config, name string) (Pass, error) {
	var others []string
	for _, p := range c.Passes.All() {
		if p.Name == name {
			return checked(p)
		}
		others = append(others, p.Name)
	}
	return Pass{}, problem.New(UnknownPass, "there is no pass %q; the passes are %s", name, strings.Join(others, ", "))
}

// Root returns the bundle that the pass writes to. That is the evidence root, except for the quick pass.
func (p Pass) Root(evidenceRoot string) string {
	if p.Name == config.QuickPass {
		return QuickRoot(evidenceRoot)
	}
	return evidenceRoot
}

// QuickRoot returns the bundle of the quick pass. It lies beside the evidence, since a trial run proves nothing.
func QuickRoot(evidenceRoot string) string {
	return evidenceRoot + "-" + config.QuickPass
}
