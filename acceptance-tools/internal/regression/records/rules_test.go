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
	return fmt.Sprint(records.Store{Tools: map[string]config.Tool{"ann": {Prompt: []string{"{prompt}"}}}}.Read(file).Problems)
}

func TestEachRuleFires(t *testing.T) {
	const (
		head     = `{"scenarioId": "a", "name": "A", "config": `
		command  = head + `{"argv": ["x"]}}`
		run      = head + `{"exec": "run", "run": {"repoRef": "r", "agent": "ann", "prompt": "p"}}}`
		checkout = head + `{"exec": "checkout", "checkout": {"repoRef": "r", "branch": "main"}, "acceptanceCriteria": ["c"], "toolchain": {"verify": [["v"]]},
			"checks": [{"criterionId": "AC1", "argv": ["x"]}, {"id": "N", "gate": "g", "plant": [["p"]]}]}}`
	)
	for _, c := range []struct{ record, old, changed, want string }{
		{command, `"a"`, `" "`, "scenarioId is missing"},
		{command, `"a"`, `"a\nb"`, "control character"},
		{command, `"name": "A"`, `"kind": "weekly", "createdAt": "today"`, `name is missing.*kind is "weekly".*createdAt is "today"`},
		{command, `"name"`, `"schema_version": 2, "name"`, "NEWER_SCHEMA"},
		{command, `"argv"`, `"exec": "docker", "argv"`, "the modes are checkout, command, run"},
		{command, `"argv"`, `"timeout": "0s", "argv"`, "config.timeout"},
		{command, `"argv"`, `"checkout": null, "argv"`, "may not have the key config.checkout"},
		{command, `"argv"`, `"run": false, "argv"`, "may not have the key config.run"},
		{command, `"argv"`, `"toolchain": {"x": [{"repoRef": ""}]}, "argv"`, `may not have the key config.toolchain.x\[0\].repoRef`},
		{command, `"argv"`, `"prepare": [["x"]], "argv"`, "config.prepare has no meaning"},
		{command, `"argv"`, `"expect": {"matches": "(", "contains": ""}, "argv"`, "matches: .*an empty text"},
		{command, `"argv"`, `"expect": {"exit": "zero"}, "argv"`, `config.expect.exit is a status`},
		{command, `"argv": ["x"]`, `"expect": {"exit": -1, "matches": [1]}`, `argv is missing.*exit is a status.*matches must be`},
		{checkout, `["c"], "toolchain": {"verify": [["v"]]}`, `"c"`, `"config.acceptanceCriteria" must be an array.*verify is missing`},
		{checkout, `"g"`, `{}`, "gate must be a string or an array"},
		{command, `"argv"`, `"expect": {"contains": 1}, "argv"`, "a string or an array"},
		{command, `["x"]`, `[]`, "config.argv is missing"},
		{run, `"ann"`, `"bob"`, "does not declare"},
		{run, `"p"`, `"", "judges": [[]]`, `prompt is missing.*judges\[0\] is missing`},
		{checkout, `"main"`, `"refs/*"`, "no branch name"},
		{checkout, `["c"]`, `["c", "d"]`, "criterionId AC2, but has 0"},
		{checkout, `"AC1"`, `"AC01"`, "criterionId AC1, but has 0.*numbers no criterion"},
		{checkout, `"checks": [`, `"checks": [{"criterionId": "AC1", "argv": ["x"]}, `, "criterionId AC1, but has 2"},
		{checkout, `[["v"]]`, `[[]]`, `verify\[0\] is missing`},
		{checkout, `"N"`, `"AC1"`, "which is taken"},
		{checkout, `"id": "N", `, ``, "needs either"},
		{checkout, `"argv"`, `"expect": {"exit": 1}, "argv"`, "must expect exit 0"},
		{checkout, `"gate"`, `"expect": {"exit": 0}, "gate"`, "cannot expect exit 0"},
		{checkout, `"gate": "g", "plant": [["p"]]`, `"argv": ["x"]`, "gate is missing.*plant is missing.*argv has no meaning"},
	} {
		testkit.Equal(t, problemsOf(t, c.record), "[]")
		if got := problemsOf(t, strings.Replace(c.record, c.old, c.changed, 1)); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s: got %s, want %s", c.changed, got, c.want)
		}
	}
}

func TestFileNamesAreSafeOnWindowsAndKeepIDsApart(t *testing.T) {
	ids := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"CON", "con", "task:1", "task/1", "..", strings.Repeat("x", 300)}))
	safe := regexp.MustCompile(`^([a-z0-9-]{1,48}-)?[0-9a-f]{10}$`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := ids.Draw(t, "a"), ids.Draw(t, "b")
		if name := records.FileName(a); !safe.MatchString(name) || (name == records.FileName(b)) != (a == b) {
			t.Fatal(name)
		}
	})
}
