package config

import (
	"path/filepath"
	"testing"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestWithoutAFileTheDefaultsStartAtTheWorkingDirectory(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	c, err := Load("")
	testkit.Must(t, err)
	testkit.Equal(t, c.Features, []string{filepath.Join(dir, "tests", "scenarios")})
	testkit.Equal(t, c.Steps, []string{filepath.Join(dir, "acceptance-jvm", "src")})
	testkit.Equal(t, c.Root, filepath.Join(dir, "acceptance-jvm", "build", "acceptance"))
	testkit.Equal(t, c.File, "")
}

func TestPathsAreRelativeToTheFileFoundAbove(t *testing.T) {
	dir := t.TempDir()
	const savedOnWindows = "\ufeff{\r\n" + `"features": ["a/b", "c\\d"]}`
	testkit.Write(t, filepath.Join(dir, FileName), savedOnWindows)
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
	codes := map[string]string{
		`{"featurs": []}`:                      jsondoc.UnknownKey,
		`{"schema_version": 2, "unheard": {}}`: jsondoc.NewerSchema,
	}
	for text, code := range codes {
		testkit.Write(t, path, text)
		_, err := Load(path)
		testkit.Code(t, err, code)
	}
}
