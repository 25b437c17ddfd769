package setup

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"acceptance/acceptance-tools/internal/base/files"
)

// usualPython is the interpreter of a project that allows it, or asks for nothing.
const usualPython = "3.12"

// requiresPython returns what the Python project in dir asks of the interpreter, such as ">=3.13", or "".
func requiresPython(dir string) string {
	var pyproject struct {
		Project struct {
			RequiresPython string `toml:"requires-python"`
		}
		Tool struct {
			Poetry struct{ Dependencies struct{ Python string } }
		}
	}
	// A file that is missing asks for nothing. One that is broken is for the wheel's build to name.
	text, _ := files.ReadText(filepath.Join(dir, "pyproject.toml"))
	_ = toml.Unmarshal(text, &pyproject)
	if asked := cmp.Or(pyproject.Project.RequiresPython, pyproject.Tool.Poetry.Dependencies.Python); asked != "" {
		return asked
	}
	sources := []struct{ file, pattern string }{
		{"setup.cfg", `(?m)^python_requires\s*[=:]([^#\n]*)`},
		{"setup.py", `(?m)^[^#\n]*\bpython_requires\s*=\s*["']([^"'\n]*)`},
	}
	for _, source := range sources {
		text, _ := files.ReadText(filepath.Join(dir, source.file))
		if match := regexp.MustCompile(source.pattern).FindSubmatch(text); match != nil {
			return strings.TrimSpace(string(match[1]))
		}
	}
	return ""
}

// pythonFor returns a version for setup-python that meets the requirement: the usual one, else the next newer, else
// the next older, else a patch release that it names. If none does, pip will say so about the usual one.
//
// setup-python can read pyproject.toml itself, but takes the requirement for a range of npm's, which has no "==" or "!=".
func pythonFor(requirement string) string {
	clauses := pythonClauses(requirement)
	candidates := []string{usualPython}
	for _, minor := range []int{13, 14, 15, 16, 17, 18, 19, 20, 11, 10, 9, 8} {
		candidates = append(candidates, fmt.Sprintf("3.%d", minor))
	}
	candidates = append(candidates, regexp.MustCompile(`\d+\.\d+\.\d+`).FindAllString(requirement, -1)...)
	for _, candidate := range candidates {
		const latestPatch = 99 // That is what setup-python installs for a version of two numbers.
		installed := append(versionNumbers(candidate), latestPatch)[:3]
		if !slices.ContainsFunc(clauses, func(c pythonClause) bool { return !c.allows(installed) }) {
			return candidate
		}
	}
	return usualPython
}

// pythonClause is one comparison of a requirement, such as ">=3.9" or "!=3.12.*".
type pythonClause struct {
	operator string
	version  []int
	wildcard bool
}

// pythonClauses reads a requirement as pip writes it, or with Poetry's "^" and "~".
func pythonClauses(requirement string) []pythonClause {
	var clauses []pythonClause
	pattern := regexp.MustCompile(`([<>=!~^]*)\s*(\d+(?:\.\d+){0,2})(\.\*)?\w*`)
	for _, match := range pattern.FindAllStringSubmatch(requirement, -1) {
		clauses = append(clauses, pythonClause{match[1], versionNumbers(match[2]), match[3] != ""})
	}
	return clauses
}

// allows reports whether an interpreter, given by its three numbers, meets the clause.
func (c pythonClause) allows(interpreter []int) bool {
	order := slices.Compare(interpreter, slices.Concat(c.version, []int{0, 0})[:3])
	shares := func(numbers int) bool { return slices.Equal(interpreter[:numbers], c.version[:numbers]) }
	equal := order == 0 || (c.wildcard && shares(len(c.version)))
	switch c.operator {
	case ">=":
		return order >= 0
	case ">":
		return order > 0
	case "<=":
		return order <= 0
	case "<":
		return order < 0
	case "!=":
		return !equal
	case "~=":
		return order >= 0 && shares(len(c.version)-1)
	case "^":
		return order >= 0 && shares(1)
	case "~":
		return order >= 0 && shares(min(2, len(c.version)))
	default:
		return equal
	}
}

// versionNumbers returns the numbers of a version that holds only digits and dots.
func versionNumbers(version string) []int {
	var numbers []int
	for digits := range strings.SplitSeq(version, ".") {
		number, _ := strconv.Atoi(digits) // It can only be too large, and is then the largest.
		numbers = append(numbers, number)
	}
	return numbers
}
