//go:build unix

package e2e

import (
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/testkit"
)

const wip = "@wip @wip-owner:shop @wip-since:2026-01-05"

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
	testkit.Contains(t, p.green("-Ppass=gating", "acceptance"), "Reusing configuration cache", "Ordering PASSED")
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
  Rule: The background fails
    Background:
      Given 0 is positive
    Scenario: After it
      Given 1 is positive
`)
	output := p.red("acceptance", "-PkeepSandbox", "-Djava.io.tmpdir="+t.TempDir())
	testkit.Contains(t, output, "0 is not positive", "the hook broke", "run --sandbox")
	p.expect("gating", "failed", counts{Total: 6, Passed: 3, Failed: 3})
	testkit.Equal(t, p.verify(), 0)
	testkit.Equal(t, p.verify("--require-passed"), 1)
}

func TestARunThatIsCutShortIsIncomplete(t *testing.T) {
	p := newProject(t)
	p.add(buildFile, `def broken = tasks.register('aBrokenCliBuild') { doLast { throw new GradleException('no CLI today') } }
if (hasProperty('buildCli')) acceptance { cli.setFrom(); wheel = broken.map { layout.projectDirectory.file('absent.whl') } }`)
	p.write("tests/regression/git.json", `{"scenarioId": "git", "name": "Git", "config": {"argv": ["git", "--version"]}}`)
	p.green("acceptance", "acceptanceSweep")
	p.expect("regression", "passed", counts{Total: 1, Passed: 1})
	earlier := t.TempDir()
	testkit.Must(t, os.CopyFS(earlier, os.DirFS(p.path(root))))
	afterGreen := func(cause string, args ...string) {
		t.Helper()
		p.remove(root)
		testkit.Must(t, os.CopyFS(p.path(root), os.DirFS(earlier)))
		testkit.Contains(t, p.red(append(args, "acceptance")...), cause)
		testkit.Equal(t, p.evidence().Passes["gating"].Outcome, "incomplete")
		testkit.Equal(t, p.verify(), 1)
	}

	afterGreen("no CLI today", "-PbuildCli", "acceptanceSweep")
	testkit.Equal(t, p.evidence().Passes["regression"].Outcome, "incomplete")
	afterGreen("does not exist", "-Pcli=absent", "-PcliVersion=3")
	afterGreen("--cli-version", "-Pcli=../cli") // The block's version is not this CLI's.
	p.scenario("", "the JVM halts with 3")
	afterGreen("incomplete")
	p.scenario("", "the JVM halts with 0")
	afterGreen("incomplete")
	p.scenario("", "the run will break at its end")
	afterGreen("incomplete")

	p.write("acceptance-jvm/src/test/java/shop/Broken.java", "class {")
	afterGreen("Compilation failed")
	p.scenario(wip, "1 is positive")
	p.red("-Ppass=wip")
	testkit.Equal(t, p.evidence().Passes["wip"].Outcome, "incomplete")
}

func TestEmptyPasses(t *testing.T) {
	p := newProject(t)
	p.scenario("@manual", "1 is positive")
	p.green("-Ppass=wip")
	p.expect("wip", "passed", counts{})
	p.red("-Ppass=gating")
	if p.evidence().Passes["gating"].Outcome == "passed" {
		t.Error("an empty gating pass passed")
	}
}

func TestRefusalsAndQuickRunsLeaveTheEvidenceAlone(t *testing.T) {
	p := newProject(t)
	p.green("clean", "acceptance")
	before := testkit.Snapshot(t, p.path(root))

	testkit.Contains(t, p.red("-Ppass=../nightly"), "gating", "wip")
	testkit.Contains(t, p.red("-Ppass=gating", "-Dcucumber.filter.tags=@a"), "cucumber.filter.tags")
	testkit.Contains(t, p.red("acceptance", "-Pparallel=many"), `is "many"`)
	testkit.Contains(t, p.green("-Ptags=not @wip", "acceptanceCheck", "acceptance"), "Ordering PASSED")
	p.env = []string{"CUCUMBER_FILTER_TAGS=@a"}
	testkit.Contains(t, p.red("acceptance"), "cucumber.filter.tags")
	p.env = nil
	p.add(buildFile, `tasks.withType(Test).configureEach { systemProperty 'cucumber.filter.tags', '@a' }`)
	testkit.Contains(t, p.red("acceptance"), "cucumber.filter.tags")
	testkit.Equal(t, testkit.Snapshot(t, p.path(root)), before)
}

func TestAWheelIsInstalledAndNamedInTheEvidence(t *testing.T) {
	p := newProject(t)
	wheel := testkit.Wheel(t, p.path("acceptance-jvm"), "3.1", "hello from the wheel")
	p.scenario("", `greet prints "hello from the wheel"`)
	p.green("acceptance", "-Pwheel=greet-3.1-py3-none-any.whl", "-Ppython="+testkit.Tool(t, "python"))
	digest, err := files.Digest(wheel)
	testkit.Must(t, err)
	got := p.evidence()
	testkit.Equal(t, []string{got.CLIVersion, got.CLISHA256}, []string{"3.1", digest})
}

func TestScenariosRunInParallel(t *testing.T) {
	p := newProject(t)
	p.scenario("", "another scenario runs at the same time\nScenario: Other\nGiven another scenario runs at the same time")
	p.green("acceptance", "-Pparallel=2")
	p.expect("gating", "passed", counts{Total: 2, Passed: 2})
}

func TestShardsCoverThePassOnce(t *testing.T) {
	p := newProject(t)
	var legs []string
	for shard := range 4 { // One more than there are scenarios.
		p.green("acceptance", fmt.Sprintf("-Pshard=%d/4", shard+1))
		testkit.Equal(t, p.verify(), 0)
		legs = append(legs, p.path(fmt.Sprint("acceptance-jvm/build/leg", shard)))
		testkit.Must(t, os.Rename(p.path(root), legs[shard]))
		testkit.Equal(t, readEvidence(t, legs[shard]).Passes["gating"].Scenarios.Passed <= 1, true)
	}
	testkit.Succeed(t, p.tool(append([]string{"report"}, legs...)...))
	testkit.Equal(t, testkit.Run(t, p.tool(append([]string{"report"}, legs[1:]...)...)).Status, 1)
}

func TestAKilledBuildIsIncomplete(t *testing.T) {
	p := newProject(t)
	p.green("acceptance")
	p.scenario("", "the build waits to be killed")
	build := p.gradle("acceptance")
	testkit.Must(t, build.Start())
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if _, err := os.Stat(p.path("pids")); err == nil {
			break
		}
	}
	var daemon, worker int
	_, err := fmt.Sscan(p.read("pids"), &daemon, &worker)
	testkit.Must(t, err)
	for _, pid := range []int{build.Process.Pid, daemon, worker} {
		_ = syscall.Kill(pid, syscall.SIGKILL) // One may already have followed the other.
	}
	_ = build.Wait()
	testkit.Equal(t, p.evidence().Passes["gating"].Outcome, "incomplete")
	testkit.Equal(t, p.verify(), 1)
}
