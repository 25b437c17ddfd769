package config

import (
	"fmt"
	"path/filepath"
	"testing"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/cucumber"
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

// load reads a configuration with this text, in a working directory of its own.
func load(t *testing.T, text string) (*Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	testkit.Write(t, FileName, text)
	return Load("")
}

func TestTheRunnerAndItsFolder(t *testing.T) {
	c, err := load(t, `{}`)
	testkit.Must(t, err)
	testkit.Equal(t, c.CucumberVersion(), cucumber.Version{Major: 7, Minor: 34})
	testkit.Equal(t, c.WorkingDir, c.Dir)

	c, err = load(t, `{"cucumber": "8.1.2-SNAPSHOT", "working_dir": "build\\not-made-yet"}`)
	testkit.Must(t, err)
	testkit.Equal(t, c.CucumberVersion(), cucumber.Version{Major: 8, Minor: 1, Patch: 2})
	testkit.Equal(t, c.WorkingDir, filepath.Join(c.Dir, "build", "not-made-yet"))
}

func TestABadValueIsNamed(t *testing.T) {
	for text, says := range map[string]string{
		`{"cucumber": "latest"}`:             `cucumber: BAD_CONFIG: "latest" is no version`,
		`{"cucumber": "v8.1"}`:               `"v8.1" is no version`,
		`{"cucumber": "8.+"}`:                `"8.+" is no version`,
		`{"cucumber": "8."}`:                 `"8." is no version`,
		`{"cucumber": "8.1.0.1"}`:            `"8.1.0.1" is no version`,
		`{"cucumber": "-8"}`:                 `"-8" is no version`,
		`{"cucumber": 8.1}`:                  "cucumber",
		`{"working_dir": ["a"]}`:             "working_dir",
		`{"working_dir": "acceptance.json"}`: `working_dir: BAD_CONFIG: "acceptance.json" is not a folder`,
		`{"suites": [" "]}`:                  "suites: BAD_CONFIG: the name of a folder is empty",

		`{"passes": {"gating": {"tags": "@a", "gates": false}}}`: "passes.gating: BAD_CONFIG: this pass always gates",
		`{"passes": {"wip": {"tags": "@a", "gates": true}}}`:     "passes.wip: BAD_CONFIG: this pass never gates",
		`{"passes": {"gating": {"tags": " "}}}`:                  `passes.gating: BAD_CONFIG: "tags" is missing`,
	} {
		_, err := load(t, text)
		testkit.Contains(t, fmt.Sprint(err), says)
	}
}

func TestAFileThatOnlyListsSuitesTakesNoSettingOfOne(t *testing.T) {
	for key, setting := range map[string]string{
		"glue":                        `"glue": ["a"]`,
		"root":                        `"root": "a"`,
		"working_dir":                 `"working_dir": "a"`,
		"cucumber":                    `"cucumber": "8"`,
		"passes":                      `"passes": {"gating": {"tags": "@a"}}`,
		"check.parameter_types":       `"check": {"parameter_types": "all"}`,
		"check.extra_parameter_types": `"check": {"extra_parameter_types": ["a"]}`,
		"check.tag_prefixes":          `"check": {"tag_prefixes": {"a": "b"}}`,
		"check.extra_tags":            `"check": {"extra_tags": ["@a"]}`,
		"sandbox":                     `"sandbox": {"confine": false}`,
	} {
		_, err := load(t, `{"suites": ["a"], `+setting+`}`)
		testkit.Contains(t, fmt.Sprint(err), "acceptance.json: "+key+": BAD_CONFIG: this would have no effect")
		_, err = load(t, `{"suites": ["a"], "features": ["f"], `+setting+`}`)
		testkit.Must(t, err)
	}
}
