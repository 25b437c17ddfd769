package evidence_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/prepare"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/testkit"
)

// leg is a prepared pass.
type leg struct {
	t *testing.T
	// dir has the project, and root is its bundle.
	dir, root  string
	name       string
	runner     *prepare.Runner
	workingDir string
	// jars is Cucumber's part of the class path, if that is not testkit.CucumberClasspath.
	jars string
}

// newProject unpacks testdata/suite.txtar into a new folder, and returns the folder.
func newProject(t *testing.T) string {
	t.Helper()
	return testkit.Unpack(t, t.TempDir(), testkit.Read(t, filepath.Join("testdata", "suite.txtar")))
}

func preparePass(t *testing.T, dir, name string) leg {
	t.Helper()
	const noShard = ""
	return prepareShard(t, dir, name, noShard)
}

func prepareShard(t *testing.T, dir, name, shard string) leg {
	t.Helper()
	return prepareLeg(t, dir, name, prepare.Request{Shard: shard})
}

// prepareLeg completes the request, and prepares the pass.
func prepareLeg(t *testing.T, dir, name string, request prepare.Request) leg {
	t.Helper()
	c, err := config.Load(filepath.Join(dir, config.FileName))
	testkit.Must(t, err)
	request.Pass, err = pass.Resolve(c, name, "")
	testkit.Must(t, err)
	request.Config, request.Root, request.CLIVersion = c, c.Root, "2.0-crème"
	prepared, err := prepare.Pass(t.Context(), request)
	testkit.Must(t, err)
	return leg{t: t, dir: dir, root: c.Root, name: name, runner: prepared.Runner, workingDir: c.WorkingDir}
}

// file returns the path of a file in the pass's folder.
func (l leg) file(name string) string {
	return filepath.Join(l.root, l.name, name)
}

// run starts real Cucumber as prepare said to, with the compiled steps in classes, and returns how it ended.
func (l leg) run(classes string, jvmOptions ...string) evidence.RunnerOutcome {
	classpath := cmp.Or(l.jars, testkit.CucumberClasspath(l.t)) + string(os.PathListSeparator) + classes
	args := []string{"-cp", classpath}
	for name, value := range l.runner.Properties {
		args = append(args, "-D"+name+"="+value)
	}
	if l.runner.ArgsFile != "" {
		args = append(args, "@"+l.runner.ArgsFile)
	}
	args = append(args, jvmOptions...)
	args = append(args, "org.junit.platform.console.ConsoleLauncher", "execute", "--select-class=shop.Steps")
	cmd := testkit.Java(l.t, "java", args...)
	cmd.Dir = l.workingDir
	cmd.Env = []string{"LC_ALL=C.UTF-8"}
	if testkit.Run(l.t, cmd).Status != 0 {
		return evidence.RunnerFailure
	}
	return evidence.RunnerSuccess
}

func (l leg) complete(runner evidence.RunnerOutcome) evidence.Judged {
	l.t.Helper()
	judged, err := evidence.Complete(l.root, l.name, runner, nil)
	testkit.Must(l.t, err)
	return judged
}

// verifyGating verifies a bundle as verify-artifact does by default.
func verifyGating(location string) evidence.Verification {
	return evidence.Verify(location, evidence.Expectations{RequiredPasses: []string{"gating"}}, results.StatusOnly)
}

// codesOf returns the problems' codes, sorted, and each only once.
func codesOf(problems []problem.Problem) []string {
	var codes []string
	for _, p := range problems {
		codes = append(codes, p.Code)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// expectIncomplete fails the test unless the pass is incomplete, and has a problem with the code.
func expectIncomplete(t *testing.T, what string, judged evidence.Judged, code string) {
	t.Helper()
	if judged.Outcome != evidence.Incomplete || !slices.Contains(codesOf(judged.Problems), code) {
		t.Errorf("%s: want incomplete with %s, got %s with %v", what, code, judged.Outcome, judged.Problems)
	}
}
