package check

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/suite/features"
)

// checkStructure reports what Cucumber accepts in a feature file, but no author means.
func (c *checker) checkStructure() {
	for _, feature := range c.suite.Features {
		c.checkLanguage(feature)
		c.checkProse(feature)
		named := map[string]int{}
		for _, declaration := range feature.Declarations {
			c.checkDeclaration(feature.Path, declaration)
			if first, ok := named[declaration.Name]; ok {
				c.report(feature.Path, declaration.Position, problem.New(DuplicateScenarioName,
					"the scenario on line %d is also named %s", first, features.Quote(declaration.Name)).
					WithHint("reports can show the two as retries of one"))
			} else {
				named[declaration.Name] = declaration.Line
			}
		}
	}
}

// checkLanguage knows that Cucumber-JVM 7.34 makes a Locale of the whole code, which throws at a hyphen.
func (c *checker) checkLanguage(feature *features.Feature) {
	if strings.Contains(feature.Language, "-") && len(feature.Scenarios) > 0 {
		c.add(whereItGates(slices.ContainsFunc(feature.Scenarios, c.gates.Run), c.finding(feature.Path, source.Position{Line: 1, Column: 1},
			problem.New(UnsupportedLanguage, "Cucumber-JVM 7.34 crashes on scenarios in %q, as in any language whose code has a hyphen", feature.Language).
				WithHint(`if your release runs them, set this code to "off" under check.severity`))))
	}
}

func (c *checker) checkDeclaration(path string, declaration *features.Declaration) {
	if len(declaration.Steps) == 0 {
		c.report(path, declaration.Position, problem.New(NoSteps, "the scenario %s has no steps, so it would always pass", features.Quote(declaration.Name)))
	}
	if lacksExamples(declaration) {
		c.report(path, declaration.Position, problem.New(NoExamples, "the outline %s has no Examples", features.Quote(declaration.Name)).
			WithHint("add Examples, or make it a plain scenario"))
	}
	for _, examples := range declaration.Examples {
		if len(examples.Rows) == 0 {
			c.report(path, examples.Position, problem.New(NoExamples, "these Examples have no row below a header, so they run nothing"))
		}
	}
}

func lacksExamples(declaration *features.Declaration) bool {
	return declaration.Outline && len(declaration.Examples) == 0
}

func (c *checker) checkProse(feature *features.Feature) {
	if len(feature.Prose) == 0 {
		return
	}
	dialect := cucumber.DialectOf(feature.Language)
	// "And" and "But" start many a line of real prose, and "*" many a list.
	leading := dialect.GivenWhenThen
	titles := slices.Concat(dialect.Scenario, dialect.Background, dialect.Examples)
	for i, line := range feature.Prose {
		beforeStep := i+1 < len(feature.Prose) && startsStep(feature.Prose[i+1], leading)
		switch {
		case startsTitle(line.Text, titles, beforeStep):
			c.report(feature.Path, line.Position, problem.New(StepInDescription, "%s looks like a title, but Cucumber takes it for description", features.Quote(line.Text)).
				WithHint("a title's keyword is case-sensitive and ends in a colon"))
		case startsStep(line, leading):
			c.report(feature.Path, line.Position, problem.New(StepInDescription, "%s looks like a step, but Cucumber takes it for description", features.Quote(line.Text)).
				WithHint("a step stands under a scenario, and its keyword is case-sensitive and followed by a plain space"))
		}
	}
}

// afterKeyword returns what follows a keyword, in any case and without its space or colon, at the start of text.
func afterKeyword(text, keyword string) (string, bool) {
	word := strings.TrimRight(keyword, " :")
	if len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) {
		return "", false
	}
	next, _ := utf8.DecodeRuneInString(text[len(word):])
	return text[len(word):], word == keyword || !unicode.IsLetter(next)
}

// startsStep is strict where no step can stand, since a feature's description is prose more often than not.
func startsStep(line features.Prose, keywords []string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool {
		_, near := afterKeyword(line.Text, keyword)
		return near && (line.BeforeSteps || strings.HasPrefix(line.Text, keyword))
	})
}

func startsTitle(text string, keywords []string, beforeStep bool) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool {
		rest, near := afterKeyword(text, keyword)
		return near && (beforeStep || strings.HasPrefix(strings.TrimSpace(rest), ":"))
	})
}
