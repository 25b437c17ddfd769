//go:build unix

package main

import (
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

const (
	internalPrefix = "acceptance/acceptance-tools/internal/"
	maxGroups      = 12
)

// layers is the table in docs/architecture.md. A package may import only those that stand after it.
type layers struct {
	// groups are the folders of internal/, from the top row down.
	groups []string
	// packages are paths below internal/, row by row and from left to right.
	packages []string
}

func readLayers(t *testing.T) layers {
	t.Helper()
	_, table, _ := strings.Cut(testkit.Read(t, testkit.Repo("docs", "architecture.md")), "<!-- layers -->")
	table, _, _ = strings.Cut(table, "<!-- end -->")
	row := regexp.MustCompile("(?m)^\\| `(\\w+)/` \\|([^|]*)\\|")
	quoted := regexp.MustCompile("`(\\w+)`")

	var manual layers
	for _, cells := range row.FindAllStringSubmatch(table, -1) {
		group, packagesCell := cells[1], cells[2]
		manual.groups = append(manual.groups, group)
		for _, match := range quoted.FindAllStringSubmatch(packagesCell, -1) {
			if name := match[1]; name == group {
				manual.packages = append(manual.packages, group)
			} else {
				manual.packages = append(manual.packages, group+"/"+name)
			}
		}
	}
	return manual
}

// upwardImports describes each import of a package that does not stand after its importer.
func (l layers) upwardImports(imports map[string][]string) []string {
	var upward []string
	for _, importer := range l.packages {
		for _, imported := range imports[importer] {
			if slices.Index(l.packages, imported) <= slices.Index(l.packages, importer) {
				upward = append(upward, importer+" imports "+imported)
			}
		}
	}
	return upward
}

// internalImports returns, for each internal package of the binary on a system, the internal packages that it imports.
func internalImports(t *testing.T, system string) map[string][]string {
	t.Helper()
	list := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".")
	list.Env = append(os.Environ(), "GOOS="+system)
	imports := map[string][]string{}
	for line := range strings.Lines(testkit.Succeed(t, list).Stdout) {
		paths := strings.Fields(line)
		importer, isInternal := strings.CutPrefix(paths[0], internalPrefix)
		if !isInternal {
			continue
		}
		imports[importer] = nil
		for _, path := range paths[1:] {
			if imported, isInternal := strings.CutPrefix(path, internalPrefix); isInternal {
				imports[importer] = append(imports[importer], imported)
			}
		}
	}
	return imports
}

func TestImportsFollowTheManualsTable(t *testing.T) {
	manual := readLayers(t)
	for _, system := range []string{"linux", "darwin", "windows"} {
		imports := internalImports(t, system)
		testkit.Equal(t, slices.Sorted(maps.Keys(imports)), slices.Sorted(slices.Values(manual.packages)))
		testkit.Equal(t, manual.upwardImports(imports), nil)
	}
}

func TestAnImportAgainstTheTableIsFound(t *testing.T) {
	upward := readLayers(t).upwardImports(map[string][]string{
		"suite/check":    {"evidence/pass", "suite/features"},
		"driver/process": {"driver/sandbox", "base/problem"},
	})
	testkit.Equal(t, upward, []string{"driver/process imports driver/sandbox", "suite/check imports evidence/pass"})
}

func TestInternalHasOnlyTheManualsGroups(t *testing.T) {
	entries, err := os.ReadDir("internal")
	testkit.Must(t, err)
	var folders []string
	for _, entry := range entries {
		folders = append(folders, entry.Name())
	}
	want := slices.Concat(readLayers(t).groups, []string{"testkit"})
	slices.Sort(want)
	testkit.Equal(t, folders, want)
	if len(folders) > maxGroups {
		t.Errorf("internal/ has %d folders, and the limit is %d", len(folders), maxGroups)
	}
}

func TestTheManualsWalkNamesEveryPackage(t *testing.T) {
	_, walk, _ := strings.Cut(testkit.Read(t, testkit.Repo("docs", "architecture.md")), "## From a feature file to the report")
	walk, _, _ = strings.Cut(walk, "\n## ")
	for _, name := range readLayers(t).packages {
		if !strings.HasPrefix(name, "base/") { // The walk names these as one.
			testkit.Contains(t, walk, "`"+name+"`")
		}
	}
}
