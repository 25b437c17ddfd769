package check

import (
	"maps"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
	"acceptance/acceptance-tools/internal/config/vocabulary"
	"acceptance/acceptance-tools/internal/suite/features"
)

// checkTags holds each written tag against its term, and then the tags of each scenario against each other.
func (c *checker) checkTags() {
	terms := c.terms()
	for _, feature := range c.suite.Features {
		for _, tag := range feature.Tags {
			if mistake, ok := judgeTag(tag.Name, terms); ok {
				c.report(feature.Path, tag.Position, mistake)
			} else if tool, ok := strings.CutPrefix(tag.Name, "@needs:"); ok {
				c.checkDeclared(feature.Path, tag, tool)
			}
		}
		reported := map[tagMistake]bool{}
		for _, one := range feature.Scenarios {
			combinationMistakes(one.Tags, func(tag features.Tag, mistake problem.Problem) {
				if key := (tagMistake{tag, mistake.Code}); !reported[key] {
					reported[key] = true
					c.report(feature.Path, tag.Position, mistake)
				}
			})
		}
	}
}

func (c *checker) checkDeclared(path string, tag features.Tag, tool string) {
	if err := c.config.Probe.RequireDeclared(tool); err != nil {
		mistake := problem.From(err)
		mistake.Code = vocabulary.BadNeeds
		c.report(path, tag.Position, mistake)
	}
}

// tagMistake identifies a finding that every scenario which inherits the tag would repeat.
type tagMistake struct {
	tag  features.Tag
	code string
}

// terms returns the built-in and the declared terms that have a prefix, by their prefix.
func (c *checker) terms() map[string]vocabulary.Term {
	terms := map[string]vocabulary.Term{}
	for _, term := range vocabulary.Terms() {
		if term.Prefix != "" {
			terms[term.Prefix] = term
		}
	}
	for prefix, pattern := range c.config.Check.TagValues {
		terms[prefix] = vocabulary.Term{Prefix: prefix, Rule: "text that matches " + c.config.Check.TagPrefixes[prefix], Valid: pattern.MatchString, Code: BadTagValue}
	}
	return terms
}

func judgeTag(tag string, terms map[string]vocabulary.Term) (mistake problem.Problem, found bool) {
	prefix, value, hasValue := strings.Cut(tag[1:], ":")
	term, known := terms[prefix]
	switch {
	case !hasValue:
		term, value = vocabulary.BareTerm(), prefix
	case !known:
		mistake = problem.New(UnknownPrefixedTag, "the tag %s has an unknown prefix", features.Quote(tag)).
			WithHint("declare it with a pattern under check.tag_prefixes in acceptance.json")
		if nearest, ok := suggest.Nearest(prefix, slices.Sorted(maps.Keys(terms))); ok {
			mistake = mistake.WithHint("did you mean @%s:?", nearest)
		}
		return mistake, true
	}
	if term.Valid(value) {
		return mistake, false
	}
	mistake = problem.New(term.Code, "in the tag %s, %s must be %s", features.Quote(tag), features.Quote(value), strings.ReplaceAll(term.Rule, "`", `"`))
	if value == "" {
		mistake = problem.New(term.Code, "the tag %s has no value", features.Quote(tag)).WithHint(`a value follows the colon at once, and holds no "@"`)
	} else if term.Example != "" {
		mistake = mistake.WithHint("write it like %s", term.Example)
	}
	return mistake, true
}

func combinationMistakes(tags []features.Tag, report func(features.Tag, problem.Problem)) {
	has := func(prefix string) bool {
		return slices.ContainsFunc(tags, func(tag features.Tag) bool { return strings.HasPrefix(tag.Name, prefix) })
	}
	promises := map[string]int{}
	wip := false
	for _, tag := range tags {
		if line, repeated := promises[tag.Name]; repeated {
			report(tag, problem.New(DuplicatePromise, "%s already stands on line %d", features.Quote(tag.Name), line).
				WithHint("a scenario inherits the tags of its Feature and its Rule"))
		} else if strings.HasPrefix(tag.Name, "@promise:") {
			promises[tag.Name] = tag.Line
		}
		if tag.Name != "@wip" || wip {
			continue
		}
		wip = true
		if !has("@wip-owner:") {
			report(tag, problem.New(WipMissingOwner, "@wip needs an owner").WithHint("add @wip-owner:<id>"))
		}
		if !has("@wip-since:") {
			report(tag, problem.New(WipMissingSince, "@wip needs the date on which the work began").WithHint("add @wip-since:<YYYY-MM-DD>"))
		}
	}
}
