package evidence_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/prepare"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestWithRealCucumber(t *testing.T) {
	classes := newProject(t)
	compile := testkit.Java(t, "javac", "-cp", jarsOf(t, cucumber.Oldest), "-d", ".",
		"Steps.java", "Duplicate.java", "Unknown.java")
	compile.Dir = classes
	testkit.Succeed(t, compile)
	compileWitness(t, filepath.Join(classes, witnessDir))

	subtests := map[string]func(t *testing.T, classes string){
		"hidden failures":           hiddenFailures,
		"an empty filter":           emptyFilter,
		"every status":              everyStatus,
		"the witness":               theWitness,
		"shards":                    shards,
		"a doubtful bundle":         doubtfulBundle,
		"a green bundle":            greenBundle,
		"another working directory": anotherWorkingDir,
		"the oldest release":        func(t *testing.T, classes string) { otherRelease(t, classes, cucumber.Oldest) },
		"the newest release":        func(t *testing.T, classes string) { otherRelease(t, classes, newestRelease) },
	}
	for name, subtest := range subtests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			subtest(t, classes)
		})
	}
}

// witnessDir, below the compiled steps, has the Java client.
const witnessDir = "witness"

func compileWitness(t *testing.T, dir string) {
	testkit.Must(t, os.CopyFS(dir, os.DirFS(testkit.Repo("gradle/driver/src/main/resources"))))
	sources := testkit.Repo("gradle/driver/src/main/java")
	testkit.Succeed(t, testkit.Java(t, "javac", "-cp", testkit.CucumberClasspath(t), "-d", dir, "-sourcepath", sources,
		filepath.Join(sources, "acceptancetools/driver/cucumber/SandboxBackendProvider.java")))
}

// runWitnessed is run with the Java client on the class path.
func (l leg) runWitnessed(classes string, jvmOptions ...string) evidence.RunnerOutcome {
	withClient := classes + string(os.PathListSeparator) + filepath.Join(classes, witnessDir)
	return l.run(withClient, append([]string{"-ea", "-Dacceptance.binary=" + testkit.Binary(l.t)}, jvmOptions...)...)
}

// theWitness gives away two runs whose reports are all green.
func theWitness(t *testing.T, classes string) {
	l := prepareLeg(t, newProject(t), "gating", prepare.Request{Witness: true})
	dry := l.complete(l.runWitnessed(classes, "-Dcucumber.execution.dry-run=true"))
	testkit.Equal(t, codesOf(dry.Problems), []string{evidence.NotWitnessed})

	l = prepareLeg(t, l.dir, "gating", prepare.Request{Witness: true})
	l.runWitnessed(classes, "-da")
	earlier, _ := filepath.Glob(l.file(cucumber.AllureDir + "/*-result.json"))
	for _, result := range earlier { // Only Allure's adapter keeps what an earlier run wrote.
		testkit.Must(t, os.Remove(result))
	}
	retried := l.complete(l.runWitnessed(classes))
	testkit.Equal(t, codesOf(retried.Problems), []string{evidence.AssertionsOff, evidence.WitnessDisagrees})
}

// hiddenFailures judges each broken run as if the runner had succeeded, so that the reports alone must give it away.
func hiddenFailures(t *testing.T, classes string) {
	codeByOption := map[string]string{
		"-Dtrouble=BeforeAll":            evidence.RunFailed,
		"-Dtrouble=AfterAll":             evidence.RunFailed,
		"-Dtrouble=halt":                 evidence.EmptyResults,
		"-Dcucumber.glue=shop,duplicate": evidence.RunFailed,
		"-Dcucumber.glue=shop,unknown":   evidence.RunFailed,
		"-Dcucumber.filter.tags=@absent": evidence.NotRun,
		"-Dcucumber.filter.tags=not @x":  evidence.Unplanned,
	}
	for option, code := range codeByOption {
		l := preparePass(t, newProject(t), "gating")
		l.run(classes, option)
		expectIncomplete(t, option, l.complete(evidence.RunnerSuccess), code)
		if option == "-Dtrouble=AfterAll" { // The adapter has written only green results.
			expectBrokenRun(t, l, code)
		}
		testkit.Lacks(t, testkit.Read(t, filepath.Join(l.root, evidence.FileName)), l.dir)
		testkit.Equal(t, codesOf(verifyGating(l.root).Problems), []string{evidence.IncompletePass})
	}
}

// emptyFilter runs two passes that select nothing. Of those, only red gates.
func emptyFilter(t *testing.T, classes string) {
	dir := newProject(t)
	testkit.Must(t, os.Remove(filepath.Join(dir, "features, é", "red.feature")))
	for name, want := range map[string]evidence.Outcome{"wip": evidence.Passed, "red": evidence.Incomplete} {
		l := preparePass(t, dir, name)
		testkit.Equal(t, l.complete(l.run(classes)).Outcome, want)
		testkit.Equal(t, testkit.Read(t, l.file(cucumber.JSONFile)), "[]")
	}
}

