package check_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/suite/check"
	"acceptance/acceptance-tools/internal/testkit"
)

// fragment is a piece of a pattern, with the arguments that it gives and texts that match it or nearly do.
type fragment struct {
	pattern   string
	arguments int
	texts     string
}

func expressionFragments() []fragment {
	return []fragment{
		{"{int}", 1, "1|-20|+1|1.5|٣|x"}, {"{long}", 1, "7|1.5"}, {"{word}", 1, "red|a-b|\"q\"|a\u00a0b|two words"},
		{"{string}", 1, `"a b"|'a'|""|"a\"b"|"open|"a" "b"`}, {"{float}", 1, "1|1.5|1,5|1,000.5|1.000,5|.5|1E3|11E3|1e3|-|1."},
		{"{}", 1, "any thing|1"}, {"{colour}", 1, "red|green|blue"}, {"{size}", 1, "2x3|2x"},
		{"item(s)", 0, "item|items|itemss"}, {"is/are", 0, "is|are|is/are"}, {`a\/b`, 0, "a/b|a"}, {`\(x)`, 0, "(x)|x"},
		{"cat(s)/dog(s)", 0, "cats|dog|catdog"}, {"a.b*", 0, "a.b*|axb"}, {"é", 0, "é|É|e"},
	}
}

func regularFragments() []fragment {
	return []fragment{
		{`(\d+)`, 1, "12|٣|-1"}, {`"([^"]*)"`, 1, `"a"|""|"a"b"`}, {`(?:is|are)`, 0, "is|are|isare"}, {`((a)|(b))`, 1, "a|b|c"},
		{`(?:(a)|(b))`, 2, "a|b|ab"}, {`(?!no)\w+`, 0, "yes|not|é"}, {`(.*)`, 1, "any thing|1"}, {`a++b`, 0, "aab|b"},
		{`\p{Alpha}\h\p{Lu}`, 0, "a É|é A|a\u00a0B"}, {`([a-z&&[^b]]+)`, 1, "ac|ab"}, {`(?i:é|k)`, 0, "é|É|K"}, {`[(]x\)`, 0, "(x)|x"},
		{`[[:alpha:]]`, 0, "a|b|:"}, {`(x)?y{2,3}`, 1, "xyy|yyyy|yy"}, {`\Qa+b\E`, 0, "a+b|aab"}, {`\bcat\b`, 0, "cat|cats"},
	}
}

// generator makes groups of definitions that share a first word, and steps that aim at them.
type generator struct {
	*rand.Rand
	methods  strings.Builder
	steps    []string
	patterns map[string]bool
}

func (g *generator) define(word string) {
	fragments, pattern := expressionFragments(), "%s"
	if g.IntN(2) == 0 {
		fragments, pattern = regularFragments(), []string{"^%s$", "^%s", "%s$", "/%s/"}[g.IntN(4)]
	}
	var chosen []fragment
	body, parameters := word, 0
	for range 1 + g.IntN(2) {
		next := fragments[g.IntN(len(fragments))]
		chosen, body, parameters = append(chosen, next), body+" "+next.pattern, parameters+next.arguments
	}
	if pattern = fmt.Sprintf(pattern, body); g.patterns[pattern] {
		return
	}
	g.patterns[pattern] = true
	var formal []string
	for i := range max(0, parameters+[]int{0, 0, 0, 0, 1, -1}[g.IntN(6)]) {
		formal = append(formal, fmt.Sprint("Object p", i))
	}
	fmt.Fprintf(&g.methods, "@%s(%s) public void m%d(%s) {}\n", []string{"Given", "When", "And"}[g.IntN(3)], strconv.Quote(pattern), len(g.patterns), strings.Join(formal, ", "))
	for range 8 {
		step := word
		for _, part := range chosen {
			texts := strings.Split(part.texts, "|")
			step += " " + texts[min(g.IntN(len(texts)), g.IntN(len(texts)))]
		}
		g.steps = append(g.steps, step+[]string{"", "", "", "", "\n|a|", "\n\"\"\"\n\"\"\""}[g.IntN(6)])
	}
}

