package config

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
	"acceptance/acceptance-tools/internal/config/vocabulary"
)

// The sets of parameter types.
const (
	BasicTypes = "basic"
	AllTypes   = "all"
)

// Check is the "check" section.
type Check struct {
	// ParameterTypes says which parameter types definitions may use: "basic" is {string}, {int} and {word}.
	ParameterTypes string `json:"parameter_types,omitempty" jsonschema:"enum=basic,enum=all,default=basic"`
	// ExtraParameterTypes names types that are allowed beside the basic ones, without braces.
	ExtraParameterTypes []string `json:"extra_parameter_types,omitempty"`
	// TagPrefixes declares tags of the form @prefix:value. Each has a regular expression (RE2) for the whole value.
	TagPrefixes map[string]string `json:"tag_prefixes,omitempty"`
	// Severity changes the severity of codes.
	Severity map[string]Severity `json:"severity,omitempty"`

	// TagValues holds TagPrefixes compiled.
	TagValues map[string]*regexp.Regexp `json:"-"`
}

// Severity is "error", "warning", "info" or "off".
type Severity string

// The severities. Only an error fails the check, and a finding that is off is not reported.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
	Off     Severity = "off"
)

func (c *Check) complete(*Config) error {
	c.ParameterTypes = cmp.Or(c.ParameterTypes, BasicTypes)
	if err := checkChoice("check.parameter_types", c.ParameterTypes, BasicTypes, AllTypes); err != nil {
		return err
	}
	for _, code := range slices.Sorted(maps.Keys(c.Severity)) {
		if err := checkChoice("check.severity."+code, c.Severity[code], Error, Warning, Info, Off); err != nil {
			return err
		}
	}
	c.TagValues = map[string]*regexp.Regexp{}
	for _, prefix := range slices.Sorted(maps.Keys(c.TagPrefixes)) {
		values, err := compileTagPrefix(prefix, c.TagPrefixes[prefix])
		if err != nil {
			return problem.From(err).At("check.tag_prefixes." + prefix)
		}
		c.TagValues[prefix] = values
	}
	return nil
}

// checkChoice returns a problem, placed at key, unless value is one of the choices.
func checkChoice[Word ~string](key string, value Word, choices ...Word) error {
	if slices.Contains(choices, value) {
		return nil
	}
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	return problem.New(BadConfig, "it cannot be %q", value).At(key).WithHint("%s", suggest.Hint(string(value), words))
}

// compileTagPrefix checks a declared prefix, and returns the expression that a whole value of its tags must match.
func compileTagPrefix(prefix, pattern string) (*regexp.Regexp, error) {
	if !vocabulary.BareTerm().Valid(prefix) {
		return nil, problem.New(BadConfig, "%q is no prefix", prefix).
			WithHint(`write it without "@" and ":", as in "jira"`)
	}
	if slices.ContainsFunc(vocabulary.Terms(), func(term vocabulary.Term) bool { return term.Prefix == prefix }) {
		return nil, problem.New(BadConfig, "@%s: is built in, and its rule cannot be changed", prefix)
	}
	// Compiled alone first, so that a pattern such as "a)|(b" cannot break out of the anchors.
	if _, err := regexp.Compile(pattern); err != nil {
		return nil, problem.New(BadConfig, "%v", err)
	}
	anchored, err := regexp.Compile("^(?:" + pattern + ")$")
	if err != nil {
		return nil, problem.New(BadConfig, "%v", err)
	}
	return anchored, nil
}
