//go:build unix

// Package e2e tests the product as its users meet it: real Gradle, the published plugin, real Cucumber-JVM and the
// built binary. The tests run one after another, on one Gradle daemon of their own.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// scratch lasts as long as the test binary.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "e2e"); err != nil {
		panic(err)
	}
	status := m.Run()
	if _, err := os.Stat(daemons()); err == nil {
		if output, err := gradleCommand(scratch, "--stop").CombinedOutput(); err != nil {
			fmt.Printf("stopping the Gradle daemon: %v\n%s", err, output)
		}
	}
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

// daemons is a registry that only these tests use, so that stopping its daemons stops nobody else's.
func daemons() string {
	return filepath.Join(scratch, "daemons")
}

func gradleCommand(dir string, args ...string) *exec.Cmd {
	return command(dir, testkit.Repo("scripts", "gradle"), args...)
}

// command returns one whose Gradle builds, if it starts any, use the tests' own daemon.
func command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "LC_ALL=C.UTF-8", "GITHUB_RUN_ID=", "GITHUB_SHA=", "MAKEFLAGS=",
		"GRADLE_OPTS=-Dorg.gradle.daemon.registry.base="+daemons()+" -Dorg.gradle.daemon.idletimeout=600000 -Dorg.gradle.console=plain")
	return cmd
}

var publishedRelease string

// release returns a folder like dist/, for this machine's platform alone.
func release(t *testing.T) string {
	t.Helper()
	binary := testkit.Binary(t)
	if publishedRelease == "" {
		dir := filepath.Join(scratch, "release")
		for _, build := range []string{"plugin", "driver"} {
			testkit.Succeed(t, gradleCommand(testkit.Repo("gradle", build), "publish", "-Pinto="+filepath.Join(dir, "maven")))
		}
		testkit.Must(t, os.WriteFile(filepath.Join(dir, binaryName), []byte(testkit.Read(t, binary)), 0o777))
		testkit.Succeed(t, exec.Command(binary, "pins", "record", dir, "--consumer", "--output", filepath.Join(dir, "pins.json")))
		publishedRelease = dir
	}
	return publishedRelease
}
