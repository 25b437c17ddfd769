package setup

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
)

// build is the Gradle build that runs the scenarios. The exported names are for its templates, which read the same in
// Groovy and in Kotlin.
type build struct {
	// script is the project's build script, and settings the settings script, from the top of the repository.
	script, settings string
	// NewProject says that the project has yet to be written.
	NewProject bool
	// NewBuild says that there is no Gradle build around the new project either.
	NewBuild bool
	// hasFeatures says that the repository has scenarios of its own.
	hasFeatures bool
	// Python says that the CLI is a wheel.
	Python bool
	// Version is that of the plugin and the client.
	Version string
	// SourceSet holds the step definitions.
	SourceSet string
}

// buildOf picks the project that holds the step definitions, or plans a new one whose script ends in newExtension.
func buildOf(found survey, newExtension, version string) build {
	stepsDir := dirsOr(found.steps, newProject)[0]
	project, sourceSet := projectAndSourceSet(stepsDir)
	b := build{Version: version, Python: found.python, hasFeatures: len(found.features) > 0, SourceSet: sourceSet}

	b.script = cmp.Or(nearestAbove(found.builds, stepsDir), path.Join(project, "build"+newExtension))
	extension := strings.TrimPrefix(path.Base(b.script), "build")
	b.settings = cmp.Or(nearestAbove(found.settings, b.project()), "settings"+extension)

	usesGradle := len(found.builds) > 0 || len(found.settings) > 0
	b.NewProject = len(found.steps) == 0 && !slices.Contains(found.builds, b.script)
	b.NewBuild = b.NewProject && !usesGradle
	return b
}

// projectAndSourceSet takes apart a source root of the form <project>/src/<set>/<language>. For a part that the root
// lacks, it returns that of a new project.
func projectAndSourceSet(root string) (project, sourceSet string) {
	aboveSrc, belowSrc, hasSrc := strings.Cut("/"+root, "/src/")
	if !hasSrc {
		return newProject, "test"
	}
	project = path.Clean("./" + aboveSrc)
	sourceSet, _, hasLanguage := strings.Cut(belowSrc, "/")
	if !hasLanguage {
		return project, "test"
	}
	return project, sourceSet
}

// project returns the folder of the Gradle project.
func (b build) project() string {
	return path.Dir(b.script)
}

// MavenRepository returns the path from the settings' folder to the plugin and the client.
func (b build) MavenRepository() string {
	return files.Relative(filepath.FromSlash(path.Dir(b.settings)), filepath.FromSlash(mavenCopy))
}

// Configuration returns how a script names a configuration of the source set, such as testImplementation for the
// kind "Implementation".
func (b build) Configuration(kind string) string {
	switch b.SourceSet {
	case "main":
		return strings.ToLower(kind[:1]) + kind[1:]
	case "test":
		return "test" + kind
	default: // Kotlin has accessors only for the configurations that plugins make, so the name needs quotes.
		return `"` + b.SourceSet + kind + `"`
	}
}

// addTo adds the scripts that are new to the draft. For the others, it adds to result the lines that they need.
func (b build) addTo(d *draft, dir string, result *Result) error {
	if b.NewProject {
		b.addProject(d)
	}
	if b.NewBuild {
		b.addBuild(d)
		return nil
	}
	if err := b.askForLines(dir, b.settings, "settings.gradle", result); err != nil {
		return err
	}
	if b.NewProject {
		return nil
	}
	return b.askForLines(dir, b.script, "build.gradle", result)
}

// askForLines adds the template's lines to result as an addition to script, unless that names the tool already.
func (b build) askForLines(dir, script, template string, result *Result) error {
	text, _ := files.ReadText(filepath.Join(dir, script)) // A script that is missing needs the lines too.
	if strings.Contains(string(text), "acceptance-tools") {
		return nil
	}
	lines, err := render(template, b)
	if err != nil {
		return err
	}
	result.Additions = append(result.Additions, Addition{File: script, Lines: lines})
	return nil
}

func (b build) addProject(d *draft) {
	d.addRendered(b.script, "build.gradle", b)
	d.addRendered(newProject+"/src/test/java/acceptance/CommandSteps.java", "CommandSteps.java", b)
	d.add(newProject+"/.gitignore", "/build/\n")
	if !b.hasFeatures {
		d.addRendered(newFeatures+"/first.feature", "first.feature", b)
	}
}

// addBuild adds the files at the top of a new build. In an existing one, they would change how other projects build.
func (b build) addBuild(d *draft) {
	d.addRendered(b.settings, "settings.gradle", b)
	d.addRendered("gradle/verification-metadata.xml", "verification-metadata.xml", b)
	d.add("gradle.properties", "org.gradle.configuration-cache=true\n")
	// Gradle's folders ignore themselves, so that the repository's own .gitignore needs no edit.
	for _, dir := range []string{".gradle", ".kotlin", "build/reports"} {
		d.add(dir+"/.gitignore", "*\n")
	}
}
