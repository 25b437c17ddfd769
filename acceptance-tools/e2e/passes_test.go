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

func TestGatingThenWipIntoOneFolder(t *testing.T) {
	p := newProject(t)
	p.env = []string{"GITHUB_SERVER_URL=https://example.org", "GITHUB_REPOSITORY=shop/cli", "GITHUB_RUN_ID=7", "GITHUB_RUN_ATTEMPT=1"}
	testkit.Contains(t, p.green("-Ppass=gating", "acceptance"), root+"/evidence.json")
	gating := testkit.Snapshot(t, p.path(root+"/gating"))
	testkit.Contains(t, gating["allure-results/environment.properties"], "cli.version=2.0", "acceptance.pass=gating")

	p.green("-Ppass=wip")
	testkit.Equal(t, testkit.Snapshot(t, p.path(root+"/gating")), gating)
	p.expect("gating", "passed", counts{Total: 3, Passed: 3})
	p.expect("wip", "failed", counts{Total: 2, Failed: 1, Undefined: 1})
	commit := testkit.Git(t, p.dir, "rev-parse", "HEAD")
	got := p.evidence()
	testkit.Equal(t, []any{got.Commit, got.Dirty, got.CLIVersion}, []any{commit, false, "2.0"})
	testkit.Equal(t, p.verify("--expect-commit", commit, "--expect-run", "7-1", "--require-passed"), 0)

	// Nothing has changed, yet the scenarios run again, and see this build's variables through the cached configuration.
	p.env = append(p.env, "GITHUB_RUN_ID=8")
	testkit.Contains(t, p.green("-Ppass=gating", "acceptance"), "Reusing configuration cache", " of 3] passed  Orders > Ordering\n")
	testkit.Equal(t, p.evidence().RunURL, "https://example.org/shop/cli/actions/runs/8")

	p.add(root+"/gating/cucumber.json", " ")
	testkit.Equal(t, p.verify(), 1)
	p.remove(root + "/gating")
	testkit.Equal(t, p.verify(), 1)
}

func TestFailingScenariosFailTheGatingBuild(t *testing.T) {
	p := newProject(t)
	p.write("tests/scenarios/red.feature", `Feature: Red
  Scenario: A step fails
    Given cat prints "what it does not"
  @broken-hook
  Scenario: A hook fails
    Given 1 is positive
  Scenario: A state cannot be built
    Given a shop that has ordered nothing
  Scenario: Nor for the next that needs it
    Given a shop that has ordered nothing
  Rule: The background fails
    Background:
      Given 0 is positive
    Scenario: After it
      Given 1 is positive
`)
	sandboxes := t.TempDir()
	p.env = []string{"TMPDIR=" + sandboxes}
	output := p.red("acceptance", "-PkeepSandbox")
	testkit.Contains(t, output, "0 is not positive", "the hook broke", "run --sandbox "+sandboxes)
	testkit.Contains(t, output, "gating: failed (3 of 8 passed)")
	p.expect("gating", "failed", counts{Total: 8, Passed: 3, Failed: 5})
	testkit.Contains(t, p.read(root+"/gating/cucumber.json"), "could not be built: the builder broke")
	testkit.Equal(t, strings.Count(output, "building nothing"), 1)
	testkit.Equal(t, p.verify(), 0)
	testkit.Equal(t, p.verify("--require-passed"), 1)
}

func TestEmptyPasses(t *testing.T) {
	p := newProject(t)
	p.scenario("@manual", "1 is positive")
	p.green("-Ppass=wip")
	p.expect("wip", "passed", counts{})
	p.red("-Ppass=gating")
	p.expect("gating", "incomplete", counts{})
}

// The plugin's SelectionTest has the other places in which a filter can be set by hand.
func TestRefusalsAndQuickRunsLeaveTheEvidenceAlone(t *testing.T) {
	p := greenProject(t)
	before := testkit.Snapshot(t, p.path(root))

	testkit.Contains(t, p.red("-Ppass=../nightly"), "gating", "wip")
	testkit.Contains(t, p.red("acceptance", "-Pparallel=many"), `is "many"`)
	testkit.Contains(t, p.green("-Ptags=not @wip", "acceptanceCheck", "acceptance"), " of 3] passed  Orders > Ordering\n")
	p.env = []string{"CUCUMBER_FILTER_TAGS=@a"}
	testkit.Contains(t, p.red("acceptance"), "cucumber.filter.tags")
	testkit.Equal(t, testkit.Snapshot(t, p.path(root)), before)
}

func TestShardsCoverThePassOnce(t *testing.T) {
	const shards = 4 // One more than there are scenarios.
	p := newProject(t)
	var legs []string
	for shard := 1; shard <= shards; shard++ {
		p.green("acceptance", fmt.Sprintf("-Pshard=%d/%d", shard, shards))
		testkit.Equal(t, p.verify(), 0)
		if passed := p.evidence().Passes["gating"].Scenarios.Passed; passed > 1 {
			t.Errorf("shard %d ran %d scenarios", shard, passed)
		}
		leg := filepath.Join(t.TempDir(), "leg")
		testkit.Must(t, os.Rename(p.path(root), leg))
		legs = append(legs, leg)
	}
	testkit.Succeed(t, p.tool(append([]string{"report"}, legs...)...))
	testkit.Equal(t, testkit.Run(t, p.tool(append([]string{"report"}, legs[1:]...)...)).Status, 1)
}
