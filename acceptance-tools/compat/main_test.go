// Package compat tests that what earlier releases wrote and offered still works. Each release has a folder in
// testdata, which the README there describes.
package compat

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"acceptance/acceptance-tools/internal/cli"
	"acceptance/acceptance-tools/internal/testkit"
)

var record = flag.String("record", "", "write the answers and lists that the folder of this `version` lacks")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"acceptance-tools": func() { os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// release is the frozen data of one version.
type release struct {
	version string
	dir     string
}

// forEachRelease runs test as a subtest for each folder in testdata.
func forEachRelease(t *testing.T, test func(*testing.T, release)) {
	t.Helper()
	testkit.ForEachFrozenRelease(t, func(t *testing.T, dir string) {
		test(t, release{version: filepath.Base(dir), dir: dir})
	})
}

func (r release) path(name string) string {
	return filepath.Join(r.dir, name)
}

// shouldRecord reports whether -record asks for the file. One that exists is never written again.
func (r release) shouldRecord(name string) bool {
	_, err := os.Stat(r.path(name))
	return *record == r.version && os.IsNotExist(err)
}

// recordList writes the lines, sorted, if -record asks for the file.
func (r release) recordList(t *testing.T, name string, lines []string) {
	t.Helper()
	if r.shouldRecord(name) {
		testkit.Write(t, r.path(name), strings.Join(slices.Sorted(slices.Values(lines)), "\n")+"\n")
	}
}

// list returns the lines of a file, which must have some.
func (r release) list(t *testing.T, name string) []string {
	t.Helper()
	return testkit.ReadLines(t, r.path(name))
}
