// Package config owns acceptance.json: where it is found, what it may say, and the defaults. Each section has a
// file of its own.
package config

import (
	"cmp"
	"path/filepath"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// FileName is the name that Load looks for.
const FileName = "acceptance.json"

// BadConfig is the code of a value that acceptance.json may not hold.
const BadConfig = "BAD_CONFIG"

// Config is acceptance.json. Every key is optional, and paths are relative to the file.
type Config struct {
	// Schema lets an editor find the file's schema; the tool ignores it.
	Schema string `json:"$schema,omitempty"`
	// SchemaVersion is the version of this format.
	SchemaVersion int `json:"schema_version,omitempty"`
	// Features are the folders that hold feature files.
	Features []string `json:"features,omitempty"`
	// Steps are the folders that hold the source of the step definitions.
	Steps []string `json:"steps,omitempty"`
	// Glue are the packages that Cucumber scans for step definitions; without any, it scans all.
	Glue []string `json:"glue,omitempty"`
	// Root is the folder of the evidence bundle.
	Root string `json:"root,omitempty"`

	Passes     Passes     `json:"passes,omitempty"`
	Check      Check      `json:"check,omitzero"`
	Sandbox    Sandbox    `json:"sandbox,omitzero"`
	Probe      Probe      `json:"probe,omitzero"`
	Regression Regression `json:"regression,omitzero"`

	// File is the absolute path of acceptance.json, or empty when there is none.
	File string `json:"-"`
	// Dir is the folder of File, or the working directory when there is none.
	Dir string `json:"-"`
}

// section is a part of the file with rules of its own.
type section interface {
	// complete fills in defaults and makes paths absolute, or says why it cannot. The problem's place is the key.
	complete(c *Config) error
}

// Load reads the file at path or, when path is empty, the nearest acceptance.json at or above the working
// directory. In the result, defaults are filled in and paths are absolute.
func Load(path string) (*Config, error) {
	c, err := locate(path)
	if err != nil {
		return nil, err
	}
	if c.File != "" {
		err := jsondoc.ReadStrict(c.File, c)
		if err = cmp.Or(jsondoc.CheckVersion(files.Display(c.File), c.SchemaVersion), err); err != nil {
			return nil, err
		}
	}
	c.Features = c.paths(c.Features, "tests/scenarios")
	c.Steps = c.paths(c.Steps, "acceptance-jvm/src")
	c.Root = c.Path(cmp.Or(c.Root, "acceptance-jvm/build/acceptance"))
	for _, part := range []section{&c.Passes, &c.Check, &c.Sandbox, &c.Probe, &c.Regression} {
		if err := part.complete(c); err != nil {
			p := problem.From(err)
			return nil, p.At(files.Display(c.File) + ": " + p.Place)
		}
	}
	return c, nil
}

func locate(path string) (*Config, error) {
	given, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file := given
	if path == "" {
		if file, err = files.Nearest(FileName); file == "" {
			return &Config{Dir: given}, err
		}
	}
	return &Config{File: file, Dir: filepath.Dir(file)}, err
}

// Path makes a path from the file absolute. Either kind of slash separates folders, so that a file written on
// Windows means the same everywhere.
func (c *Config) Path(path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.Dir, path)
}

func (c *Config) paths(given []string, fallback string) []string {
	if len(given) == 0 {
		return []string{c.Path(fallback)}
	}
	for i, path := range given {
		given[i] = c.Path(path)
	}
	return given
}
