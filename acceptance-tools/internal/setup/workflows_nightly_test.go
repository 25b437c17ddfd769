package setup

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/setup/pins"
	"acceptance/acceptance-tools/internal/testkit"
)

func suiteIn(project, build, wrapper string) gradleSuite {
	return gradleSuite{
		Project: project, Build: build, Wrapper: wrapper,
		Root: path.Join(project, "build/acceptance"), Regression: path.Join(project, "regression"),
		Config: path.Join(project, "acceptance.json"), AgentVariables: []string{"ANTHROPIC_API_KEY"},
	}
}

func nightlyOf(suites ...gradleSuite) workflows {
	return workflowsOf(pins.Pins{JDK: "21", Gradle: pins.Gradle{Version: "8.11.1"}}, suites...)
}

// severalSuites has three in the build at the top, which has no wrapper, and one in a build of its own.
func severalSuites() workflows {
	apart := suiteIn("the till/it's", "the till", "the till/gradlew")
	apart.JDK = "17"
	w := nightlyOf(suiteIn(".", ".", ""), suiteIn("shop", ".", ""), suiteIn("shop/api", ".", ""), apart)
	w.Shards = []int{1, 2}
	return w
}

func runnerOf(t *testing.T, w workflows, jobName string) *runner {
	t.Helper()
	return newRunner(t, parse(t, rendered(t, w)[nightlyFile]).Jobs[jobName])
}

// started runs a step, and returns the program that it started and each argument, joined by "|".
func (r *runner) started(stepName string) string {
	r.t.Helper()
	for _, program := range []string{"gradle", "acceptance-tools"} {
		r.install(program, `printf '%s|' `+program+` "$@"`)
	}
	// As if it were committed on Windows, the wrapper is not executable.
	testkit.Write(r.t, filepath.Join(r.workspace, "the till/gradlew"), `printf '%s|' wrapper "$@"`)
	output := testkit.Succeed(r.t, r.step(stepName)).Stdout
	return strings.ReplaceAll(output, "|-Pacceptance.pins="+r.workspace+"/pins.json", "|PINS")
}

func TestEachSuiteHasLegsOfItsOwn(t *testing.T) {
	legs := []struct{ gradle, tasks, evidence, name, jdk string }{
		{"gradle|--no-daemon|--project-dir|.", ":", "build/acceptance", "root", "21"},
		{"gradle|--no-daemon|--project-dir|shop", ":shop:", "shop/build/acceptance", "shop", "21"},
		{"gradle|--no-daemon|--project-dir|shop/api", "", "shop/api/build/acceptance", "shop-api", "21"},
		{"wrapper|--no-daemon|--project-dir|the till/it's", "", "the till/it's/build/acceptance", "the-till-it-s", "17"},
	}
	for row, want := range legs {
		r := runnerOf(t, severalSuites(), "acceptance-bdd")
		r.pickSuite(row)
		r.context["matrix.os"], r.context["matrix.shard"] = "macos-latest", "2"
		pass := want.gradle + "|PINS|-Pacceptance.shard=2/2|-Pacceptance.durations=" + r.temp + "/history.jsonl|-Pacceptance.pass="
		testkit.Equal(t, r.started("Gating pass"), pass+"gating|"+want.tasks+"acceptance|")
		testkit.Equal(t, r.started("Wip pass"), pass+"wip|"+want.tasks+"acceptance|")
		testkit.Equal(t, r.started("Standing checks"), want.gradle+"|PINS|-Pacceptance.kind=nightly|"+want.tasks+"acceptanceSweep|")
		testkit.Contains(t, r.started("Verify the evidence"), "verify-artifact|"+want.evidence+"|")
		testkit.Equal(t, r.inputOf("upload", "path"), want.evidence+"/")
		testkit.Equal(t, r.inputOf("upload", "name"), "acceptance-bdd-results-"+want.name+"--macos-latest-shard-2")
		testkit.Equal(t, r.input("java-version"), want.jdk)
		testkit.Equal(t, r.input("gradle-version"), "8.11.1")

		report := runnerOf(t, severalSuites(), "report")
		report.pickSuite(row)
		testkit.Equal(t, report.input("name"), "acceptance-report-"+want.name)
	}
}

