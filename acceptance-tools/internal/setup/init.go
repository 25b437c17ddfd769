// Package setup sets a repository up for acceptance-tools, around whatever it has already, and overwrites nothing.
//
// Init first surveys the repository, then collects the files that it wants in a draft, and writes that last. Glue is
// Cucumber's word for the code that holds step definitions.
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

// The folders that Init chooses in a repository that has no step definitions, or no feature files.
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
	// Shards is how many jobs the nightly workflow has on each system.
	Shards int
}

// scriptExtension returns the ending of the Gradle scripts in a new build.
func (r Request) scriptExtension() string {
	if r.Groovy {
		return ".gradle"
	}
	return ".gradle.kts"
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
// Gradle project. For an existing build, the result has the lines to add.
func Init(request Request) (Result, error) {
	result := Result{
		SchemaVersion: jsondoc.Version,
		Written:       []string{},
		Kept:          []string{},
		Additions:     []Addition{},
		Notes:         []string{},
	}
	d := newDraft()
	release, err := addRelease(d, request.Pins, request.Dir, &result)
	if err != nil {
		return result, err
	}
	found, err := surveyOf(os.DirFS(request.Dir))
	if err != nil {
		return result, err
	}
	gradle := buildOf(found, request.scriptExtension(), release.Binary.Version)
	if err := gradle.addTo(d, request.Dir, &result); err != nil {
		return result, err
	}
	settings, err := addConfig(d, request.Dir, found, gradle)
	if err != nil {
		return result, err
	}
	ci := workflowsOf(release, gradleSuiteOf(request.Dir, settings, gradle.project()))
	ci.Python = found.python
	ci.BuildsWheel = found.python
	ci.RequiresPython = requiresPython(request.Dir)
	ci.Shards = shardNumbers(request.Shards)
	ci.addTo(d)
	err = d.write(request.Dir, &result)
	return result, err
}

// shardNumbers returns 1 to count, or nothing if the pass is not split.
func shardNumbers(count int) []int {
	if count <= 1 {
		return nil
	}
	var numbers []int
	for number := 1; number <= count; number++ {
		numbers = append(numbers, number)
	}
	return numbers
}

// addConfig adds acceptance.json. It returns the settings that will be in force: those of the file that dir has
// already, or else the new ones.
func addConfig(d *draft, dir string, found survey, gradle build) (*config.Config, error) {
	settings := &config.Config{
		Features: dirsOr(found.features, newFeatures),
		Steps:    dirsOr(found.steps, path.Join(gradle.project(), "src/test")),
		Glue:     found.glue,
		Root:     path.Join(gradle.project(), "build/acceptance"),
	}
	if gradle.NewProject {
		settings.Glue = []string{"acceptance"}
	}
	d.addJSON(config.FileName, settings)
	existing, err := config.Load(filepath.Join(dir, config.FileName))
	if errors.Is(err, fs.ErrNotExist) {
		settings.Regression.Dir = config.DefaultRegressionDir // The workflows need it, but the file need not say it.
		return settings, nil
	}
	return existing, err
}

// dirsOr returns dirs, or the fallback alone if there are none.
func dirsOr(dirs []string, fallback string) []string {
	if len(dirs) == 0 {
		return []string{fallback}
	}
	return dirs
}
