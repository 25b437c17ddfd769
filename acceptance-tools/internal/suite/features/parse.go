package features

import (
	"fmt"
	"strings"
	"unicode/utf8"

	gherkin "github.com/cucumber/gherkin/go/v28"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/cucumber"
)

// Parse reads the content of the feature file at path. When Cucumber would refuse it, the fault is the first reason.
func Parse(path string, data []byte) (*Feature, *source.Fault) {
	feature := &Feature{Path: path, Language: gherkin.DefaultDialect}
	fault := parse(feature, data)
	if fault == nil {
		fault = compile(feature)
	}
	if fault != nil {
		fault.Path = path
		return &Feature{Path: path}, fault
	}
	return feature, nil
}

func parse(feature *Feature, data []byte) *source.Fault {
	text, err := Decode(data)
	if err != nil {
		return &source.Fault{Position: source.Position{Line: 1, Column: 1}, Problem: problem.From(err)}
	}
	lines := &matcher{rest: unifyLineEnds(text), dialect: cucumber.DialectOf(feature.Language)}
	built := &builder{feature: feature}
	parser := gherkin.NewParser(built)
	parser.StopAtFirstError(true)
	if err := parser.Parse(lines, lines); err != nil && built.fault == nil {
		return explain(err, text, built)
	}
	return built.fault
}

// explain puts the parser's refusal, which it gives only as text, into an author's words.
func explain(refusal error, text string, built *builder) *source.Fault {
	var number int
	_, place, _ := strings.Cut(refusal.Error(), "(")
	_, _ = fmt.Sscanf(place, "%d:", &number)
	lines := &matcher{rest: unifyLineEnds(text)}
	line, _, _ := lines.Scan()
	for line.LineNumber < number {
		line, _, _ = lines.Scan()
	}
	if !line.AtEof {
		return &source.Fault{Position: positionOf(line), Problem: unexpected(line.TrimmedLineText, built)}
	}
	message := "the file ends where a title must follow"
	if built.last.Type == gherkin.TokenTypeDocStringSeparator {
		message = "this doc string is never closed"
	}
	return &source.Fault{Position: source.Position(*built.last.Location), Problem: problem.New(ParseError, "%s", message)}
}

func unexpected(line string, built *builder) problem.Problem {
	switch {
	case strings.ContainsRune(line, 0):
		return problem.New(ParseError, "the line holds NUL characters, as UTF-16 and binary files do").WithHint("save the file as UTF-8")
	case strings.ContainsRune(line, utf8.RuneError):
		return problem.New(ParseError, "%s is no Gherkin, and holds bytes that are not UTF-8", Quote(line)).
			WithHint(`save the file as UTF-8, or name its encoding in a first line such as "# encoding: iso-8859-1"`)
	case built.last == nil || built.last.Type == gherkin.TokenTypeLanguage:
		return problem.New(ParseError, "expected %q, found %s", cucumber.DialectOf(built.feature.Language).Feature, Quote(line)).
			WithHint(`only comments and tags stand before the feature; for another language, start with a line such as "# language: fr"`)
	case built.last.Type == gherkin.TokenTypeTagLine:
		return problem.New(ParseError, "%s cannot follow tags here", Quote(line)).
			WithHint("tags stand on the Feature, a Rule, a Scenario or Examples")
	}
	return problem.New(ParseError, "%s is not a step, a table row or a title that can stand here", Quote(line)).
		WithHint("keywords are case-sensitive, a title's keyword ends in a colon, and a Background comes before the scenarios")
}
