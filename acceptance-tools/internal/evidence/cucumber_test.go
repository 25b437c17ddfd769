package evidence_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/prepare"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/testkit"
)

// leg is a prepared pass of testdata/suite.txtar.
type leg struct {
	t         *testing.T
	dir, root string
	name      string
	runner    *prepare.Runner
}

func newSuite(t *testing.T) string {
	t.Helper()
	return testkit.Unpack(t, t.TempDir(), testkit.Read(t, filepath.Join("testdata", "suite.txtar")))
}

func prepared(t *testing.T, dir, name, shard string) leg {
	t.Helper()
	c, err := config.Load(filepath.Join(dir, config.FileName))
	testkit.Must(t, err)
	p, err := pass.Resolve(c, name, "")
	testkit.Must(t, err)
	done, err := prepare.Pass(t.Context(), prepare.Request{Config: c, Pass: p, Root: c.Root, CLIVersion: "2.0-crème", Shard: shard})
	testkit.Must(t, err)
	return leg{t, dir, c.Root, name, done.Runner}
}

// run starts real Cucumber as prepare said to, and reports whether the runner succeeded.
func (l leg) run(classes string, more ...string) bool {
	args := []string{"-XX:TieredStopAtLevel=1", "-cp", testkit.CucumberClasspath(l.t) + string(os.PathListSeparator) + classes}
	for name, value := range l.runner.Properties {
		args = append(args, "-D"+name+"="+value)
	}
	if l.runner.ArgsFile != "" {
		args = append(args, "@"+l.runner.ArgsFile)
	}
	cmd := testkit.Java(l.t, "java", slices.Concat(args, more, []string{"org.junit.platform.console.ConsoleLauncher", "execute", "--select-class=shop.Steps"})...)
	cmd.Dir, cmd.Env = l.dir, []string{"LC_ALL=C.UTF-8"}
	return testkit.Run(l.t, cmd).Status == 0
}

func (l leg) complete(runnerSucceeded bool) evidence.Judged {
	l.t.Helper()
	judged, err := evidence.Complete(l.root, nil, l.name, runnerSucceeded)
	testkit.Must(l.t, err)
	return judged
}

func codes(problems []problem.Problem) (all []string) {
	for _, p := range problems {
		all = append(all, p.Code)
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

func TestWithRealCucumber(t *testing.T) {
	classes := newSuite(t)
	compile := testkit.Java(t, "javac", "-cp", testkit.CucumberClasspath(t), "-d", ".", "Steps.java", "Duplicate.java", "Unknown.java")
	compile.Dir = classes
	testkit.Succeed(t, compile)
	for name, test := range map[string]func(*testing.T, string){
		"hidden failures": hiddenFailures, "an empty filter": emptyFilter, "every status": everyStatus, "shards": shards, "a green bundle": greenBundle,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, classes)
		})
	}
}

// Each is judged as if the runner had succeeded, so that the reports alone must give it away.
func hiddenFailures(t *testing.T, classes string) {
	for property, code := range map[string]string{
		"-Dtrouble=BeforeAll":            evidence.RunFailed,
		"-Dtrouble=AfterAll":             evidence.RunFailed,
		"-Dtrouble=halt":                 evidence.EmptyResults,
		"-Dcucumber.glue=shop,duplicate": evidence.RunFailed,
		"-Dcucumber.glue=shop,unknown":   evidence.RunFailed,
		"-Dcucumber.filter.tags=@absent": evidence.NotRun,
		"-Dcucumber.filter.tags=not @x":  evidence.Unplanned,
	} {
		l := prepared(t, newSuite(t), "gating", "")
		l.run(classes, property)
		judged := l.complete(true)
		if judged.Outcome != evidence.Incomplete || !slices.Contains(codes(judged.Problems), code) {
			t.Errorf("%s: %s, %v", property, judged.Outcome, judged.Problems)
		}
		testkit.Lacks(t, testkit.Read(t, filepath.Join(l.root, evidence.FileName)), l.dir)
		testkit.Equal(t, codes(evidence.Verify(l.root, evidence.Expectations{Passes: []string{"gating"}}).Problems), []string{evidence.IncompletePass})
	}
}

