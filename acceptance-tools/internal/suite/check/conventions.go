package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/binding"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/glue"
)

// Conventions returns the "check" section of c, loosened just enough that the parameter types and the tags which the
// suite uses give no finding. Defaults are left out, so the section is zero if it has nothing to say. For each loosening
// it also returns a sentence that says how to tighten it again.
//
// Only this tool's own conventions are loosened, never a finding about what Cucumber refuses.
func Conventions(c *config.Config) (config.Check, []string) {
	l := loosening{section: c.Check}
	l.section.ExtraParameterTypes = slices.Clone(c.Check.ExtraParameterTypes)
	l.section.ExtraTags = slices.Clone(c.Check.ExtraTags)
	l.section.TagPrefixes = maps.Clone(c.Check.TagPrefixes)
	l.section.Severity = maps.Clone(c.Check.Severity)
	if l.section.ParameterTypes == config.BasicTypes {
		l.section.ParameterTypes = ""
	}
	suite := features.Load(c.Features, c.Profile())
	l.allowTypes(glue.Load(glue.SourcesOf(c)))
	l.allowTags(suite, tagRulesOf(c))
	l.allowPlainWip(suite)
	return l.section, l.sentences
}

// loosening is a "check" section that is being loosened, with a sentence for each change so far.
type loosening struct {
	section   config.Check
	sentences []string
}

// say adds a sentence, in which an author's text cannot steer a terminal.
func (l *loosening) say(format string, args ...any) {
	l.sentences = append(l.sentences, printable.Line(fmt.Sprintf(format, args...)))
}

func (l *loosening) allowTypes(found *glue.Glue) {
	var names []string
	// While some glue is unseen, a type that nothing declares may be part of it. The lock then makes its definition sound.
	mayBeDeclared := !found.IsComplete() || l.section.LibrarySteps
	for _, d := range binding.Compile(found).Definitions {
		if isSound(d) || mayBeDeclared && d.Expression != nil && len(d.Expression.Unknown) > 0 {
			names = append(names, typesOutside(&l.section, d)...)
		}
	}
	if len(names) == 0 {
		return
	}
	slices.Sort(names)
	l.section.ExtraParameterTypes = append(l.section.ExtraParameterTypes, slices.Compact(slices.Clone(names))...)
	l.say("check.extra_parameter_types allows %s; take a type out once no definition uses it.", inBraces(names))
}

// allowTags allows each tag that the rules refuse: by its family if it has one, and otherwise by itself.
func (l *loosening) allowTags(suite *features.Suite, rules tagRules) {
	valuesByHead := map[string][]string{}
	var loners, lookalikes []string
	for _, tag := range refusedTags(suite, rules) {
		head, value := cutHead(tag)
		switch {
		case resemblesBuiltIn(tag):
			lookalikes = append(lookalikes, tag)
		case value == "":
			loners = append(loners, tag)
		default:
			valuesByHead[head] = append(valuesByHead[head], value)
		}
	}
	for _, head := range slices.Sorted(maps.Keys(valuesByHead)) {
		l.allowFamily(head, valuesByHead[head], rules)
	}
	if len(loners) > 0 {
		l.addExtraTags(loners, withAnyNumbers)
		l.say("check.extra_tags allows %s; take a pattern out once its tags have only letters, digits, _ and -.",
			someOf(loners))
	}
	if len(lookalikes) > 0 {
		l.addExtraTags(lookalikes, exactly)
		l.say("check.extra_tags allows %s, which may be meant for a built-in tag but will not act as one; "+
			"correct each mistake, and take its pattern out.", someOf(lookalikes))
	}
}

// refusedTags returns the tags of a suite that the rules refuse, sorted and each once.
func refusedTags(suite *features.Suite, rules tagRules) []string {
	written := map[string]bool{}
	for _, feature := range suite.Features {
		for _, tag := range feature.Tags {
			written[tag.Name] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(written)), func(tag string) bool {
		_, refused := rules.mistake(tag)
		return !refused
	})
}

// allowFamily allows the tags that have one head, and values of the same shape as these.
func (l *loosening) allowFamily(head string, values []string, rules tagRules) {
	shape := shapeOf(values)
	example := head + values[0]
	if prefix, canBeDeclared := rules.newPrefix(head); canBeDeclared {
		l.section.TagPrefixes = with(l.section.TagPrefixes, prefix, shape)
		l.say("check.tag_prefixes.%s allows tags such as %s; narrow its pattern %s to catch more wrong values.",
			prefix, example, shape)
		return
	}
	pattern := exactly(head) + shape
	l.section.ExtraTags = append(l.section.ExtraTags, pattern)
	l.say("check.extra_tags allows tags such as %s; narrow the pattern %s to catch more wrong values.", example, pattern)
}

func (l *loosening) addExtraTags(tags []string, patternOf func(tag string) string) {
	for _, tag := range tags {
		if pattern := patternOf(tag); !slices.Contains(l.section.ExtraTags, pattern) {
			l.section.ExtraTags = append(l.section.ExtraTags, pattern)
		}
	}
}

// allowPlainWip turns off the demand for an owner, or for a date, if some @wip scenario does not meet it.
func (l *loosening) allowPlainWip(suite *features.Suite) {
	lacking := map[string]string{WipMissingOwner: "@wip-owner:<id>", WipMissingSince: "@wip-since:<date>"}
	for _, scenario := range suite.Scenarios {
		checkWip(scenario.Tags, func(_ features.Tag, mistake problem.Problem) {
			if l.section.Severity[mistake.Code] != config.Off {
				l.section.Severity = with(l.section.Severity, mistake.Code, config.Off)
				l.say("check.severity turns %s off; take that out once each @wip has its %s.",
					mistake.Code, lacking[mistake.Code])
			}
		})
	}
}

// with sets a key in a map that may be nil, and returns the map.
func with[Value any](entries map[string]Value, key string, value Value) map[string]Value {
	if entries == nil {
		entries = map[string]Value{}
	}
	entries[key] = value
	return entries
}

// someOf names the first few tags, and counts the rest.
func someOf(tags []string) string {
	const named = 5
	if len(tags) <= named {
		return strings.Join(tags, " ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(tags[:named], " "), len(tags)-named)
}
