package check_test

import (
	"cmp"
	"encoding/json"
	"path"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/suite/check"
	"acceptance/acceptance-tools/internal/testkit"
)

// cucumberRun is an answer of RunSuites.java.
type cucumberRun struct {
	Output   []byte
	Messages []message
}

// message is one of a Cucumber run, in which a pickle is a scenario.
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

// runCucumber runs suites whose glue is the package "steps" in one JVM, and returns the runs by their folders.
func runCucumber(t *testing.T, dirs ...string) map[string]cucumberRun {
	t.Helper()
	var questions [][]string
	for _, dir := range dirs {
		questions = append(questions, []string{dir, "steps"})
	}
	program := testkit.Repo("acceptance-tools", "internal", "suite", "testdata", "RunSuites.java")
	runs := map[string]cucumberRun{}
	for i, answer := range testkit.AskJava(t, program, questions) {
		var run cucumberRun
		testkit.Must(t, json.Unmarshal([]byte(answer), &run))
		runs[dirs[i]] = run
	}
	return runs
}

func TestAgreesWithCucumber(t *testing.T) {
	generated, steps := generateSuite(t)
	pasted := suiteWithPastedSnippets(t)
	hyphenated := testkit.Unpack(t, t.TempDir(), hyphenatedSuite)
	runs := runCucumber(t, generated, pasted, hyphenated)

	t.Run("on the binding of each step", func(t *testing.T) {
		want := cucumberVerdicts(runs[generated].Messages)
		if len(want) != steps || steps < 2000 {
			t.Fatalf("Cucumber ran %d of %d steps", len(want), steps)
		}
		t.Chdir(generated)
		expectVerdicts(t, want)
	})
	t.Run("snippets bind their steps", func(t *testing.T) {
		var statuses []string
		for _, m := range runs[pasted].Messages {
			if m.TestStepFinished != nil {
				statuses = append(statuses, m.TestStepFinished.TestStepResult.Status)
			}
		}
		testkit.Equal(t, statuses, []string{"PENDING", "PENDING", "PENDING", "PENDING"})
	})
	t.Run("it cannot run a hyphenated language", func(t *testing.T) {
		testkit.Contains(t, string(runs[hyphenated].Output), "IllformedLocaleException")
	})
}

// bound is the verdict on a step that deserves no finding.
const bound = "bound"

// cucumberVerdicts returns the code that the one step of each scenario deserves, or bound, by the scenario's name.
func cucumberVerdicts(messages []message) map[string]string {
	nameOfPickle := map[string]string{}
	nameOfStep := map[string]string{}
	verdicts := map[string]string{}
	for _, m := range messages {
		switch {
		case m.Pickle != nil:
			nameOfPickle[m.Pickle.ID] = m.Pickle.Name
		case m.TestCase != nil:
			nameOfStep[m.TestCase.TestSteps[0].ID] = nameOfPickle[m.TestCase.PickleID]
		case m.TestStepFinished != nil:
			result := m.TestStepFinished.TestStepResult
			verdicts[nameOfStep[m.TestStepFinished.TestStepID]] = verdictOf(result.Status, result.Message)
		}
	}
	return verdicts
}

func verdictOf(status, failure string) string {
	switch {
	case strings.Contains(failure, "However, the gherkin step has"),
		strings.Contains(failure, "does not take any parameters"):
		return check.ArityMismatch
	case status == "UNDEFINED":
		return check.UnboundStep
	case status == "AMBIGUOUS":
		return check.AmbiguousStep
	}
	return bound
}

// expectVerdicts checks the generated suite in the working directory, and compares each scenario with Cucumber's run.
func expectVerdicts(t *testing.T, want map[string]string) {
	t.Helper()
	findings := findingsByScenario(t)
	counts := map[string]int{}
	for name, verdict := range want {
		counts[verdict]++
		if got := cmp.Or(findings[name].Code, bound); got != verdict {
			t.Errorf("%s: Cucumber says %s, and the check %+v", name, verdict, findings[name])
		}
	}
	t.Log(counts)
	for _, verdict := range []string{bound, check.UnboundStep, check.AmbiguousStep, check.ArityMismatch} {
		if counts[verdict] < 100 {
			t.Errorf("only %d steps are %s", counts[verdict], verdict)
		}
	}
}

// findingsByScenario returns the findings about the steps of the generated suite, by their scenarios' names.
func findingsByScenario(t *testing.T) map[string]check.Finding {
	t.Helper()
	report, _ := checked(t, "--parameter-types", "all")
	linesOfFile := map[string][]string{}
	for name, text := range testkit.Snapshot(t, "features") {
		linesOfFile[name] = strings.Split(text, "\n")
	}
	findings := map[string]check.Finding{}
	for _, f := range report.Findings {
		if f.Code == check.UnusedDefinition {
			continue
		}
		titleLine := f.Line - 1
		title := linesOfFile[path.Base(f.File)][titleLine-1]
		_, name, _ := strings.Cut(title, ": ")
		findings[name] = f
	}
	return findings
}

const unboundSuite = `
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
`

// suiteWithPastedSnippets writes unboundSuite, adds the class Pasted with the check's snippets, and returns the folder.
func suiteWithPastedSnippets(t *testing.T) string {
	t.Helper()
	dir := testkit.Unpack(t, t.TempDir(), unboundSuite)
	t.Chdir(dir)
	report, _ := checked(t)
	class := "package steps; import io.cucumber.java.en.*; import io.cucumber.java.fr.*; public class Pasted {"
	for _, f := range report.Findings {
		class += f.Snippet
	}
	testkit.Write(t, "steps/Pasted.java", class+"}")
	return dir
}

func TestSnippetsBindTheirSteps(t *testing.T) {
	t.Chdir(suiteWithPastedSnippets(t))
	testkit.Contains(t, testkit.Read(t, "steps/Pasted.java"),
		`@When("^it costs`, "@Etantdonnéque(", `{int} coins and {word} notes for {string} and {string}`)
	_, status := checked(t)
	testkit.Equal(t, status, 0)
}

const hyphenatedSuite = `
-- features/a.feature --
# language: en-au
Pretty much: f
  Awww, look mate: s
    Y'know a
-- steps/Steps.java --
package steps;
public class Steps { @io.cucumber.java.en_au.Yknow("a") public void a() {} }
`

func TestAHyphenatedLanguageIsAnError(t *testing.T) {
	t.Chdir(testkit.Unpack(t, t.TempDir(), hyphenatedSuite))
	report, _ := checked(t)
	expectFindings(t, report.Findings, []string{"error UNSUPPORTED_LANGUAGE features/a.feature:1"})
}
