package sandbox_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/testkit"
)

const (
	oldestCucumber = cucumber.Oldest
	usualCucumber  = "7.34.8"
	newestCucumber = cucumber.Newest

	cucumberMain  = cucumber.MainClassName
	junitLauncher = "org.junit.platform.console.ConsoleLauncher"
	clientGlue    = "acceptancetools.driver.cucumber"
	setupFile     = "shop/build/acceptance-setup.properties"
)

// teamBuild has the module "shop". Its root has a setup file too, which is not that module's.
const teamBuild = `
-- settings.gradle --
-- build/acceptance-setup.properties --
acceptance.problem=this is the setup of another module
-- shop/build.gradle --
-- shop/acceptance.json --
{"sandbox": {"env": {"GREETING": "hello"}}}
-- shop/build/install/bin/shop --
#!/bin/sh
echo "$GREETING" *
touch order
`

// launch is one way to start the scenarios of testdata/launchers.
type launch struct {
	// extra names the folder with the jars that it needs besides Cucumber's, if any.
	extra string
	args  []string
}

// mainClass starts Cucumber's own main class with the team's glue.
func mainClass(options ...string) launch {
	return launch{args: slices.Concat([]string{cucumberMain, "--glue", "shop"}, options, []string{"classpath:shop"})}
}

func launchers() map[string]launch {
	return map[string]launch{
		"Cucumber's main class": mainClass(),
		"the JUnit launcher": {args: []string{
			junitLauncher, "execute", "--select-package", "shop", "--config", "cucumber.glue=shop",
		}},
		"a @Suite":         {"suite", []string{junitLauncher, "execute", "--select-class", "runners.TheirSuite"}},
		"a JUnit 4 runner": {"junit4", []string{"org.junit.runner.JUnitCore", "runners.TheirJUnit4Runner"}},
	}
}

// testOutsideAPass runs scenarios as an IDE or the team's own test task does: with no property, and none of our glue.
func (s clientSuite) testOutsideAPass(t *testing.T) {
	team := s.newTeam(t)
	for _, release := range []string{oldestCucumber, usualCucumber, newestCucumber} {
		t.Run(release, func(t *testing.T) {
			if release == usualCucumber {
				testkit.OnlyInTestAll(t, "the oldest and the newest release run")
			}
			for name, how := range launchers() {
				t.Run(name, func(t *testing.T) { team.requirePassing(t, release, how) })
			}
			t.Run("the glue package adds no second scope", func(t *testing.T) { team.testGluePackage(t, release) })
			t.Run("object factories", func(t *testing.T) { team.testObjectFactories(t, release) })
		})
	}
	t.Run("before the setup, only a scenario that uses the driver fails", team.testBeforeSetup)
	t.Run("a class path with no other backend is named", team.testNoOtherBackend)
}

func (m team) testGluePackage(t *testing.T, release string) {
	report := filepath.Join(t.TempDir(), "messages.ndjson")
	m.requirePassing(t, release, mainClass("--glue", clientGlue, "--plugin", "message:"+report))
	// Two scenarios run the shop once each.
	testkit.Equal(t, strings.Count(testkit.Read(t, report), `"fileName":"shop"`), 2)
}

func (m team) testObjectFactories(t *testing.T, release string) {
	testkit.OnlyInTestAll(t, "the hooks do not depend on the object factory")
	spring := mainClass("--glue", "spring", "--glue", clientGlue, "--object-factory", "io.cucumber.spring.SpringFactory")
	spring.extra = "spring"
	m.requirePassing(t, release, spring)

	pico := mainClass("--threads", "3", "--object-factory", "io.cucumber.picocontainer.PicoFactory")
	pico.extra = "picocontainer"
	m.requirePassing(t, release, pico)
}

func (m team) testBeforeSetup(t *testing.T) {
	file := filepath.Join(m.dir, setupFile)
	defer testkit.Write(t, file, testkit.Read(t, file))
	testkit.Must(t, os.Remove(file))

	run := m.run(t, m.jars(t, newestCucumber), mainClass())
	testkit.Equal(t, run.Status, 1)
	testkit.Contains(t, run.Output(), "1 passed", "2 failed",
		"the driver is not set up: "+file+" does not exist. Run `gradle acceptanceSetup` first")
	testkit.Lacks(t, run.Output(), "another module", "no scenario is running")
}