func TestALoneSuiteBelowTheTopUsesItsWrapperAndItsWheel(t *testing.T) {
	w := nightlyOf(suiteIn("the till/e2e", "the till", "the till/gradlew"))
	w.BuildsWheel = true
	r := runnerOf(t, w, "acceptance-bdd")
	r.context["matrix.os"] = "macos-latest"
	r.install("uv", `mkdir "$4" && touch "$4/till-1.0-py3-none-any.whl" left-by-the-build`)
	testkit.Commit(t, r.workspace)
	testkit.Succeed(t, r.step("Build the wheel from this commit"))
	testkit.Equal(t, testkit.Git(t, r.workspace, "status", "--porcelain"), "")
	name, value, _ := strings.Cut(strings.TrimSpace(testkit.Read(t, r.env["GITHUB_ENV"])), "=")
	r.env[name] = value

	testkit.Equal(t, r.started("Gating pass"), "wrapper|--no-daemon|--project-dir|the till/e2e|PINS|"+
		"-Pacceptance.wheel="+r.temp+"/wheel/till-1.0-py3-none-any.whl|-Pacceptance.pass=gating|acceptance|")
	testkit.Equal(t, r.input("gradle-version"), "")
	testkit.Equal(t, r.input("name"), "acceptance-bdd-results-macos-latest")
}

func TestAReportDownloadsOnlyItsOwnSuite(t *testing.T) {
	jobs := parse(t, rendered(t, severalSuites())[nightlyFile]).Jobs
	leg, report := newRunner(t, jobs["acceptance-bdd"]), newRunner(t, jobs["report"])
	leg.context["matrix.os"], leg.context["matrix.shard"] = "ubuntu-latest", "1"
	folder := rapid.StringMatching(`(a|A|2|-|/|é|\*|root|-ubuntu){1,3}`)
	rapid.Check(t, func(t *rapid.T) {
		var suites []gradleSuite
		for _, project := range rapid.SliceOfN(folder, 2, 6).Draw(t, "projects") {
			suites = append(suites, gradleSuite{Project: project})
		}
		rows := nightlyOf(suites...).Rows()
		for i, uploading := range rows {
			for j, reporting := range rows {
				leg.context["matrix.suite.name"], report.context["matrix.suite.name"] = uploading.Name, reporting.Name
				artifact, pattern := leg.inputOf("upload", "name"), report.input("pattern")
				if matched, _ := path.Match(pattern, artifact); matched != (i == j) {
					t.Fatalf("%s matches %s: %t", pattern, artifact, matched)
				}
				prefix := report.input("restore-keys")
				report.context["matrix.suite.name"] = uploading.Name
				if saved := report.inputOf("cache/save", "key"); strings.HasPrefix(saved, prefix) != (i == j) {
					t.Fatalf("the history %s is restored, or not, by %s", saved, prefix)
				}
			}
		}
	})
}

func TestWindowsChecksOutTheCommittedLineEnds(t *testing.T) {
	r := runnerOf(t, example(t), "acceptance-bdd")
	origin := testkit.Unpack(t, t.TempDir(), "-- .gitattributes --\n*.md text=auto\n-- a.txt --\na\n-- b.md --\nb\n")
	testkit.Commit(t, origin)
	// Git for Windows sets the first, and the second is the default there.
	r.env["GIT_CONFIG_SYSTEM"] = filepath.Join(r.temp, "gitconfig")
	testkit.Write(t, r.env["GIT_CONFIG_SYSTEM"], "[core]\nautocrlf = true\neol = crlf\n")
	checkOut := func() string {
		dir := t.TempDir()
		testkit.Succeed(t, r.command("git", "clone", origin, dir))
		return testkit.Read(t, dir+"/a.txt") + testkit.Read(t, dir+"/b.md")
	}
	testkit.Equal(t, checkOut(), "a\r\nb\r\n")

	first := r.job.Steps[0]
	testkit.Equal(t, first.If, "runner.os == 'Windows'")
	testkit.Succeed(t, r.step(first.Name))
	testkit.Equal(t, checkOut(), "a\nb\n")
}

