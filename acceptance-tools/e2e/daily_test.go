//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
	"acceptance/acceptance-tools/internal/testkit/browser"
)

// lineAfter returns the rest of the first line of the output that starts with the prefix.
func lineAfter(t *testing.T, output, prefix string) string {
	t.Helper()
	found := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(prefix) + `(.*)$`).FindStringSubmatch(output)
	if found == nil {
		t.Fatalf("no line starts with %q in:\n%s", prefix, output)
	}
	return found[1]
}

func TestFromARedPassToItsCauseAndBack(t *testing.T) {
	p := newProject(t)
	p.write("acceptance.json", `{"glue": ["shop"], "standard_steps": true}`)
	p.add(buildFile, `tasks.withType(Test).configureEach { testLogging.events 'passed', 'failed', 'skipped', 'standardOut' }`)
	p.write("acceptance-jvm/src/test/java/shop/Till.java", `package shop;
		public class Till {
			@io.cucumber.java.en.Given("the till is counted")
			public void count() {
				System.out.println("counting \u001b[2J");
				acceptancetools.driver.Driver.current().run("sh", "-c", "seq 3000; echo the till is $0 >&2; exit 3", "locked");
				throw new IllegalStateException("no money");
			}
		}`)
	p.feature("Feature: Only\nScenario: Count\x1b[2Jing\nGiven the till is counted\n" + `
		Scenario: Greeting
			When I start "sh -c 'echo Name?; read name; echo Hello, $name'" in a terminal
			And I wait for "Name?"
			And I type "Jo"
			And I wait for it to end
		Scenario: Forgetting
			Given a step that nobody wrote
		@wip @wip-owner:shop @wip-since:2026-01-05
		Scenario: Refunds
			Then -1 is positive`)

	console := p.red("acceptance")
	testkit.Contains(t, console, "[1 of 3] FAILED  Only > Count\uFFFD[2Jing\n    no money\n", "[2 of 3] passed  Only > Greeting\n",
		"    counting \uFFFD[2J\n", `@Given("a step that nobody wrote")`, "3 tests completed, 2 failed\n",
		"(tests/scenarios/only.feature:2, ", "| java.lang.IllegalStateException: no money\n|   at shop.Till.count(Till.java:7)\n",
		"| exited 3 after ", "| 3000\n| --- stderr\n| the till is locked\n")
	testkit.Lacks(t, console, "\x1b", "skipped", "SKIPPED\n", "Refunds", "| 2000\n")

	tab := browser.Start(t)
	tab.Visit(lineAfter(t, console, "report: "))
	testkit.Equal(t, tab.Text("h1"), "2 gating failures")
	tab.Click("#failures a", "Count")
	tab.Until(`all("pre.output").length === 2`)
	testkit.Contains(t, tab.Text("pre.output"), "\n2000\n", "the till is locked")
	tab.Click("#list .name", "Greeting")
	tab.Until(`all("pre.screen").length`)
	tab.Screenshot("real-run")
	testkit.Contains(t, tab.Text("pre.screen"), "Name?\nJo\nHello, Jo")
	testkit.Equal(t, tab.Incidents, nil)

	rerun := strings.Fields(lineAfter(t, console, "Run it again: gradle "))
	testkit.Contains(t, p.trial(p.red, rerun[1:]...), "[1 of 1] FAILED", "the till is locked", "trial: failed (0 of 1 passed)")
	testkit.Lacks(t, p.read("acceptance-jvm/build/tmp/acceptanceRun/prepared.json"), "AllureCucumber7Jvm")
	testkit.Contains(t, p.trial(p.red, "--from", "build/acceptance"), "trial: failed (0 of 2 passed)")

	// A trial that does not even compile leaves no earlier page.
	p.write("acceptance-jvm/src/test/java/shop/Till.java", "not Java")
	p.trial(p.red, "--failed")
	tab.Reload()
	testkit.Equal(t, tab.Text("h1"), "Incomplete")
}

