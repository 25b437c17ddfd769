package setup

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestTheNightlySetsUpAPythonThatTheProjectAllows(t *testing.T) {
	for project, want := range map[string]string{
		"-- pyproject.toml --\n[project]\nname = 'a'\n":                                              "3.12",
		"-- pyproject.toml --\n[project]\nrequires-python = '>=3.9'\n":                               "3.12",
		"-- pyproject.toml --\n\ufeff[project]\r\nrequires-python = \">=3.13\" # why\r\n":            "3.13",
		"-- pyproject.toml --\n[project]\n# requires-python = '>=3.14'\nrequires-python='==3.11.*'":  "3.11",
		"-- pyproject.toml --\n[project]\nrequires-python = '==3.11.4'\n":                            "3.11.4",
		"-- pyproject.toml --\n[project]\nrequires-python = '<2'\n":                                  "3.12",
		"-- pyproject.toml --\n[tool.poetry.dependencies]\r\nrich = '1'\r\n\r\npython = '^3.13'\r\n": "3.13",
		"-- pyproject.toml --\n[tool.poetry.dependencies]\npython = '~3.10'\n":                       "3.10",
		"-- pyproject.toml --\n[tool.poetry.dependencies]\n[tool.other]\npython = '~3.10'\n":         "3.12",
		"-- pyproject.toml --\n[tool.other]\nrequires-python = '>=3.14'\n":                           "3.12",
		"-- pyproject.toml --\nproject.requires-python = '''>=3.14'''\n":                             "3.14",
		"-- pyproject.toml --\n[project\n":                                                           "3.12",
		"-- setup.cfg --\n[options]\npython_requires = >=3.8, <3.12\n":                               "3.11",
		"-- setup.py --\nsetup(name='a', python_requires='>=3.14')\n":                                "3.14",
	} {
		w := nightlyOf(suiteIn(".", ".", ""))
		w.Python = true
		w.RequiresPython = requiresPython(testkit.Unpack(t, t.TempDir(), project))
		if line := fmt.Sprintf("python-version: %q\n", want); !strings.Contains(rendered(t, w)[nightlyFile], line) {
			t.Errorf("got Python %s, want %s, for\n%s", w.PythonVersion(), want, project)
		}
	}
}

// askPip reads lines of a requirement and a version. It prints those whose version pip refuses though it would take
// another, or that leave 3.12 for nothing.
const askPip = `
import sys
from pip._vendor.packaging.specifiers import SpecifierSet
others = [f"3.{minor}.99" for minor in range(8, 21)] + ["3.12.4"]
for line in sys.stdin:
    requirement, chosen = line.split()
    allowed = SpecifierSet(requirement)
    installed = chosen if chosen.count(".") == 2 else chosen + ".99"
    if installed not in allowed and any(other in allowed for other in others):
        print("refused:", line)
    if chosen != "3.12" and "3.12.99" in allowed:
        print("needless:", line)
`

func TestPipAcceptsTheChosenPython(t *testing.T) {
	clauses := []string{"==3.11.*", "!=3.12.*", "==3.*", "<4"}
	for _, operator := range []string{">=", ">", "<=", "<", "==", "!=", "~="} {
		for _, version := range []string{"3.10", "3.12", "3.12.4", "3.14"} {
			clauses = append(clauses, operator+version)
		}
	}
	var questions strings.Builder
	for _, first := range clauses {
		for _, second := range clauses {
			requirement := first + "," + second
			fmt.Fprintln(&questions, requirement, pythonFor(requirement))
		}
	}
	pip := exec.Command(testkit.Tool(t, "python"), "-c", askPip)
	pip.Stdin = strings.NewReader(questions.String())
	testkit.Equal(t, testkit.Succeed(t, pip).Stdout, "")
}