func TestTheNightlySignsWhenItIsGivenAKey(t *testing.T) {
	const secret = "secrets.ACCEPTANCE_SIGNING_KEY"
	testkit.Equal(t, strings.Count(rendered(t, example(t))[nightlyFile], "secrets.ACCEPTANCE_SIGNING"), 1)
	r := runnerOf(t, example(t), "acceptance-bdd")
	testkit.Equal(t, r.job.step(t, "Sign the evidence").Env, map[string]string{"ACCEPTANCE_SIGNING_KEY": "${{ " + secret + " }}"})

	binary, root := testkit.Binary(t), r.job.Env["EVIDENCE"]
	testkit.Must(t, os.Symlink(binary, filepath.Join(r.bin, "acceptance-tools")))
	feature := filepath.Join(r.workspace, "tests/scenarios/a.feature")
	testkit.Write(t, feature, "Feature: A\n  Scenario: One\n    Given a\n")
	r.env["GITHUB_SHA"], r.env["GITHUB_RUN_ID"], r.env["GITHUB_RUN_ATTEMPT"] = testkit.Commit(t, r.workspace), "7", "1"
	runPass := func() {
		testkit.Succeed(t, r.command(binary, "prepare", "--cli-version", "1", "--root", root))
		testkit.Must(t, testkit.WriteResults(filepath.Join(r.workspace, root, "gating"), "tests/scenarios/a.feature:2=passed"))
		testkit.Succeed(t, r.command(binary, "evidence", "--root", root, "--runner-outcome", "success"))
	}
	runPass()
	testkit.Succeed(t, r.step("Verify the evidence"))

	pair, publicKey := testkit.NewKeyPairs(t)["ed25519"], filepath.Join(r.temp, "key.pub")
	testkit.Write(t, publicKey, string(pair.Public))
	verify := func() string {
		return testkit.Run(t, r.command(binary, "verify-artifact", root, "--key", publicKey)).Stdout
	}
	testkit.Contains(t, testkit.Succeed(t, r.step("Sign the evidence")).Stdout, "not signed")
	testkit.Contains(t, verify(), "NOT_SIGNED")

	r.context[secret] = string(pair.Private)
	testkit.Succeed(t, r.step("Sign the evidence"))
	testkit.Contains(t, verify(), "signed by that key")

	testkit.Write(t, feature, "Feature: Changed\n  Scenario: One\n    Given a\n")
	runPass()
	dirty := testkit.Run(t, r.step("Verify the evidence"))
	testkit.Equal(t, dirty.Status, 1)
	testkit.Contains(t, dirty.Stdout, "DIRTY_TREE")
}

// reportOn runs the report step over green shards of this system, each unpacked at a path from RUNNER_TEMP.
func reportOn(t *testing.T, systems string, downloads ...string) (status int, summary string) {
	t.Helper()
	r := runnerOf(t, example(t), "report")
	r.job.Env["SYSTEMS"] = systems
	binary := testkit.Binary(t)
	testkit.Must(t, os.Symlink(binary, filepath.Join(r.bin, "acceptance-tools")))
	testkit.Write(t, filepath.Join(r.workspace, "tests/scenarios/a.feature"),
		"Feature: A\n  Scenario: One\n    Given a\n  Scenario: Two\n    Given a\n")
	testkit.Commit(t, r.workspace)
	for i, download := range downloads {
		root, shard := filepath.Join(t.TempDir(), "root"), fmt.Sprintf("%d/%d", i+1, len(downloads))
		testkit.Succeed(t, r.command(binary, "prepare", "--cli-version", "1", "--root", root, "--shard", shard))
		var results []string
		for _, line := range []string{"2", "4"} {
			if len(downloads) == 1 || strings.Contains(testkit.Read(t, root+"/gating/selection.args"), ":"+line) {
				results = append(results, "tests/scenarios/a.feature:"+line+"=passed")
			}
		}
		testkit.Must(t, testkit.WriteResults(root+"/gating", results...))
		testkit.Succeed(t, r.command(binary, "evidence", "--root", root, "--runner-outcome", "success"))
		testkit.Must(t, os.CopyFS(filepath.Join(r.temp, download), os.DirFS(root)))
	}
	return testkit.Run(t, r.step("Report")).Status, testkit.Read(t, r.env["GITHUB_STEP_SUMMARY"])
}

// download-artifact gives each artifact a folder below its path, unless it finds only one.
func TestTheReportFindsAnyNumberOfArtifacts(t *testing.T) {
	for _, downloads := range [][]string{{"legs"}, {"legs/one", "legs/two"}} {
		if status, summary := reportOn(t, runtime.GOOS, downloads...); status != 0 {
			t.Errorf("the report on %v exited %d:\n%s", downloads, status, summary)
		}
	}
	status, summary := reportOn(t, runtime.GOOS+",windows", "legs")
	testkit.Equal(t, status, 1)
	testkit.Contains(t, summary, "windows")

	status, _ = reportOn(t, runtime.GOOS)
	testkit.Equal(t, status, 1)
}
