package check_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// fragment is a piece of a pattern.
type fragment struct {
	pattern string
	// arguments is how many it gives.
	arguments int
	// texts match it or nearly do. "|" stands between them, and the matching ones tend to come first.
	texts string
}

func expressionFragments() []fragment {
	return []fragment{
		{pattern: "{int}", arguments: 1, texts: "1|-20|+1|1.5|٣|x"},
		{pattern: "{long}", arguments: 1, texts: "7|1.5"},
		{pattern: "{word}", arguments: 1, texts: "red|a-b|\"q\"|a\u00a0b|two words"},
		{pattern: "{string}", arguments: 1, texts: `"a b"|'a'|""|"a\"b"|"open|"a" "b"`},
		{pattern: "{float}", arguments: 1, texts: "1|1.5|1,5|1,000.5|1.000,5|.5|1E3|11E3|1e3|-|1."},
		{pattern: "{}", arguments: 1, texts: "any thing|1"},
		{pattern: "{colour}", arguments: 1, texts: "red|green|blue"},
		{pattern: "{size}", arguments: 1, texts: "2x3|2x"},
		{pattern: "item(s)", arguments: 0, texts: "item|items|itemss"},
		{pattern: "is/are", arguments: 0, texts: "is|are|is/are"},
		{pattern: `a\/b`, arguments: 0, texts: "a/b|a"},
		{pattern: `\(x)`, arguments: 0, texts: "(x)|x"},
		{pattern: "cat(s)/dog(s)", arguments: 0, texts: "cats|dog|catdog"},
		{pattern: "a.b*", arguments: 0, texts: "a.b*|axb"},
		{pattern: "é", arguments: 0, texts: "é|É|e"},
	}
}

func regexFragments() []fragment {
	return []fragment{
		{pattern: `(\d+)`, arguments: 1, texts: "12|٣|-1"},
		{pattern: `"([^"]*)"`, arguments: 1, texts: `"a"|""|"a"b"`},
		{pattern: `(?:is|are)`, arguments: 0, texts: "is|are|isare"},
		{pattern: `((a)|(b))`, arguments: 1, texts: "a|b|c"},
		{pattern: `(?:(a)|(b))`, arguments: 2, texts: "a|b|ab"},
		{pattern: `(?!no)\w+`, arguments: 0, texts: "yes|not|é"},
		{pattern: `(.*)`, arguments: 1, texts: "any thing|1"},
		{pattern: `a++b`, arguments: 0, texts: "aab|b"},
		{pattern: `\p{Alpha}\h\p{Lu}`, arguments: 0, texts: "a É|é A|a\u00a0B"},
		{pattern: `([a-z&&[^b]]+)`, arguments: 1, texts: "ac|ab"},
		{pattern: `(?i:é|k)`, arguments: 0, texts: "é|É|K"},
		{pattern: `[(]x\)`, arguments: 0, texts: "(x)|x"},
		{pattern: `[[:alpha:]]`, arguments: 0, texts: "a|b|:"},
		{pattern: `(x)?y{2,3}`, arguments: 1, texts: "xyy|yyyy|yy"},
		{pattern: `\Qa+b\E`, arguments: 0, texts: "a+b|aab"},
		{pattern: `\bcat\b`, arguments: 0, texts: "cat|cats"},
	}
}

// generator makes definitions, and steps that aim at them.
type generator struct {
	random  *rand.Rand
	methods strings.Builder
	steps   []string
	// patterns are those that have been defined.
	patterns map[string]bool
}

func pick[T any](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

// define adds a definition whose pattern is a word and one or two fragments, and some steps for it.
func (g *generator) define(word string) {
	const stepsPerDefinition = 8
	fragments := expressionFragments()
	form := "%s"
	if asRegex := pick(g.random, true, false); asRegex {
		fragments = regexFragments()
		form = pick(g.random, "^%s$", "^%s", "%s$", "/%s/")
	}
	var chosen []fragment
	body := word
	arguments := 0
	for range pick(g.random, 1, 2) {
		next := pick(g.random, fragments...)
		chosen = append(chosen, next)
		body += " " + next.pattern
		arguments += next.arguments
	}
	pattern := fmt.Sprintf(form, body)
	if g.patterns[pattern] {
		return
	}
	g.patterns[pattern] = true
	g.addMethod(pattern, arguments)
	for range stepsPerDefinition {
		g.addStep(word, chosen)
	}
}

// addMethod adds a method that sometimes takes one parameter too many or too few.
func (g *generator) addMethod(pattern string, arguments int) {
	var parameters []string
	for i := range max(0, arguments+pick(g.random, 0, 0, 0, 0, 1, -1)) {
		parameters = append(parameters, fmt.Sprint("Object p", i))
	}
	keyword := pick(g.random, "Given", "When", "And")
	fmt.Fprintf(&g.methods, "@%s(%q) public void m%d(%s) {}\n",
		keyword, pattern, len(g.patterns), strings.Join(parameters, ", "))
}

// addStep adds a step with a text for each fragment, and sometimes a data table or a doc string.
func (g *generator) addStep(word string, fragments []fragment) {
	const dataTable, docString = "\n|a|", "\n\"\"\"\n\"\"\""
	step := word
	for _, part := range fragments {
		texts := strings.Split(part.texts, "|")
		early := min(g.random.IntN(len(texts)), g.random.IntN(len(texts)))
		step += " " + texts[early]
	}
	g.steps = append(g.steps, step+pick(g.random, "", "", "", "", dataTable, docString))
}

// generateSuite writes a suite with one step in each scenario, since Cucumber skips what follows a step that fails. It
// returns the folder and the number of steps.
func generateSuite(t *testing.T) (dir string, steps int) {
	t.Helper()
	// The definitions that share a first word may match each other's steps.
	const words, definitionsPerWord = 40, 8
	g := generator{random: rand.New(rand.NewPCG(3, 4)), patterns: map[string]bool{}}
	for word := range words {
		for range definitionsPerWord {
			g.define(fmt.Sprint("w", word))
		}
	}
	dir = t.TempDir()
	testkit.Write(t, filepath.Join(dir, "steps", "Steps.java"), `package steps;
		import io.cucumber.java.ParameterType; import io.cucumber.java.en.*;
		public class Steps {
		@ParameterType("red|green") public String colour(String s) { return s; }
		@ParameterType(name = "size", value = "(\\d+)x(\\d+)") public String both(String a, String b) { return a; }
		`+g.methods.String()+"}")
	english := "Feature: f\n"
	french := "# language: fr\nFonctionnalité: f\n" // French writes numbers differently.
	for i, step := range g.steps {
		if i%4 == 0 {
			french += fmt.Sprintf("Scénario: s%d\nSoit %s\n", i, step)
		} else {
			english += fmt.Sprintf("Scenario: s%d\nThen %s\n", i, step)
		}
	}
	testkit.Write(t, filepath.Join(dir, "features", "en.feature"), english)
	testkit.Write(t, filepath.Join(dir, "features", "fr.feature"), french)
	return dir, len(g.steps)
}
