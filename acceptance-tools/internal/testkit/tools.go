package testkit

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"acceptance/acceptance-tools/internal/base/files"
)

// module is looked for before any test can leave its package's folder.
var module, _ = files.Nearest("go.mod")

// Repo returns the path of a file or folder in this repository.
func Repo(elements ...string) string {
	return filepath.Join(append([]string{filepath.Dir(module)}, elements...)...)
}

var tools sync.Map

// Tool returns the path that `scripts/toolchain NAME` prints, installing the tool on first use. It skips the test
// under -short.
func Tool(t testing.TB, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs " + name + ", and -short is for tests that need only Go and git")
	}
	return find(t, name)
}

func find(t testing.TB, name string) string {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs " + name + ", and the script that finds it runs only on Unix")
	}
	once, _ := tools.LoadOrStore(name, sync.OnceValues(func() ([]byte, error) {
		cmd := exec.Command(Repo("scripts", "toolchain"), name)
		cmd.Stderr = os.Stderr
		return cmd.Output()
	}))
	path, err := once.(func() ([]byte, error))()
	Must(t, err)
	return strings.TrimSpace(string(path))
}

// Binary returns the path of the working tree's own build of acceptance-tools.
func Binary(t testing.TB) string {
	t.Helper()
	return find(t, "binary")
}

// OnlyInTestAll skips a test that `make test` has no time for.
func OnlyInTestAll(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("ACCEPTANCE_TEST_ALL") == "" {
		t.Skip("only `make test-all` runs this: " + why)
	}
}

// Java returns the command for one of the JDK's programs, such as java or javac.
func Java(t testing.TB, program string, args ...string) *exec.Cmd {
	t.Helper()
	// A test's JVM is too short-lived to repay the optimising compiler or a parallel collector.
	quickStart := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"}
	if program == "java" {
		quickStart = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}
	}
	return exec.Command(filepath.Join(Tool(t, "jdk"), "bin", program), append(quickStart, args...)...)
}

// CucumberClasspath returns a class path with Cucumber-JVM, its JUnit Platform engine, the console launcher and
// Allure's plugin.
func CucumberClasspath(t testing.TB) string {
	t.Helper()
	return filepath.Join(Tool(t, "cucumber"), "*")
}

// Result is how a command ended.
type Result struct {
	Status         int
	Stdout, Stderr string
}

// Output returns both streams.
func (r Result) Output() string {
	return r.Stdout + r.Stderr
}

// Run runs cmd to its end. Only a failure to start it fails the test.
func Run(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		Must(t, err)
	}
	return Result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// Succeed is Run for a command that must exit 0.
func Succeed(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	result := Run(t, cmd)
	if result.Status != 0 {
		t.Fatalf("%v exited %d:\n%s", cmd.Args, result.Status, result.Output())
	}
	return result
}
