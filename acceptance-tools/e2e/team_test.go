//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/base/version"
	"acceptance/acceptance-tools/internal/testkit"
)

// teamProject returns testdata/team.txtar, whose pins name the binary as a Maven artifact.
func teamProject(t *testing.T) *project {
	t.Helper()
	dist := release(t)
	p := &project{t: t, dir: t.TempDir(), binary: testkit.Binary(t)}
	testkit.Unpack(t, p.dir, strings.ReplaceAll(testkit.Read(t, "testdata/team.txtar"), "@VERSION@", version.Number()))
	testkit.Must(t, os.CopyFS(p.path("release"), os.DirFS(dist)))
	p.write("pins.json", p.read("release/pins-maven.json"))
	testkit.Commit(t, p.dir)
	return p
}

func TestInATeamsBuild(t *testing.T) {
	fitTheTeam(teamProject(t))
}

func TestInATeamsBuildOnGradle8(t *testing.T) {
	testkit.OnlyInTestAll(t, "each Gradle needs a daemon of its own")
	// With isolated projects, 8.9 configures no subproject until a task is named.
	for gradle, tasks := range map[string][]string{"gradle-8.9": {"acceptance"}, "gradle-8.11.1": nil} {
		t.Run(gradle, func(t *testing.T) {
			p := teamProject(t)
			p.useTools(gradle, "jdk-17")
			fitTheTeam(p, tasks...)
		})
	}
}

// The plugin is compiled against the newest Gradle, whose methods may differ from older ones by no more than a return type.
func TestThePluginCallsOnlyWhatTheOldestGradleHas(t *testing.T) {
	launcher, err := filepath.EvalSymlinks(testkit.Tool(t, "gradle-8.9"))
	testkit.Must(t, err)
	lib := filepath.Join(launcher, "..", "..", "lib")
	missing := testkit.Succeed(t, testkit.Java(t, "java", "testdata/Unlinked.java", publishedJar(t, "plugin"), lib)).Stdout
	const calledOnlyOnGradle9 = "org.gradle.api.tasks.testing.Test.getFailOnNoDiscoveredTests()Lorg/gradle/api/provider/Property;\n"
	testkit.Equal(t, missing, calledOnlyOnGradle9)
}

func fitTheTeam(p *project, tasks ...string) {
	t := p.t
	pass := append([]string{"-Pacceptance.pass=gating", "-Pconfig=prod"}, tasks...)

	output := p.green(pass...)
	testkit.Contains(t, output, "gating: passed (2 of 2 passed)", "excludeTags(slow), failFast")
	testkit.Equal(t, strings.Count(output, " > Tea\n"), 1)
	testkit.Contains(t, p.read("build/theirs.html"), "I order stew")
	testkit.Equal(t, p.verify("--require-passed"), 0)

	green := testkit.Snapshot(t, p.path(root))
	output = p.green("build", "-Pconfig=prod")
	testkit.Contains(t, output, "> Task :tests:acceptanceSetup", "Tea PASSED")
	testkit.Lacks(t, output, "Stew PASSED")
	testkit.Equal(t, testkit.Snapshot(t, p.path(root)), green)

	// Their suite runs again when the CLI has changed, and only then.
	testkit.Contains(t, p.green("build", "-Pconfig=prod"), "Reusing configuration cache", ":tests:test UP-TO-DATE")
	const source = "shop/src/main/java/Shop.java"
	p.write(source, strings.Replace(p.read(source), "ordered", "refused", 1))
	testkit.Contains(t, p.red("build", "-Pconfig=prod"), "Tea FAILED")

	p.write(source, "class {")
	testkit.Contains(t, p.red(pass...), "Reusing configuration cache", "Compilation failed")
	p.expectIncomplete()
}

func TestAModuleOfStepsAloneBuilds(t *testing.T) {
	p := newProject(t)
	p.add(buildFile, "tasks.withType(Test).configureEach { useJUnitPlatform() }")
	testkit.Contains(t, p.green("build", "-Pconfig=prod", "-Pparallel=yes"), "> Task :test")
	if _, err := os.Stat(p.path(root)); err == nil {
		t.Error("the build wrote evidence")
	}
}

func TestSettingsFromATaskThatDoesNotExistAreRefused(t *testing.T) {
	p := newProject(t)
	p.add(buildFile, "acceptance { settingsFrom = 'tset' }")
	testkit.Contains(t, p.red("acceptance"), `settingsFrom must name one of the project's own Test tasks, but is "tset"`)
}

func TestAPassRunsWhereAllTestTasksUseJUnit4(t *testing.T) {
	p := newProject(t)
	p.add(buildFile, "tasks.withType(Test).configureEach { useJUnit() }")
	testkit.Contains(t, p.green("acceptance"), "gating: passed (3 of 3 passed)")
}
