//go:build unix

package e2e

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// binaryName is that of this machine's binary in a release.
const binaryName = "acceptance-tools-" + runtime.GOOS + "-" + runtime.GOARCH

// clone makes dir a clone, from a git URL, of the working tree as it would be committed.
func clone(t *testing.T, dir string) {
	t.Helper()
	origin := t.TempDir()
	testkit.Git(t, origin, "init", "--quiet", "--bare", "--initial-branch=main")
	testkit.Git(t, testkit.Repo(), "--git-dir", origin, "--work-tree", ".", "add", "--all")
	testkit.Git(t, testkit.Repo(), "--git-dir", origin, "--work-tree", ".", "commit", "--quiet", "--message=Working tree")
	testkit.Git(t, origin, "clone", "--quiet", "file://"+origin, dir)
}

// built is what a clone gives to somebody who follows the manual.
type built struct {
	// dist is the release that `make dist` made, for this machine's platform alone.
	dist string
	// installed is the binary that `go install` made.
	installed string
	// source is the clone. It has been moved since, so nothing above can depend on it.
	source string
}

var sharedClone shared[built]

func buildClone(t *testing.T) built {
	t.Helper()
	dir := filepath.Join(scratch, "the clone")
	clone(t, dir)
	testkit.Succeed(t, command(dir, "make", "dist", "PLATFORMS="+runtime.GOOS+"-"+runtime.GOARCH))
	install := command(dir, "scripts/go", "install", "-trimpath", "-tags=urfave_cli_no_docs", "./acceptance-tools")
	install.Env = append(install.Env, "GOBIN="+scratch, "CGO_ENABLED=0")
	testkit.Succeed(t, install)

	b := built{
		dist:      filepath.Join(scratch, "dist"),
		installed: filepath.Join(scratch, "acceptance-tools"),
		source:    filepath.Join(scratch, "source"),
	}
	testkit.Must(t, os.Rename(filepath.Join(dir, "dist"), b.dist))
	testkit.Must(t, os.Rename(dir, b.source))
	return b
}

// release returns a folder like dist/, for this machine's platform alone.
func release(t *testing.T) string {
	t.Helper()
	return sharedClone.get(t, buildClone).dist
}

func TestAnotherFolderBuildsTheSameBytes(t *testing.T) {
	if testkit.Read(t, filepath.Join(release(t), binaryName)) != testkit.Read(t, testkit.Binary(t)) {
		t.Error("the clone's binary differs from the working tree's")
	}
}

func TestTheJUnitTests(t *testing.T) {
	source := sharedClone.get(t, buildClone).source
	for _, build := range []string{"plugin", "driver"} {
		t.Run(build, func(t *testing.T) {
			junit := gradleCommand(filepath.Join(source, "gradle", build), "test", "-Pbinary="+testkit.Binary(t))
			output := testkit.Succeed(t, junit).Stdout
			testkit.Contains(t, output, "> Task :test\n") // With no tests to run, NO-SOURCE would follow.
			if strings.Contains(output, " SKIPPED") {
				t.Skip("the others passed, but JUnit skipped some:\n" + output)
			}
		})
	}
}

// Gradle verifies an imported BOM only when it first reads it, so a warm cache hides a checksum that a new machine needs.
func TestEveryBuildHasTheChecksumsThatAnEmptyCacheNeeds(t *testing.T) {
	source := sharedClone.get(t, buildClone).source
	verified := strings.Fields(testkit.Git(t, source, "ls-files", "*/gradle/verification-metadata.xml"))
	testkit.Equal(t, len(verified), 4)
	for _, file := range verified {
		build := path.Dir(path.Dir(file))
		testkit.Succeed(t, gradleCommand(source, "--project-dir", build, "-Pinto=build/unused",
			"--no-configuration-cache", "--refresh-dependencies", "--write-verification-metadata", "sha256", "help"))
	}
	testkit.Equal(t, testkit.Git(t, source, "diff"), "")
}