func emptyFilter(t *testing.T, classes string) {
	dir := newSuite(t)
	testkit.Must(t, os.Remove(filepath.Join(dir, "features, é", "red.feature")))
	for name, want := range map[string]string{"wip": evidence.Passed, "red": evidence.Incomplete} {
		l := prepared(t, dir, name, "")
		testkit.Equal(t, l.complete(l.run(classes)).Outcome, want)
		testkit.Equal(t, testkit.Read(t, filepath.Join(l.root, name, cucumber.JSONFile)), "[]")
	}
}

func everyStatus(t *testing.T, classes string) {
	l := prepared(t, newSuite(t), "red", "")
	judged := l.complete(l.run(classes, "-Dcucumber.execution.parallel.enabled=true"))
	testkit.Equal(t, codes(judged.Problems), []string{evidence.ScenarioFailed})
	testkit.Equal(t, judged.Outcome, evidence.Failed)
	testkit.Equal(t, judged.Scenarios, results.Counts{Total: 9, Failed: 5, Skipped: 1, Pending: 1, Undefined: 1, Ambiguous: 1})

	verified := evidence.Verify(l.root, evidence.Expectations{Details: true})
	testkit.Equal(t, verified.OK, true)
	cases := verified.Passes[0].Cases
	testkit.Equal(t, *cases[0].Failure, results.Failure{Step: "a failure", Message: "wrong \x1b total", Commands: []results.Command{{Line: "shop buy", Output: "said é \x00"}}})
	testkit.Equal(t, cases[5].Failure.Step, "a hook")

	// A failing scenario must not hide that the run failed too.
	l = prepared(t, l.dir, "red", "")
	testkit.Equal(t, codes(l.complete(l.run(classes, "-Dtrouble=AfterAll")).Problems), []string{evidence.RunFailed, evidence.ScenarioFailed})
}

func shards(t *testing.T, classes string) {
	for shard, want := range map[string]int{"1/2": 2, "2/2": 1} {
		l := prepared(t, newSuite(t), "gating", shard)
		judged := l.complete(l.run(classes))
		testkit.Equal(t, judged.Problems, []problem.Problem{})
		testkit.Equal(t, judged.Scenarios, results.Counts{Total: want, Passed: want})
	}
}

func greenBundle(t *testing.T, classes string) {
	dir := newSuite(t)
	testkit.Commit(t, dir)
	for _, name := range []string{"gating", "wip"} {
		l := prepared(t, dir, name, "")
		testkit.Equal(t, l.complete(l.run(classes)).OK(), true)
	}
	root := filepath.Join(dir, "out")
	contents := testkit.Snapshot(t, root)
	t.Run("any change is rejected", func(t *testing.T) { anyChangeIsRejected(t, contents) })
	t.Run("spoilt results", func(t *testing.T) { spoiltResults(t, dir, contents) })
	t.Run("Allure", func(t *testing.T) {
		unpacked, page := t.TempDir(), t.TempDir()
		for name, content := range contents {
			testkit.Write(t, filepath.Join(unpacked, name), content)
		}
		cmd := exec.Command(testkit.Tool(t, "allure"), "generate", filepath.Join(unpacked, "gating", cucumber.AllureDir), "--clean", "--output", page)
		cmd.Env = []string{"JAVA_HOME=" + testkit.Tool(t, "jdk"), "PATH=" + os.Getenv("PATH"), "ALLURE_NO_ANALYTICS=1"}
		testkit.Succeed(t, cmd)
		widgets := testkit.Snapshot(t, filepath.Join(page, "widgets"))
		testkit.Contains(t, widgets["environment.json"], "2.0-crème", testkit.Git(t, dir, "rev-parse", "HEAD"))
		testkit.Contains(t, widgets["executors.json"], "gating on ")
		testkit.Contains(t, strings.ReplaceAll(widgets["summary.json"], " ", ""), `"failed":0`)
	})
}
