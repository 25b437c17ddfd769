package setup

import (
	"path"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/setup/pins"
)

// workflows is what the pull request's workflow and the nightly one are made from. Paths start at the top of the
// repository.
type workflows struct {
	// ConfigDir is the folder of acceptance.json.
	ConfigDir string
	// Sources are the folders whose changes the pull request's check is about.
	Sources []string
	// Project is the Gradle project that applies the plugin, and Root its evidence.
	Project, Root string
	// Regression is the folder of the standing checks' records.
	Regression string
	// Pins is the pins file, and JDK and Gradle are the versions that it names.
	Pins, JDK, Gradle string
	// Shards lists the shard numbers, or nothing when each system runs the whole pass.
	Shards []int
	// Python sets up an interpreter; BuildsWheel also builds the CLI's wheel from the commit.
	Python, BuildsWheel bool
	// FromSource builds acceptance-tools first, which only its own repository can.
	FromSource bool
}

// workflowsOf takes the folders from the settings, for a repository whose top is dir.
func workflowsOf(dir string, settings *config.Config, project string, release pins.Pins) workflows {
	w := workflows{
		ConfigDir:  path.Clean(files.Relative(dir, settings.Dir)),
		Project:    project,
		Root:       files.Relative(dir, settings.Root),
		Regression: files.Relative(dir, settings.Regression.Dir),
		Pins:       pins.FileName,
		JDK:        release.JDK,
		Gradle:     release.Gradle.Version,
	}
	for _, source := range slices.Concat(settings.Features, settings.Steps) {
		w.Sources = append(w.Sources, files.Relative(dir, source))
	}
	if project != "." {
		w.Sources = append(w.Sources, project)
	}
	return w
}

// Watched returns the path filters of the pull request's workflow.
func (w workflows) Watched() []string {
	escapeWildcards := strings.NewReplacer("*", `\*`, "?", `\?`, "+", `\+`, "[", `\[`, "]", `\]`, "!", `\!`)
	var filters []string
	for _, dir := range outermost(slices.Concat(w.Sources, []string{w.Regression})) {
		filters = append(filters, path.Join(escapeWildcards.Replace(dir), "**"))
	}
	configFile := path.Join(w.ConfigDir, config.FileName)
	return append(filters, configFile, pins.FileName, ".github/workflows/acceptance-check.yml")
}

// ConfigFlag returns " --config FILE", or "" if the binary finds the configuration from the top of the repository.
func (w workflows) ConfigFlag() string {
	if w.ConfigDir == "." {
		return ""
	}
	return " --config " + path.Join(w.ConfigDir, config.FileName)
}

func (w workflows) addTo(d *draft) {
	for _, name := range []string{"acceptance-check.yml", "acceptance-nightly.yml"} {
		d.addRendered(".github/workflows/"+name, name, w)
	}
}
