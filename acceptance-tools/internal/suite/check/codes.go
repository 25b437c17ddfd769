package check

import (
	"maps"
	"slices"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/base/suggest"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/config/vocabulary"
	"acceptance/acceptance-tools/internal/suite/binding"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/glue"
)

// The codes that the rules give, beside those of the packages that read the suite.
const (
	NoFeatures            = "NO_FEATURES"
	NoScenarios           = "NO_SCENARIOS"
	NoGatingScenarios     = "NO_GATING_SCENARIOS"
	NoSteps               = "NO_STEPS"
	NoExamples            = "NO_EXAMPLES"
	UnsupportedLanguage   = "UNSUPPORTED_LANGUAGE"
	StepInDescription     = "STEP_IN_DESCRIPTION"
	DuplicateScenarioName = "DUPLICATE_SCENARIO_NAME"

	DuplicatePromise   = "DUPLICATE_PROMISE"
	WipMissingOwner    = "WIP_MISSING_OWNER"
	WipMissingSince    = "WIP_MISSING_SINCE"
	UnknownPrefixedTag = "UNKNOWN_PREFIXED_TAG"
	BadTagValue        = "BAD_TAG_VALUE"

	NoStepDefinitions     = "NO_STEP_DEFINITIONS"
	UnboundStep           = "UNBOUND_STEP"
	AmbiguousStep         = "AMBIGUOUS_STEP"
	ArityMismatch         = "ARITY_MISMATCH"
	UnsupportedExpression = "UNSUPPORTED_EXPRESSION"
	IgnoredDefinition     = "IGNORED_DEFINITION"
	UnusedDefinition      = "UNUSED_DEFINITION"
)

// Code is a kind of finding. Each has a section in docs/codes.md, whose example a test runs.
type Code struct {
	Name     string
	Severity config.Severity
	// Fixed is set for an error that says that part of the suite went unchecked, and so must stay an error.
	Fixed   bool
	Summary string
}

// Codes returns every code that the check can give.
func Codes() []Code {
	codes := []Code{
		{features.ParseError, config.Error, true, "Cucumber cannot parse a feature file."},
		{source.Unreadable, config.Error, true, "A file or a folder cannot be read."},
		{files.NotAFile, config.Error, true, "A source is a pipe or a device."},
		{files.TooLarge, config.Error, true, "A file is over the size limit."},
		{source.LinkLoop, config.Error, true, "Links to folders form a loop."},
		{NoFeatures, config.Error, true, "There is no feature file."},
		{NoScenarios, config.Error, true, "The feature files hold no scenario."},
		{NoGatingScenarios, config.Error, false, "A pass that gates has no scenario."},
		{NoSteps, config.Error, false, "A scenario has no steps."},
		{NoExamples, config.Error, false, "An outline has no Examples, or Examples have no rows."},
		{UnsupportedLanguage, config.Error, false, "Cucumber-JVM cannot run a feature in this language."},
		{StepInDescription, config.Warning, false, "Cucumber takes what looks like a step or a title for description."},
		{DuplicateScenarioName, config.Warning, false, "Two scenarios of one file have the same name."},
		{DuplicatePromise, config.Error, false, "A scenario has the same promise twice."},
		{WipMissingOwner, config.Error, false, "A @wip scenario has no owner."},
		{WipMissingSince, config.Error, false, "A @wip scenario has no date."},
		{UnknownPrefixedTag, config.Error, false, "A tag's prefix is neither built in nor declared."},
		{BadTagValue, config.Error, false, "A tag's value does not match the pattern of its declared prefix."},
		{NoStepDefinitions, config.Error, false, "There is no step definition."},
		{UnboundStep, config.Error, false, "No definition matches a step."},
		{AmbiguousStep, config.Error, false, "Several definitions match a step."},
		{ArityMismatch, config.Error, false, "A definition takes more or fewer arguments than a step gives."},
		{binding.Duplicate, config.Error, false, "A pattern or a parameter type is defined twice."},
		{binding.InvalidExpression, config.Error, false, "Cucumber refuses a pattern."},
		{UnsupportedExpression, config.Error, false, "A pattern uses a parameter type outside the allowed set."},
		{binding.Runaway, config.Error, true, "A regular expression takes too long to match."},
		{glue.Unreadable, config.Error, false, "A definition cannot be known from its source."},
		{glue.Invalid, config.Error, false, "Cucumber refuses to load a class."},
		{IgnoredDefinition, config.Warning, false, "Cucumber passes over a definition."},
		{UnusedDefinition, config.Info, false, "No scenario uses a definition."},
		{BadRecord, config.Error, false, "The record of a standing check breaks a rule."},
	}
	for _, term := range vocabulary.Terms() {
		if term.Code != "" {
			codes = append(codes, Code{term.Code, config.Error, false, "A tag of the form " + term.Form + " breaks its rule."})
		}
	}
	return codes
}

// severities returns that of each code, as the configuration has it.
func severities(settings *config.Config) (map[string]config.Severity, error) {
	all, fixed := map[string]config.Severity{}, map[string]bool{}
	for _, code := range Codes() {
		all[code.Name], fixed[code.Name] = code.Severity, code.Fixed
	}
	for _, name := range slices.Sorted(maps.Keys(settings.Check.Severity)) {
		place := files.Display(settings.File) + ": check.severity." + name
		if all[name] == "" {
			return nil, problem.New(config.BadConfig, "`check` has no code %q", name).At(place).
				WithHint("%s", suggest.Hint(name, slices.Sorted(maps.Keys(all))))
		}
		if all[name] = settings.Check.Severity[name]; fixed[name] && all[name] != config.Error {
			return nil, problem.New(config.BadConfig, "%s must stay an error: it means that part of the suite went unchecked", name).At(place)
		}
	}
	return all, nil
}