func TestAFilterThatAPassWouldIgnoreIsRefusedBeforeTheEvidenceIsTouched(t *testing.T) {
	p := greenProject(t)
	p.green("acceptance", "--dry-run") // The configuration cache now has a build without a filter.
	const pointer = "cannot select scenarios: a pass runs all of its own. To run some, use `gradle acceptanceRun --"
	testkit.Contains(t, p.red("acceptance", "-Dcucumber.filter.name=Ordering"), "-Dcucumber.filter.name "+pointer+"name")
	testkit.Contains(t, p.red("acceptanceRun", "-Pcucumber.features=a"), "-Pcucumber.features "+pointer+"scenario")
	testkit.Contains(t, p.red("acceptanceScenarios", "--tests", "Ordering"), "--tests "+pointer+"name")
	p.env = []string{"CUCUMBER_FILTER_NAME=Ordering"}
	testkit.Contains(t, p.red("acceptance"), "CUCUMBER_FILTER_NAME "+pointer+"name")
	p.green("acceptanceSetup") // The team's own tests may well want it.
	testkit.Equal(t, p.verify("--require-passed"), 0)
}

func TestATrialThatIsCutShortOrStale(t *testing.T) {
	p := greenProject(t)
	flag := filepath.Join(t.TempDir(), "second round")
	p.feature(`Feature: Only
		Scenario: Failing, and then crashing
			Given the checkout is given "test -e '` + flag + `' || ! touch '` + flag + `'"
			And the JVM halts with 7`)
	testkit.Contains(t, p.trial(p.red, "--repeat", "3"), "did not run to their end", "exit value 7", "Run it again: ",
		"only.feature:2: failed 1 of 1", "trial: failed (0 of 1 passed all 3 times)")

	p.scenario("", "1 is positive")
	testkit.Contains(t, p.trial(p.red, "-x", "compileTestJava"), "The build excludes :compileTestJava")

	p.write("acceptance-jvm/src/test/java/shop/Hook.java", "package shop; public class Hook { @io.cucumber.java.BeforeAll public void start() {} }")
	console := p.trial(p.red)
	testkit.Contains(t, console, "The run failed outside any scenario:", "public static void")
	testkit.Lacks(t, console, "at org.junit.")
}

func TestAScenarioThatFailsOneTimeInThree(t *testing.T) {
	p := newProject(t)
	committed := strings.TrimSpace(testkit.Git(t, p.dir, "rev-parse", "HEAD"))
	t.Cleanup(func() { testkit.Git(t, p.dir, "reset", "--quiet", "--hard", committed) })
	kept := t.TempDir()
	p.feature(`Feature: Only
		Scenario: Steady
			When I order "tea"
		Scenario: Unsteady
			Given the checkout is given "echo >>` + kept + `/count; test $(( $(wc -l <` + kept + `/count) % 3 )) != 2"`)
	testkit.Commit(t, p.dir)

	testkit.Contains(t, p.red("acceptanceRun", "--repeat", "3"), "[6 of 6] passed  Only > Unsteady",
		"only.feature:2: failed 0 of 3: Steady", "only.feature:4: failed 1 of 3: Unsteady", "trial: failed (1 of 2 passed all 3 times)")

	history := filepath.Join(kept, "history.jsonl")
	night := func(build func(...string) string) testkit.Result {
		build("acceptance")
		testkit.Succeed(t, p.tool("history", "add", "--file", history, root))
		return testkit.Run(t, p.tool("report", root, "--history", history))
	}
	const flaky = "it has both passed and failed on the same commit and CLI"
	testkit.Lacks(t, night(p.green).Stdout, flaky)
	second := night(p.red)
	testkit.Contains(t, second.Stdout, "1 of 2 nights  "+flaky, "1 gating failure, 1 new")
	testkit.Equal(t, second.Status, 1)
	testkit.Equal(t, p.verify("--require-passed"), 1)

	// A trial in which it passes changes nothing about that.
	testkit.Contains(t, p.trial(p.green, "--failed"), "trial: passed (1 of 1 passed)")
	testkit.Equal(t, p.verify("--require-passed"), 1)
	count, err := os.ReadFile(filepath.Join(kept, "count"))
	testkit.Must(t, err)
	testkit.Equal(t, len(count), 6) // Nothing was ever retried.
}
