package config

import (
	"path/filepath"
	"slices"
	"testing"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestWithoutAFileTheDefaultsHangOnTheWorkingDirectory(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	c, err := Load("")
	testkit.Must(t, err)
	got := slices.Concat(c.Features, c.Steps, []string{c.Root, c.File})
	want := []string{
		filepath.Join(dir, "tests", "scenarios"), filepath.Join(dir, "acceptance-jvm", "src"),
		filepath.Join(dir, "acceptance-jvm", "build", "acceptance"), "",
	}
	testkit.Equal(t, got, want)
}

func TestPathsAreRelativeToTheFileFoundAbove(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, filepath.Join(dir, FileName), "\ufeff{\r\n\"features\": [\"a/b\", \"c\\\\d\"]}")
	testkit.Write(t, filepath.Join(dir, "deep", "down", "file"), "")
	t.Chdir(filepath.Join(dir, "deep", "down"))
	c, err := Load("")
	testkit.Must(t, err)
	testkit.Equal(t, c.Features, []string{filepath.Join(dir, "a", "b"), filepath.Join(dir, "c", "d")})
	testkit.Equal(t, c.Path(dir), dir)
}

func TestBadFilesAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.json")
	if _, err := Load(path); err == nil {
		t.Error("a missing file that was asked for by name was accepted")
	}
	for text, code := range map[string]string{
		`{"featurs": []}`:                      jsondoc.UnknownKey,
		`{"schema_version": 2, "unheard": {}}`: jsondoc.NewerSchema,
	} {
		testkit.Write(t, path, text)
		_, err := Load(path)
		testkit.Code(t, err, code)
	}
}
