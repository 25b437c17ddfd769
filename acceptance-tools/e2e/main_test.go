//go:build unix

// Package e2e tests the product as its users meet it: real Gradle, the published plugin, real Cucumber-JVM and the
// built binary. A build takes seconds, so the tests share one release, one consumer's repository and one Gradle
// daemon, and run one after another. A rule that needs no build is a JUnit test of the plugin or the client.
package e2e

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
	if _, err := os.Stat(filepath.Join(scratch, "daemons")); err == nil {
		if output, err := gradleCommand(scratch, "--stop").CombinedOutput(); err != nil {
			fmt.Printf("stopping the Gradle daemon: %v\n%s", err, output)
		}
	}
	_ = os.RemoveAll(scratch)
	os.Exit(status)
}

// daemons is a registry that only tests use, so that stopping its daemons stops nobody else's. scripts/test brings
// one with a daemon that has started already, and stops that itself.
func daemons() string {
	return cmp.Or(os.Getenv("ACCEPTANCE_TEST_DAEMONS"), filepath.Join(scratch, "daemons"))
}

func gradleCommand(dir string, args ...string) *exec.Cmd {
	return command(dir, testkit.Repo("scripts", "gradle"), args...)
}

// command returns one whose Gradle builds, if it starts any, use the tests' own daemon.
func command(dir, program string, args ...string) *exec.Cmd {
	gradleOptions := []string{
		os.Getenv("GRADLE_OPTS"), // A daemon is reused only by builds that ask for the same heap.
		"-Dorg.gradle.daemon.registry.base=" + daemons(),
		"-Dorg.gradle.daemon.idletimeout=600000",
		"-Dorg.gradle.console=plain",
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(),
		"LC_ALL=C.UTF-8", "GITHUB_RUN_ID=", "GITHUB_SHA=", "MAKEFLAGS=", "GRADLE_OPTS="+strings.Join(gradleOptions, " "))
	return cmd
}

// shared is something costly that the first test to need it makes, for all the others too.
type shared[T any] struct {
	value       T
	tried, made bool
}

func (s *shared[T]) get(t *testing.T, build func(*testing.T) T) T {
	t.Helper()
	testkit.Tool(t, "gradle") // Skips under -short.
	if !s.tried {
		s.tried = true
		s.value = build(t)
		s.made = true
	}
	if !s.made {
		t.Fatal("an earlier test failed to make what this one needs")
	}
	return s.value
}
