//go:build unix

package e2e

import (
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestAStateIsBuiltOnceForEachWheelAndBuilder(t *testing.T) {
	p := newProject(t)
	p.scenario("", strings.Repeat("a shop that has ordered tea\nScenario: Again\nGiven ", 3)+"a shop that has ordered tea")
	builds := func(args ...string) int {
		t.Helper()
		return strings.Count(p.green(append(args, "acceptance", "-Pparallel=4")...), "building tea")
	}
	kept := []string{"-Pcheckpoints=build/kept", "-Pwheel=" + testkit.Wheel(t, p.dir, "1.0", "one"), "-Ppython=" + testkit.Tool(t, "python")}
	testkit.Equal(t, []int{builds(kept...), builds(kept...), builds(kept[1:]...), builds(kept[1:]...)}, []int{1, 0, 1, 1})
	testkit.Wheel(t, p.dir, "1.0", "other bytes")
	testkit.Equal(t, builds(kept...), 1)
	p.write("acceptance-jvm/src/test/java/shop/Helper.java", "package shop; class Helper {}")
	testkit.Equal(t, builds(kept...), 1)
	// Nothing says that a CLI which is no wheel is the same as before.
	testkit.Equal(t, []int{builds(kept[0]), builds(kept[0])}, []int{1, 1})

	p.scenario("", "a shop that has ordered nothing\nScenario: Again\nGiven a shop that has ordered nothing")
	output := p.red("acceptance")
	testkit.Contains(t, p.read(root+"/gating/cucumber.json"), "could not be built: the builder broke")
	testkit.Contains(t, output, "gating: failed (0 of 2 passed)")
	testkit.Equal(t, strings.Count(output, "building nothing"), 1)
}

func TestTagsLetToolsIntoASandbox(t *testing.T) {
	p := newProject(t)
	p.env = []string{"ANN_KEY=s3cret"}
	p.write("acceptance.json", `{"glue": ["shop"], "probe": {"tools": {
		"ann": {"command": "sh", "prompt": ["sh", "-c", "echo \"é, do $0 with $ANN_KEY\"", "{prompt}"], "pass_env": ["ANN_KEY"]},
		"bob": {"command": "sh", "agent": true}, "ghost": {"command": "no-such-program"}}}}`)
	p.scenario("@agents:2", `ann implements and bob reviews
		@needs:ann
		Scenario: With the tool
		Given the sandbox has the key: yes
		@needs:bob
		Scenario: With another tool
		Given the sandbox has the key: no
		@needs:ghost
		Scenario: Left out
		Given 0 is positive`)
	testkit.Contains(t, p.green("acceptance"), "left out: needs ghost", "gating: passed (3 of 3 passed)")
	for _, content := range testkit.Snapshot(t, p.path(root)) {
		testkit.Lacks(t, content, "s3cret")
	}
}
