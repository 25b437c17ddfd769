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

// sharedConsumer is the folder of testdata/consumer.txtar, and sharedGreen a bundle of it in which all has passed.
var sharedConsumer, sharedGreen shared[string]

func consumerAt(t *testing.T, dir string) *project {
	return &project{t: t, dir: dir, build: "acceptance-jvm", binary: testkit.Binary(t)}
}

// commitConsumer unpacks the consumer into a folder whose name would trip a shell or a careless encoding.
func commitConsumer(t *testing.T) string {
	t.Helper()
	const checksums = "acceptance-jvm/gradle/verification-metadata.xml"
	p := consumerAt(t, filepath.Join(scratch, "café & co"))
	testkit.Unpack(t, p.dir, strings.ReplaceAll(testkit.Read(t, "testdata/consumer.txtar"), "@VERSION@", version.Number()))
	testkit.Must(t, os.CopyFS(p.path("release"), os.DirFS(release(t))))
	testkit.Must(t, os.Chmod(p.path("cli/shop"), 0o777))
	p.write(checksums, testkit.Read(t, testkit.Repo("gradle/example", checksums)))
	testkit.Succeed(t, p.tool("pins", "record", "release", "--pins", "release/pins.json", "--output", "pins.json"))
	testkit.Commit(t, p.dir)
	return p.dir
}

// newProject returns the consumer as it was committed, with no evidence. As on a developer's machine, what earlier
// builds compiled and cached is still there.
func newProject(t *testing.T) *project {
	t.Helper()
	p := consumerAt(t, sharedConsumer.get(t, commitConsumer))
	testkit.Git(t, p.dir, "reset", "--quiet", "--hard")
	testkit.Git(t, p.dir, "clean", "--quiet", "--force", "-d")
	p.remove(root)
	return p
}

func buildGreen(t *testing.T) string {
	t.Helper()
	p := newProject(t)
	p.green("clean", "acceptance", "acceptanceSweep")
	p.expect("regression", "passed", counts{Total: 1, Passed: 1})
	bundle := filepath.Join(scratch, "green")
	testkit.Must(t, os.Rename(p.path(root), bundle))
	return bundle
}

// greenProject returns the consumer after a build in which the gating pass and the sweep have passed.
func greenProject(t *testing.T) *project {
	t.Helper()
	bundle := sharedGreen.get(t, buildGreen)
	p := newProject(t)
	testkit.Must(t, os.CopyFS(p.path(root), os.DirFS(bundle)))
	testkit.Equal(t, p.verify("--require-passed"), 0)
	return p
}
