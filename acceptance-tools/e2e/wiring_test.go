//go:build unix

package e2e

import (
	"os"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/testkit"
)

// The rules of states and tools are the client's, and its JUnit tests hold them. These builds show that the plugin
// tells the client all that it needs.
func TestTheClientGetsTheWheelTheToolsAndItsStates(t *testing.T) {
	p := newProject(t)
	p.remove("tests/scenarios")
	testkit.Unpack(t, p.dir, testkit.Read(t, "testdata/wiring.txtar"))
	p.env = []string{"ANN_KEY=s3cret"}
	wheel := testkit.Wheel(t, p.path("acceptance-jvm"), "3.1", "hello from the wheel")
	python := testkit.Tool(t, "python")
	run := func(flags ...string) string {
		t.Helper()
		return p.green(append(flags, "acceptance", "-Pwheel=greet-3.1-py3-none-any.whl", "-Ppython="+python, "-Pparallel=8")...)
	}
	timesBuilt := func(output string) int { return strings.Count(output, "building tea") }

	output := run()
	testkit.Equal(t, timesBuilt(output), 1)
	testkit.Contains(t, output, "left out: needs ghost", "gating: passed (10 of 10 passed)")
	p.expect("gating", "passed", counts{Total: 10, Passed: 10})
	digest, err := files.Digest(wheel)
	testkit.Must(t, err)
	testkit.Equal(t, p.evidence().CLIVersion, "3.1")
	testkit.Equal(t, p.evidence().CLISHA256, digest)
	prepared := testkit.Succeed(t, p.tool("prepare", "--format=json", "--wheel", wheel, "--root", t.TempDir()))
	testkit.Contains(t, prepared.Stdout, `"acceptance.cli.sha256": "`+digest+`"`) // A state's key is made of it.
	for _, content := range testkit.Snapshot(t, p.path(root)) {
		testkit.Lacks(t, content, "s3cret")
	}

	// Only a folder that is named keeps a state for the next build.
	testkit.Equal(t, timesBuilt(run()), 1)
	kept := t.TempDir()
	lastBuilds := p.path("acceptance-jvm/build/tmp/acceptance/gating/checkpoints")
	testkit.Must(t, os.CopyFS(kept, os.DirFS(lastBuilds)))
	testkit.Equal(t, timesBuilt(run("-Pcheckpoints="+kept)), 0)
}