func everyStatus(t *testing.T, classes string) {
	l := preparePass(t, newProject(t), "red")
	judged := l.complete(l.run(classes, "-Dcucumber.execution.parallel.enabled=true"))
	testkit.Equal(t, codesOf(judged.Problems), []string{evidence.ScenarioFailed})
	testkit.Equal(t, judged.Outcome, evidence.Failed)
	testkit.Equal(t, judged.Scenarios,
		results.Counts{Total: 9, Failed: 5, Skipped: 1, Pending: 1, Undefined: 1, Ambiguous: 1})

	verified := evidence.Verify(l.root, evidence.Expectations{}, results.WithSteps)
	testkit.Equal(t, verified.OK, true)
	cases := verified.Passes[0].Cases // In the order of red.feature.
	failedStep, failedHook := cases[0], cases[5]
	testkit.Equal(t, *failedStep.Failure, results.Failure{
		Step:     "a failure",
		Message:  "wrong \x1b total",
		Commands: []results.Command{{Line: "shop buy", Output: "said é \x00"}},
	})
	testkit.Equal(t, failedHook.Failure.Step, "a hook")

	// A failing scenario must not hide that the run failed too.
	l = preparePass(t, l.dir, "red")
	judged = l.complete(l.run(classes, "-Dtrouble=AfterAll"))
	testkit.Equal(t, codesOf(judged.Problems), []string{evidence.RunFailed, evidence.ScenarioFailed})
}

func shards(t *testing.T, classes string) {
	for shard, scenarios := range map[string]int{"1/2": 2, "2/2": 1} {
		l := prepareShard(t, newProject(t), "gating", shard)
		judged := l.complete(l.run(classes))
		testkit.Equal(t, judged.Problems, []problem.Problem{})
		testkit.Equal(t, judged.Scenarios, results.Counts{Total: scenarios, Passed: scenarios})
	}
}

// anotherWorkingDir has Allure's adapter name the features from a folder that is not the configuration's.
func anotherWorkingDir(t *testing.T, classes string) {
	dir := newProject(t)
	setWorkingDir(t, dir, "features, é")
	l := prepareShard(t, dir, "gating", "1/1")
	judged := l.complete(l.run(classes))
	testkit.Equal(t, judged.Problems, []problem.Problem{})
	testkit.Equal(t, judged.Scenarios, results.Counts{Total: 3, Passed: 3})
	testkit.Equal(t, verifyZipped(t, testkit.Snapshot(t, l.root)).OK, true)
}

// otherRelease judges runs of that release which failed although no scenario did, and a green one.
func otherRelease(t *testing.T, classes, release string) {
	expectBroken := func(t *testing.T, option, cause string) {
		l := prepareWithoutAdapter(t, newProject(t), release)
		l.run(classes, option)
		testkit.Equal(t, l.complete(evidence.RunnerSuccess).Outcome, evidence.Incomplete)
		expectBrokenRun(t, l, cause)
		testkit.Equal(t, codesOf(verifyGating(l.root).Problems), []string{evidence.IncompletePass})
	}
	expectBroken(t, "-Dtrouble=AfterAll", "broke in AfterAll")

	t.Run("further runs", func(t *testing.T) {
		testkit.OnlyInTestAll(t, "each starts a JVM")
		expectBroken(t, "-Dtrouble=BeforeAll", "broke in BeforeAll")
		expectBroken(t, "-Dtrouble=halt", evidence.EmptyResults)
		expectBroken(t, "-Dcucumber.glue=shop,duplicate", evidence.RunFailed)

		l := prepareWithoutAdapter(t, newProject(t), release)
		testkit.Equal(t, l.complete(l.run(classes)).Problems, []problem.Problem{})
		testkit.Equal(t, countStatuses(readResults(t, l.file(cucumber.AllureDir))), map[string]int{"passed": 3})
		testkit.Equal(t, verifyGating(l.root).OK, true)
	})
}

// greenBundle makes one good bundle, which its subtests share because each JVM takes seconds.
func greenBundle(t *testing.T, classes string) {
	dir := newProject(t)
	commit := testkit.Commit(t, dir)
	for _, name := range []string{"gating", "wip"} {
		l := prepareLeg(t, dir, name, prepare.Request{Witness: true})
		testkit.Equal(t, l.complete(l.runWitnessed(classes)).OK(), true)
	}
	green := testkit.Snapshot(t, filepath.Join(dir, "out"))
	t.Run("it verifies as an archive", func(t *testing.T) { testkit.Equal(t, verifyZipped(t, green).OK, true) })
	t.Run("any changed file is rejected", func(t *testing.T) { anyChangedFileIsRejected(t, green) })
	t.Run("any changed fact is rejected", func(t *testing.T) { anyChangedFactIsRejected(t, green) })
	t.Run("no change improves the verdict", func(t *testing.T) { noChangeImprovesTheVerdict(t, green) })
	t.Run("once signed, no change verifies", func(t *testing.T) { noChangeToASignedBundleVerifies(t, green) })
	t.Run("a changed format", func(t *testing.T) { changedFormat(t, green) })
	t.Run("spoilt results", func(t *testing.T) { spoiltResults(t, dir, green) })
	t.Run("stale results", func(t *testing.T) { staleResults(t, dir, green) })
	t.Run("Allure", func(t *testing.T) { allureShowsTheMetadata(t, green, commit) })
}

func allureShowsTheMetadata(t *testing.T, bundle map[string]string, commit string) {
	root := t.TempDir()
	for name, content := range bundle {
		testkit.Write(t, filepath.Join(root, name), content)
	}
	page := generateAllure(t, filepath.Join(root, "gating", cucumber.AllureDir))
	widgets := testkit.Snapshot(t, filepath.Join(page, "widgets"))
	testkit.Contains(t, widgets["environment.json"], "2.0-crème", commit)
	testkit.Contains(t, widgets["executors.json"], "gating on ")
	testkit.Contains(t, strings.ReplaceAll(widgets["summary.json"], " ", ""), `"failed":0`)
}
