package testkit

import (
	"path/filepath"
	"strings"
	"testing"
)

// ForEachFrozenRelease runs test with the folder of each frozen release, as a subtest named for its version.
func ForEachFrozenRelease(t *testing.T, test func(t *testing.T, dir string)) {
	t.Helper()
	dirs, err := filepath.Glob(Repo("acceptance-tools", "compat", "testdata", "*.*.*"))
	Must(t, err)
	if len(dirs) == 0 {
		t.Fatal("no release is frozen")
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) { test(t, dir) })
	}
}

// ReadLines returns the lines of a file, which must have some.
func ReadLines(t testing.TB, path string) []string {
	t.Helper()
	text := strings.TrimSpace(Read(t, path))
	if text == "" {
		t.Fatalf("%s is empty", path)
	}
	return strings.Split(text, "\n")
}
