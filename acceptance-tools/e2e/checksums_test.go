//go:build unix

package e2e

import (
	"path"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// Gradle verifies an imported BOM only when it first reads it, so a warm cache hides a checksum that a new machine needs.
func TestEveryBuildHasTheChecksumsThatAnEmptyCacheNeeds(t *testing.T) {
	dir := clone(t)
	verified := strings.Fields(testkit.Git(t, dir, "ls-files", "*/gradle/verification-metadata.xml"))
	testkit.Equal(t, len(verified), 3)
	for _, file := range verified {
		testkit.Succeed(t, gradleCommand(dir, "--project-dir", path.Dir(path.Dir(file)), "-Pinto=build/unused",
			"--no-configuration-cache", "--refresh-dependencies", "--write-verification-metadata", "sha256", "help"))
	}
	testkit.Equal(t, testkit.Git(t, dir, "diff"), "")
}