func (m team) testNoOtherBackend(t *testing.T) {
	jars := slices.DeleteFunc(m.jars(t, newestCucumber), func(jar string) bool {
		return strings.HasPrefix(filepath.Base(jar), "cucumber-java-")
	})
	run := m.run(t, jars, launch{args: []string{cucumberMain, "--glue", "none", "classpath:shop"}})
	testkit.Equal(t, run.Status, 1)
	testkit.Contains(t, run.Output(), "No backends were found that define steps")
}

// team is teamBuild after `gradle testClasses acceptanceSetup`.
type team struct {
	client  clientSuite
	dir     string
	classes string
}

func (s clientSuite) newTeam(t *testing.T) team {
	t.Helper()
	dir := testkit.Unpack(t, filepath.Join(t.TempDir(), "the café"), teamBuild)
	module := filepath.Join(dir, "shop")
	m := team{client: s, dir: dir, classes: filepath.Join(module, "build", "classes", "java", "test")}
	cliDir := filepath.Join(module, "build", "install", "bin")
	testkit.Must(t, os.Chmod(filepath.Join(cliDir, "shop"), 0o755))

	// The working tree's binary may be built again while this runs.
	binary, content := filepath.Join(t.TempDir(), "acceptance-tools"), []byte(testkit.Read(t, s.binary))
	testkit.Must(t, os.WriteFile(binary, content, 0o755))
	checksum := fmt.Sprintf("%x", sha256.Sum256(content))
	pins := filepath.Join(dir, "pins.json")
	testkit.Write(t, pins, `{"sha256": "`+checksum+`"}`)
	testkit.Write(t, filepath.Join(dir, setupFile), strings.Join([]string{
		"acceptance.binary=" + binary,
		"acceptance.binary.sha256=" + checksum,
		"acceptance.pins=" + pins,
		"acceptance.config=" + filepath.Join(module, "acceptance.json"),
		"acceptance.cli.dir=" + cliDir,
	}, "\n"))

	sources, err := filepath.Glob("testdata/launchers/*/*.java")
	testkit.Must(t, err)
	classPath := slices.Concat([]string{s.classes}, m.jars(t, oldestCucumber), extras(t, oldestCucumber, "*"))
	options := []string{"--release", "17", "-proc:none", "-cp", strings.Join(classPath, ":"), "-d", m.classes}
	javac := testkit.Java(t, "javac", slices.Concat(options, sources)...)
	javac.Env = []string{"LC_ALL=C.UTF-8"}
	testkit.Succeed(t, javac)
	testkit.Write(t, filepath.Join(m.classes, "shop", "shop.feature"),
		testkit.Read(t, "testdata/launchers/shop/shop.feature"))
	return m
}

// jars returns those of a release of Cucumber, with its JUnit engine and launcher.
func (team) jars(t *testing.T, release string) []string {
	t.Helper()
	if release == usualCucumber {
		release = "."
	}
	jars, err := filepath.Glob(filepath.Join(testkit.Tool(t, "cucumber"), release, "*.jar"))
	testkit.Must(t, err)
	return jars
}

func extras(t *testing.T, release, name string) []string {
	t.Helper()
	jars, err := filepath.Glob(filepath.Join(testkit.Tool(t, "cucumber"), "extras", release, name, "*.jar"))
	testkit.Must(t, err)
	return jars
}

// run starts a JVM at the root of the build, and requires that it leaves no file, there or in its temporary folder.
func (m team) run(t *testing.T, jars []string, how launch) testkit.Result {
	t.Helper()
	classPath := slices.Concat([]string{m.classes, m.client.classPath()}, jars)
	cmd := testkit.Java(t, "java", slices.Concat([]string{"-cp", strings.Join(classPath, ":")}, how.args)...)
	temp := t.TempDir()
	cmd.Dir = m.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C.UTF-8", "NO_COLOR=1", "TMPDIR=" + temp}

	before := testkit.Snapshot(t, m.dir)
	result := testkit.Run(t, cmd)
	testkit.Equal(t, testkit.Snapshot(t, m.dir), before)
	testkit.Equal(t, len(testkit.Snapshot(t, temp)), 0)
	return result
}

func (m team) requirePassing(t *testing.T, release string, how launch) {
	t.Helper()
	run := m.run(t, slices.Concat(m.jars(t, release), extras(t, release, how.extra)), how)
	testkit.Contains(t, run.Output(),
		"The shop says hello before\n", "The last hook sees before order\n", "The shop says hello stock\n", "Nothing was run")
	if run.Status != 0 {
		t.Errorf("exited %d:\n%s", run.Status, run.Output())
	}
}