func generateSuite(t *testing.T) (dir string, steps int) {
	t.Helper()
	g := generator{Rand: rand.New(rand.NewPCG(3, 4)), patterns: map[string]bool{}}
	for i := range 320 {
		g.define(fmt.Sprint("w", i/8))
	}
	dir = t.TempDir()
	testkit.Write(t, filepath.Join(dir, "steps", "Steps.java"), `package steps;
		import io.cucumber.java.ParameterType; import io.cucumber.java.en.*;
		public class Steps {
		@ParameterType("red|green") public String colour(String s) { return s; }
		@ParameterType(name = "size", value = "(\\d+)x(\\d+)") public String both(String a, String b) { return a; }
		`+g.methods.String()+"}")
	// Cucumber skips what follows a step that fails, so each scenario has one.
	english, french := "Feature: f\n", "# language: fr\nFonctionnalité: f\n"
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

type message struct {
	Pickle *struct {
		ID, URI, Name string
	}
	TestCase *struct {
		PickleID  string
		TestSteps []struct{ ID string }
	}
	TestStepFinished *struct {
		TestStepID     string
		TestStepResult struct{ Status, Message string }
	}
}

// cucumberVerdicts returns the code that each scenario of a real run deserves, or "bound", by its name.
func cucumberVerdicts(messages []message) map[string]string {
	names, verdicts := map[string]string{}, map[string]string{}
	for _, m := range messages {
		switch {
		case m.Pickle != nil:
			names[m.Pickle.ID] = m.Pickle.Name
		case m.TestCase != nil:
			names[m.TestCase.TestSteps[0].ID] = names[m.TestCase.PickleID]
		case m.TestStepFinished != nil:
			result := m.TestStepFinished.TestStepResult
			verdict := map[string]string{"UNDEFINED": check.UnboundStep, "AMBIGUOUS": check.AmbiguousStep}[result.Status]
			if strings.Contains(result.Message, "However, the gherkin step has") || strings.Contains(result.Message, "does not take any parameters") {
				verdict = check.ArityMismatch
			}
			verdicts[names[m.TestStepFinished.TestStepID]] = cmp.Or(verdict, "bound")
		}
	}
	return verdicts
}

func TestBindingAgreesWithCucumber(t *testing.T) {
	dir, steps := generateSuite(t)
	_, messages := testkit.RunCucumber[message](t, dir, "--glue", "steps")
	want := cucumberVerdicts(messages)
	if len(want) != steps || steps < 2000 {
		t.Fatalf("Cucumber ran %d of %d steps", len(want), steps)
	}
	t.Chdir(dir)
	report, _ := checked(t, "--parameter-types", "all")
	lines := map[string][]string{}
	for name, text := range testkit.Snapshot(t, "features") {
		lines[name] = strings.Split(text, "\n")
	}
	got := map[string]check.Finding{}
	for _, f := range report.Findings {
		if f.Code != check.UnusedDefinition {
			_, name, _ := strings.Cut(lines[path.Base(f.File)][f.Line-2], ": ")
			got[name] = f
		}
	}
	seen := map[string]int{}
	for name, verdict := range want {
		if seen[verdict]++; cmp.Or(got[name].Code, "bound") != verdict {
			t.Errorf("%s: Cucumber says %s, and the check %+v", name, verdict, got[name])
		}
	}
	t.Log(seen)
	for _, verdict := range []string{"bound", check.UnboundStep, check.AmbiguousStep, check.ArityMismatch} {
		if seen[verdict] < 100 {
			t.Errorf("only %d steps are %s", seen[verdict], verdict)
		}
	}
}

func TestSnippetsBindTheirStepsInCucumber(t *testing.T) {
	t.Chdir(testkit.Unpack(t, t.TempDir(), `
-- features/a.feature --
Feature: f
  Scenario: a
    * I pay 3 coins and 1.5 notes for "tea" and 'milk' (or {water}) in a/b\c
  Scenario: b
    When it costs 5$
      | a |
  Scenario: c
    But class
      """
      """
-- features/b.feature --
# language: fr
Fonctionnalité: f
  Scénario: d
    Etant donné que l'été	dure 12345678901 jours
-- steps/Old.java --
package steps;
public class Old { @io.cucumber.java.en.Given("old") public void old() {} }
`))
	report, _ := checked(t)
	class := "package steps; import io.cucumber.java.en.*; import io.cucumber.java.fr.*; public class Pasted {"
	for _, f := range report.Findings {
		class += f.Snippet
	}
	testkit.Contains(t, class, `@When("^it costs`, "@Etantdonnéque(", `{int} coins and {word} notes for {string} and {string}`)
	testkit.Write(t, "steps/Pasted.java", class+"}")
	_, status := checked(t)
	testkit.Equal(t, status, 0)
	_, messages := testkit.RunCucumber[message](t, ".", "--glue", "steps")
	var statuses []string
	for _, m := range messages {
		if m.TestStepFinished != nil {
			statuses = append(statuses, m.TestStepFinished.TestStepResult.Status)
		}
	}
	testkit.Equal(t, statuses, []string{"PENDING", "PENDING", "PENDING", "PENDING"})
}

func TestCucumberCannotRunAHyphenatedLanguage(t *testing.T) {
	t.Chdir(testkit.Unpack(t, t.TempDir(), `
-- features/a.feature --
# language: en-au
Pretty much: f
  Awww, look mate: s
    Y'know a
-- steps/Steps.java --
package steps;
public class Steps { @io.cucumber.java.en_au.Yknow("a") public void a() {} }
`))
	report, _ := checked(t)
	expectFindings(t, report.Findings, []string{"error UNSUPPORTED_LANGUAGE features/a.feature:1"})
	result, _ := testkit.RunCucumber[message](t, ".", "--glue", "steps")
	testkit.Contains(t, result.Output(), "IllformedLocaleException")
}
