// Package setup sets a repository up for acceptance-tools, around whatever it has already, and overwrites nothing.
package setup

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/config"
)

const (
	newProject  = "acceptance-jvm"
	newFeatures = "tests/scenarios"
)

// Request says which repository to set up, and how.
type Request struct {
	// Dir is the top of the repository, and Pins the release's pins file. Both are absolute.
	Dir, Pins string
	// Groovy writes a new build in the Groovy DSL instead of the Kotlin one.
	Groovy bool
	// Shards is how many legs the nightly has on each system.
	Shards int
}

// Result says what was done, and what is left to do.
type Result struct {
	SchemaVersion int      `json:"schema_version"`
	Written       []string `json:"written"`
	// Kept are the files that were there already, and are unchanged.
	Kept []string `json:"kept"`
	// Additions are the lines that an existing Gradle build needs.
	Additions []Addition `json:"additions"`
	Notes     []string   `json:"notes"`
}

// Addition is lines to add to a file by hand.
type Addition struct {
	File  string `json:"file"`
	Lines string `json:"lines"`
}

func (r *Result) note(text string) {
	r.Notes = append(r.Notes, text)
}

// Init writes the configuration, the pins and the workflows. A repository with no place for glue also gets a small
// project. An existing build is told which lines to add.
func Init(request Request) (Result, error) {
	result := Result{jsondoc.Version, []string{}, []string{}, []Addition{}, []string{}}
	var d draft
	release, err := addRelease(&d, request.Pins, request.Dir, &result)
	if err != nil {
		return result, err
	}
	found, err := surveyOf(os.DirFS(request.Dir))
	if err != nil {
		return result, err
	}
	build := buildOf(found, request.Groovy, release.Binary.Version)
	if err := build.addTo(&d, request.Dir, &result); err != nil {
		return result, err
	}
	settings, err := configure(&d, request.Dir, found, build)
	if err != nil {
		return result, err
	}
	nightly := workflowsOf(request.Dir, settings, build.project(), release)
	nightly.Python, nightly.BuildsWheel = found.python, found.python
	for shard := 1; request.Shards > 1 && shard <= request.Shards; shard++ {
		nightly.Shards = append(nightly.Shards, shard)
	}
	nightly.addTo(&d)
	err = d.write(request.Dir, &result)
	return result, err
}

// configure adds acceptance.json, and returns what holds afterwards: a file that is there already stays in force.
func configure(d *draft, dir string, found survey, b build) (*config.Config, error) {
	settings := &config.Config{
		Features: orElse(found.features, newFeatures),
		Steps:    orElse(found.steps, path.Join(b.project(), "src/test")),
		Glue:     found.glue,
		Root:     path.Join(b.project(), "build/acceptance"),
	}
	if b.New {
		settings.Glue = []string{"acceptance"}
	}
	d.document(config.FileName, settings)
	existing, err := config.Load(filepath.Join(dir, config.FileName))
	if errors.Is(err, fs.ErrNotExist) {
		settings.Regression.Dir = config.DefaultRegressionDir
		return settings, nil
	}
	return existing, err
}

func orElse(dirs []string, fallback string) []string {
	if len(dirs) == 0 {
		return []string{fallback}
	}
	return dirs
}
