package records_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/regression/records"
	"acceptance/acceptance-tools/internal/testkit"
)

func problemsOf(t *testing.T, record string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "record.json")
	testkit.Write(t, file, record)
	store := records.Store{Tools: map[string]config.Tool{"ann": {Prompt: []string{"{prompt}"}}}}
	return fmt.Sprint(store.Read(file).Problems)
}

func TestEachRuleFires(t *testing.T) {
	const (
		head     = `{"scenarioId": "a", "name": "A", "config": `
		command  = head + `{"argv": ["x"]}}`
		run      = head + `{"exec": "run", "run": {"repoRef": "r", "agent": "ann", "prompt": "p"}}}`
		checkout = head + `{"exec": "checkout", "checkout": {"repoRef": "r", "branch": "main"},
			"acceptanceCriteria": ["c"], "toolchain": {"verify": [["v"]]},
			"checks": [{"criterionId": "AC1", "argv": ["x"]}, {"id": "N", "gate": "g", "plant": [["p"]]}]}}`
	)
	// Each case takes a valid record, replaces old with changed, and wants problems that match a regular expression.
	cases := []struct{ record, old, changed, want string }{
		{record: command, old: `"a"`, changed: `" "`, want: "scenarioId is missing"},
		{record: command, old: `"a"`, changed: `"a\nb"`, want: "control character"},
		{
			record: command, old: `"name": "A"`, changed: `"kind": "weekly", "createdAt": "today"`,
			want: `name is missing.*kind is "weekly".*createdAt is "today"`,
		},
		{record: command, old: `"name"`, changed: `"schema_version": 2, "name"`, want: "NEWER_SCHEMA"},
		{
			record: command, old: `"argv"`, changed: `"exec": "docker", "argv"`,
			want: "the modes are checkout, command, run",
		},
		{record: command, old: `"argv"`, changed: `"timeout": "0s", "argv"`, want: "config.timeout"},
		{
			record: command, old: `"argv"`, changed: `"checkout": null, "argv"`,
			want: "may not have the key config.checkout",
		},
		{record: command, old: `"argv"`, changed: `"run": false, "argv"`, want: "may not have the key config.run"},
		{
			record: command, old: `"argv"`, changed: `"toolchain": {"x": [{"repoRef": ""}]}, "argv"`,
			want: `may not have the key config.toolchain.x\[0\].repoRef`,
		},
		{record: command, old: `"argv"`, changed: `"prepare": [["x"]], "argv"`, want: "config.prepare has no meaning"},
		{
			record: command, old: `"argv"`, changed: `"expect": {"matches": "(", "contains": ""}, "argv"`,
			want: "matches: .*an empty text",
		},
		{
			record: command, old: `"argv"`, changed: `"expect": {"exit": "zero"}, "argv"`,
			want: `config.expect.exit is a status`,
		},
		{
			record: command, old: `"argv": ["x"]`, changed: `"expect": {"exit": -1, "matches": [1]}`,
			want: `argv is missing.*exit is a status.*matches must be`,
		},
		{
			record: checkout, old: `["c"], "toolchain": {"verify": [["v"]]}`, changed: `"c"`,
			want: `"config.acceptanceCriteria" must be an array.*verify is missing`,
		},
		{record: checkout, old: `"g"`, changed: `{}`, want: "gate must be a string or an array"},
		{record: command, old: `"argv"`, changed: `"expect": {"contains": 1}, "argv"`, want: "a string or an array"},
		{record: command, old: `["x"]`, changed: `[]`, want: "config.argv is missing"},
		{record: run, old: `"ann"`, changed: `"bob"`, want: "does not declare"},
		{record: run, old: `"p"`, changed: `"", "judges": [[]]`, want: `prompt is missing.*judges\[0\] is missing`},
		{record: checkout, old: `"main"`, changed: `"refs/*"`, want: "not a branch name"},
		{record: checkout, old: `["c"]`, changed: `["c", "d"]`, want: "criterionId AC2, but has 0"},
		{record: checkout, old: `"AC1"`, changed: `"AC01"`, want: "criterionId AC1, but has 0.*there is no such criterion"},
		{
			record: checkout, old: `"checks": [`, changed: `"checks": [{"criterionId": "AC1", "argv": ["x"]}, `,
			want: "criterionId AC1, but has 2",
		},
		{record: checkout, old: `[["v"]]`, changed: `[[]]`, want: `verify\[0\] is missing`},
		{record: checkout, old: `"N"`, changed: `"AC1"`, want: "which is taken"},
		{record: checkout, old: `"id": "N", `, changed: ``, want: "needs either"},
		{record: checkout, old: `"argv"`, changed: `"expect": {"exit": 1}, "argv"`, want: "must expect exit 0"},
		{record: checkout, old: `"gate"`, changed: `"expect": {"exit": 0}, "gate"`, want: "cannot expect exit 0"},
		{
			record: checkout, old: `"gate": "g", "plant": [["p"]]`, changed: `"argv": ["x"]`,
			want: "gate is missing.*plant is missing.*argv has no meaning",
		},
	}
	for _, c := range cases {
		testkit.Equal(t, problemsOf(t, c.record), "[]")
		got := problemsOf(t, strings.Replace(c.record, c.old, c.changed, 1))
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s: got %s, want %s", c.changed, got, c.want)
		}
	}
}

func TestFileNamesAreSafeOnWindowsAndKeepIDsApart(t *testing.T) {
	awkward := []string{"CON", "con", "task:1", "task/1", "..", strings.Repeat("x", 300)}
	ids := rapid.OneOf(rapid.String(), rapid.SampledFrom(awkward))
	safe := regexp.MustCompile(`^([a-z0-9-]{1,48}-)?[0-9a-f]{10}$`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := ids.Draw(t, "a"), ids.Draw(t, "b")
		name := records.FileName(a)
		if !safe.MatchString(name) {
			t.Fatalf("%q is not a safe name", name)
		}
		sameID := a == b
		sameName := name == records.FileName(b)
		if sameName != sameID {
			t.Fatalf("%q is named %q, and %q is named %q", a, name, b, records.FileName(b))
		}
	})
}
