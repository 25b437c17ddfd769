package cucumber

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	gherkin "github.com/cucumber/gherkin/go/v28"
)

// Dialect holds the keywords of a spoken language. In each list the longest comes first, so that it wins over one
// that is its prefix.
type Dialect struct {
	// The keywords of titles end in their colon. Scenario includes those of Outline.
	Feature, Rule, Background, Scenario, Outline, Examples []string
	// The keywords of steps end in a space, in languages that put one there. Step has them all.
	Given, When, Then, Step []string
}

var dialects sync.Map

// DialectOf returns the keywords that Cucumber-JVM has for a language, or nil when it has none.
func DialectOf(language string) *Dialect {
	if known, ok := dialects.Load(language); ok {
		return known.(*Dialect)
	}
	builtin := gherkin.DialectsBuiltin().GetDialect(language)
	if builtin == nil {
		return nil
	}
	words := maps.Clone(builtin.Keywords)
	update(language, words)
	list := func(suffix string, kinds ...string) []string {
		var all []string
		for _, kind := range kinds {
			for _, word := range words[kind] {
				all = append(all, word+suffix)
			}
		}
		slices.SortFunc(all, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
		return slices.Compact(all)
	}
	dialect := &Dialect{
		Feature: list(":", "feature"), Rule: list(":", "rule"), Background: list(":", "background"),
		Scenario: list(":", "scenario", "scenarioOutline"), Outline: list(":", "scenarioOutline"), Examples: list(":", "examples"),
		Given: list("", "given"), When: list("", "when"), Then: list("", "then"), Step: list("", stepKinds()...),
	}
	dialects.Store(language, dialect)
	return dialect
}

func stepKinds() []string {
	return []string{"given", "when", "then", "and", "but"}
}

// update brings the Go library's keywords up to those of Cucumber-JVM's newer Gherkin.
func update(language string, words map[string][]string) {
	switch language {
	case "af":
		words["rule"] = []string{"Reël", "Reel"}
	case "gj":
		words["rule"] = []string{"નિયમ"}
	case "ru":
		words["examples"] = slices.Concat(words["examples"], []string{"Значения"})
	case "ga", "ko", "ta":
		for _, kind := range stepKinds() {
			words[kind] = slices.Clone(words[kind])
			for i, word := range words[kind] {
				words[kind][i] = strings.TrimRight(word, " ") + " "
			}
		}
	}
}
