package setup

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
)

// build is the Gradle build that runs the scenarios. Its templates read the same in Groovy and in Kotlin.
type build struct {
	script, settings string
	// New says that the project has yet to be written, and Alone that there is no build around it.
	New, Alone bool
	// hasFeatures says that the repository has scenarios of its own.
	hasFeatures bool
	// Python says that the CLI is a wheel.
	Python  bool
	Version string
	// SourceSet holds the step definitions.
	SourceSet string
}

func buildOf(found survey, groovy bool, version string) build {
	b := build{Version: version, Python: found.python, hasFeatures: len(found.features) > 0, SourceSet: "test"}
	extension := ".gradle.kts"
	if groovy {
		extension = ".gradle"
	}
	glue, project := orElse(found.steps, newProject)[0], newProject
	if above, below, ok := strings.Cut("/"+glue, "/src/"); ok {
		project, b.SourceSet = path.Clean("./"+above), cmp.Or(sourceSet(below), b.SourceSet)
	}
	b.script = cmp.Or(nearestAbove(found.builds, glue), path.Join(project, "build"+extension))
	b.New = len(found.steps) == 0 && !slices.Contains(found.builds, b.script)
	b.Alone = b.New && len(found.builds)+len(found.settings) == 0
	b.settings = cmp.Or(nearestAbove(found.settings, b.project()), "settings"+b.script[strings.LastIndex(b.script, ".gradle"):])
	return b
}

// sourceSet returns the set of a source root that is <set>/<language> below src.
func sourceSet(below string) string {
	if set, _, ok := strings.Cut(below, "/"); ok {
		return set
	}
	return ""
}

func (b build) project() string {
	return path.Dir(b.script)
}

// Maven returns the path from the settings' folder to the plugin and the client.
func (b build) Maven() string {
	return files.Relative(filepath.FromSlash(path.Dir(b.settings)), filepath.FromSlash(mavenCopy))
}

// Scope returns the name of the source set's configuration, such as testImplementation for "Implementation".
func (b build) Scope(kind string) string {
	if b.SourceSet == "main" {
		return strings.ToLower(kind[:1]) + kind[1:]
	}
	if b.SourceSet != "test" { // Kotlin has accessors only for the configurations that plugins make.
		return `"` + b.SourceSet + kind + `"`
	}
	return b.SourceSet + kind
}

func (b build) addTo(d *draft, dir string, result *Result) error {
	scripts := [][2]string{{b.settings, "settings.gradle"}, {b.script, "build.gradle"}}
	if b.New {
		b.addProject(d)
		scripts = scripts[:1]
	}
	if b.Alone {
		b.addBuild(d)
		return nil
	}
	for _, script := range scripts {
		if text, _ := files.ReadText(filepath.Join(dir, script[0])); strings.Contains(string(text), "acceptance-tools") {
			continue
		}
		lines, err := render(script[1], b)
		if err != nil {
			return err
		}
		result.Additions = append(result.Additions, Addition{script[0], lines})
	}
	return nil
}

func (b build) addProject(d *draft) {
	d.render(b.script, "build.gradle", b)
	d.render(newProject+"/src/test/java/acceptance/CommandSteps.java", "CommandSteps.java", b)
	d.add(newProject+"/.gitignore", "/build/\n", nil)
	if !b.hasFeatures {
		d.render(newFeatures+"/first.feature", "first.feature", b)
	}
}

// addBuild adds the files that would change how any other project builds.
func (b build) addBuild(d *draft) {
	d.render(b.settings, "settings.gradle", b)
	d.render("gradle/verification-metadata.xml", "verification-metadata.xml", b)
	d.add("gradle.properties", "org.gradle.configuration-cache=true\n", nil)
	// Gradle's folders ignore themselves, so that the repository's own .gitignore needs no edit.
	for _, dir := range []string{".gradle", ".kotlin", "build/reports"} {
		d.add(dir+"/.gitignore", "*\n", nil)
	}
}
