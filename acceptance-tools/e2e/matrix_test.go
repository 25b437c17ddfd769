//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// stack is a team's repository before it adopts the product: an archive of testdata/matrix, with the CLI and the suite
// that all stacks share.
type stack struct {
	archive string
	// cli and suite are the folders of the projects that get those sources.
	cli, suite string
	// gradle and jdk name tools of scripts/toolchain. Both are empty for the pinned ones.
	gradle, jdk string
	// kotlinSteps says that the archive has the step definitions, in place of those in Java.
	kotlinSteps bool
	// cucumber is the version that must run.
	cucumber string
	// ownScenarios is how many gating scenarios the archive adds to the two that all share.
	ownScenarios int
}

func TestTheOldestStack(t *testing.T) {
	p := stack{archive: "oldest", gradle: "gradle-8.9", jdk: "jdk-17", cucumber: "7.20.1"}.adopt(t)
	testkit.Contains(t, p.read("pins.json"), `"version": "8.9"`, `"jdk": "17"`)
	testkit.Contains(t, p.green("-Ppass=wip"), "Reusing configuration cache")
	trial := []string{"acceptanceRun", "--scenario", "src/test/resources", "--name", "Opening", "--repeat", "2"}
	testkit.Contains(t, p.green(trial...), "trial: passed (2 of 2 passed all 2 times)")
	again := p.green(trial...)
	testkit.Contains(t, again, "[4 of 4] passed  ", "trial: passed (2 of 2 passed all 2 times)", "Reusing configuration cache")
	testkit.Lacks(t, again, "5 of 4")

	// The standard steps alone, with no class for Gradle to start from.
	p.remove("src/test/java")
	p.write("acceptance.json", strings.Replace(p.read("acceptance.json"), "{", `{"standard_steps": true,`, 1))
	p.write("src/test/resources/shop/shop.feature", "Feature: Shop\nScenario: Opening\nWhen I run \"shop\"\nThen stdout contains \"open\"\n")
	testkit.Contains(t, p.green("-Ppass=gating", "acceptance"), "gating: passed (1 of 1 passed)")
}

func TestTheNewestStack(t *testing.T) {
	p := stack{archive: "newest", cli: "shop", suite: "tests", cucumber: "8.1.0", ownScenarios: 1}.adopt(t)
	testkit.Contains(t, p.green("-Ppass=wip"), "Isolated projects is an incubating feature", "Reusing configuration cache")
	testkit.Contains(t, p.green("acceptanceRun", "--name", "Opening"), "trial: passed (2 of 2 passed)")
}

func TestAStackWithSpringAndAlluresAdapter(t *testing.T) {
	testkit.OnlyInTestAll(t, "each Gradle needs a daemon of its own")
	p := stack{archive: "adapter", cli: "shop", suite: "shop", gradle: "gradle-8.11.1", jdk: "jdk-17", cucumber: "7.34.8"}.adopt(t)
	testkit.Contains(t, p.read("shop/build/tmp/acceptance/gating/prepared.json"), "AllureCucumber7Jvm")
}

func TestAStackWithKotlinStepsAndNoAdapter(t *testing.T) {
	testkit.OnlyInTestAll(t, "Kotlin's compiler is a large download")
	p := stack{archive: "kotlin", kotlinSteps: true, cucumber: "7.34.8"}.adopt(t)
	testkit.Lacks(t, p.read("build/tmp/acceptance/gating/prepared.json"), "AllureCucumber7Jvm")
}

// adopt goes from init, whose lines are the only edits, to verified evidence.
func (s stack) adopt(t *testing.T) *project {
	p := s.unpack(t)
	p.adoptAsPrinted()
	testkit.Lacks(t, p.read("acceptance.json"), "standard_steps")
	commit := testkit.Commit(t, p.dir)

	testkit.Contains(t, testkit.Run(t, p.tool("check")).Stdout, "ok: 0 errors, 0 warnings")
	testkit.Succeed(t, p.tool("pins", "check"))

	build := filepath.Join(s.suite, "build")
	bundle := p.path(filepath.Join(build, "acceptance"))
	scenarios := 2 + s.ownScenarios
	p.green("build")
	testkit.Equal(t, passedInTheirSuite(t, p.path(filepath.Join(build, "test-results/test"))), scenarios)
	if _, err := os.Stat(bundle); err == nil {
		t.Error("the team's own suite wrote evidence")
	}

	theirReport := filepath.Join(build, "theirs.html")
	p.remove(theirReport)
	gating := p.green("-Ppass=gating", "acceptance")
	testkit.Contains(t, gating, fmt.Sprintf("gating: passed (%d of %[1]d passed)", scenarios))
	testkit.Lacks(t, gating, "SETTING_OVERRIDDEN", "OTHER_CUCUMBER")
	testkit.Contains(t, p.read(theirReport), "the shop opens for 1.5 euros")

	testkit.Contains(t, p.green("-Ppass=wip"), "wip: failed (0 of 1 passed")
	testkit.Succeed(t, p.tool("verify-artifact", "--require-passed", "--expect-commit", commit))
	got := readEvidence(t, bundle)
	testkit.Equal(t, got.CLIVersion, "1.4")
	testkit.Equal(t, got.Dirty, false)
	testkit.Equal(t, got.Passes["gating"].Cucumber, s.cucumber)
	testkit.Equal(t, got.Passes["wip"].Scenarios, counts{Total: 1, Failed: 1})
	return p
}

func (s stack) unpack(t *testing.T) *project {
	p := adopter(t)
	if s.gradle != "" {
		p.useTools(s.gradle, s.jdk)
	}
	places := strings.NewReplacer("-- cli/", "-- ./"+s.cli+"/", "-- suite/", "-- ./"+s.suite+"/")
	testkit.Unpack(t, p.dir, places.Replace(testkit.Read(t, "testdata/matrix/shared.txtar")))
	testkit.Unpack(t, p.dir, testkit.Read(t, "testdata/matrix/"+s.archive+".txtar"))
	if s.kotlinSteps {
		p.remove(filepath.Join(s.suite, "src/test/java/shop/steps"))
	}
	testkit.Commit(t, p.dir)
	return p
}

// passedInTheirSuite counts the tests in Gradle's results that neither failed nor were skipped.
func passedInTheirSuite(t *testing.T, results string) int {
	t.Helper()
	passed := 0
	for name, text := range testkit.Snapshot(t, results) {
		if strings.HasSuffix(name, ".xml") {
			passed += strings.Count(text, "<testcase ") - strings.Count(text, "<skipped") - strings.Count(text, "<failure")
		}
	}
	return passed
}
