//go:build unix

package e2e

import (
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

const sampleModule = `
-- go.mod --
module sample
-- sample_test.go --
package sample

import "testing"

func TestPasses(t *testing.T) { t.Log("chatter") }
func TestSkips(t *testing.T)  { t.Skip("no moon tonight\n") }
func TestFails(t *testing.T)  { t.Error("the cause") }
`

func TestARunOfTestsShowsItsSkipsAndFailures(t *testing.T) {
	dir := testkit.Unpack(t, t.TempDir(), sampleModule)
	goTest := func(pattern string) testkit.Result {
		const script = `source "$1" && go_test -run "$2" .`
		return testkit.Run(t, command(dir, "bash", "-c", script, "test", testkit.Repo("scripts", "common.sh"), pattern))
	}

	all := goTest("Test")
	testkit.Equal(t, all.Status, 1)
	testkit.Contains(t, all.Stdout, "the cause", "TestSkips\n", "no moon tonight", "1 passed, 1 failed, 1 skipped")
	testkit.Lacks(t, all.Stdout, "chatter")
	testkit.Equal(t, goTest("Passes|Skips").Status, 0)
	testkit.Equal(t, goTest("NoSuchTest").Status, 1)
}
