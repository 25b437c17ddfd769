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
		if err := checkChoice("check.severity."+code, string(c.Severity[code]), "error", "warning", "info", "off"); err != nil {
			return err
		}
	}
	c.TagValues = map[string]*regexp.Regexp{}
	for _, prefix := range slices.Sorted(maps.Keys(c.TagPrefixes)) {
		if err := c.declare(prefix); err != nil {
			return problem.From(err).At("check.tag_prefixes." + prefix)
		}
	}
	return nil
}

func checkChoice(key, value string, choices ...string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return problem.New(BadConfig, "it cannot be %q", value).At(key).WithHint("%s", suggest.Hint(value, choices))
}

func (c *Check) declare(prefix string) error {
	if !vocabulary.BareTerm().Valid(prefix) {
		return problem.New(BadConfig, "%q is no prefix", prefix).WithHint(`write it without "@" and ":", as in "jira"`)
	}
	if slices.ContainsFunc(vocabulary.Terms(), func(term vocabulary.Term) bool { return term.Prefix == prefix }) {
		return problem.New(BadConfig, "@%s: is built in, and its rule cannot be changed", prefix)
	}
	// Compiled alone first, so that a pattern such as "a)|(b" cannot break out of the anchors.
	_, err := regexp.Compile(c.TagPrefixes[prefix])
	if err == nil {
		c.TagValues[prefix], err = regexp.Compile("^(?:" + c.TagPrefixes[prefix] + ")$")
	}
	if err != nil {
		return problem.New(BadConfig, "%v", err)
	}
	return nil
}
