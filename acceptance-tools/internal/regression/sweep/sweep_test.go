package sweep

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/regression/records"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestNoModeExistsWithoutTheSweepRunningIt(t *testing.T) {
	testkit.Equal(t, slices.Sorted(maps.Keys(modes())), records.Modes())
}

func TestExpectations(t *testing.T) {
	for _, c := range []struct {
		expect    string
		status    int
		truncated bool
		want      string
	}{
		{`{"exit": 2}`, 1, false, "exited 1 instead of 2"},
		{`{"exit": "nonzero"}`, 127, false, "exited 127, which means that something could not start"},
		{`{"exit": "nonzero"}`, 139, false, "exited 139, which means that something crashed or was killed"},
		{`{"exit": "nonzero"}`, 0xC0000005, false, "exited 3221225477, which means that something crashed or was killed"},
		{`{"exit": "nonzero"}`, 128, false, ""},
		{`{"exit": 130}`, 130, false, ""},
		{`{"contains": ["out", "tea"]}`, 0, false, `did not print "tea"`},
		{`{"notContains": "err"}`, 0, false, `printed "err"`},
		{`{"notContains": "tea"}`, 0, true, `printed too much to be sure that "tea" is not in it`},
		{`{"matches": "^ut"}`, 0, false, `printed nothing that matches "^ut"`},
		{`{"exit": "nonzero", "matches": "^err$"}`, 1, false, ""},
	} {
		var expect records.Expect
		testkit.Must(t, json.Unmarshal([]byte(c.expect), &expect))
		testkit.Equal(t, unmet(expect, process.Result{Outcome: process.Exited, ExitCode: c.status, Stdout: "out\n", Stderr: "err\n", Truncated: c.truncated}), c.want)
	}
}

func TestCredentialsOfEveryFormAreMasked(t *testing.T) {
	for url, want := range map[string]string{
		"https://bot:p%40ss@example.org/shop.git": "https://***@example.org/shop.git",
		"https://t0ken@example.org/shop.git":      "https://***@example.org/shop.git",
		"https://example.org/shop.git?key=t0ken":  "https://example.org/shop.git?***",
		"ssh://git:s3cret@example.org/shop.git":   "ssh://git:***@example.org/shop.git",
		"git@example.org:shop.git":                "git@example.org:shop.git",
	} {
		testkit.Equal(t, process.Mask(url, credentials(url)), want)
	}
	testkit.Equal(t, process.Mask("p@ss", credentials("https://bot:p%40ss@example.org")), "***")
}

func TestAGateScriptGetsItsInterpreter(t *testing.T) {
	testkit.Equal(t, [][]string{interpreted("a/b.mjs", false), interpreted("b.py", true), interpreted("-b", false)},
		[][]string{{"node", "./a/b.mjs"}, {"python", "./b.py"}, {"./-b"}})
}
