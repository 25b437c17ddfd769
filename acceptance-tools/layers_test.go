//go:build unix

package main

import (
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestImportsPointDownTheManualsTable(t *testing.T) {
	_, table, _ := strings.Cut(testkit.Read(t, testkit.Repo("docs", "architecture.md")), "<!-- layers -->")
	table, _, _ = strings.Cut(table, "<!-- end -->")
	rows := map[string]int{"acceptance-tools": 1}
	for row, line := range strings.Split(table, "\n") {
		for _, name := range regexp.MustCompile("`(\\w+)`").FindAllStringSubmatch(line, -1) {
			rows[name[1]] = row
		}
	}
	listed := testkit.Succeed(t, exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".")).Stdout
	for line := range strings.Lines(listed) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "acceptance/acceptance-tools/") && rows[path.Base(imported)] <= rows[path.Base(paths[0])] {
				t.Errorf("%s imports %s, which is not in a row below it", paths[0], imported)
			}
		}
	}
}
