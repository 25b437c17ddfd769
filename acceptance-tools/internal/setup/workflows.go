package setup

import (
	"embed"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"text/template"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/setup/pins"
)

//go:embed templates
var templates embed.FS

// render fills the template called name. The delimiters are [[ ]], since workflows have their own use for {{ }}.
func render(name string, data any) (string, error) {
	all, err := template.New("").Delims("[[", "]]").Funcs(template.FuncMap{
		"yaml": func(value any) (string, error) {
			text, err := json.Marshal(value)
			return string(text), err
		},
		"expression": func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" },
	}).ParseFS(templates, "templates/*.tmpl")
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = all.ExecuteTemplate(&text, name+".tmpl", data)
	return text.String(), err
}

// workflows is what the pull request's workflow and the nightly one are made from. Paths start at the top of the
// repository.
type workflows struct {
	// Home is the folder of acceptance.json.
	Home string
	// Sources are the folders whose changes the pull request's check is about.
	Sources []string
	// Project is the Gradle project that applies the plugin, and Root its evidence.
	Project, Root string
	Regression    string
	Pins          string
	JDK, Gradle   string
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
		Home: path.Clean(files.Relative(dir, settings.Dir)), Project: project, Root: files.Relative(dir, settings.Root),
		Regression: files.Relative(dir, settings.Regression.Dir), Pins: pins.FileName, JDK: release.JDK, Gradle: release.Gradle.Version,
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
	literal := strings.NewReplacer("*", `\*`, "?", `\?`, "+", `\+`, "[", `\[`, "]", `\]`, "!", `\!`)
	var filters []string
	for _, dir := range outermost(slices.Concat(w.Sources, []string{w.Regression})) {
		filters = append(filters, path.Join(literal.Replace(dir), "**"))
	}
	return append(filters, path.Join(w.Home, config.FileName), "pins.json", ".github/workflows/acceptance-check.yml")
}

// ConfigFlag names the configuration where the binary would not find it from the top of the repository.
func (w workflows) ConfigFlag() string {
	if w.Home == "." {
		return ""
	}
	return " --config " + path.Join(w.Home, config.FileName)
}

func (w workflows) addTo(d *draft) {
	for _, name := range []string{"acceptance-check.yml", "acceptance-nightly.yml"} {
		d.render(".github/workflows/"+name, name, w)
	}
}
