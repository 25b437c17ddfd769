package setup

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
)

// survey is what a repository has already. Paths start at its top.
type survey struct {
	// features are the folders of the feature files, and steps the source roots of the step definitions.
	features, steps []string
	// glue are the packages of the step definitions. There are none if Cucumber has to scan everything.
	glue []string
	// builds and settings are Gradle's scripts.
	builds, settings []string
	// python says that the repository is a Python project.
	python bool
}

// defaultPackage is the folder, from the source root, of a source file that declares no package.
const defaultPackage = "."

// surveyor makes a survey, one file at a time.
type surveyor struct {
	survey
	repository  fs.FS
	packageLine *regexp.Regexp
	// packageDirs are the packages of the step definitions, written as folders: com/shop for com.shop.
	packageDirs []string
}

func surveyOf(repository fs.FS) (survey, error) {
	s := surveyor{repository: repository, packageLine: regexp.MustCompile(`(?m)^\W*package\s+([\p{L}\p{N}_$.]+)`)}
	if err := fs.WalkDir(repository, ".", s.visit); err != nil {
		return survey{}, err
	}
	s.features = outermost(s.features)
	s.steps = outermost(s.steps)
	for _, dir := range outermost(s.packageDirs) {
		s.glue = append(s.glue, strings.ReplaceAll(dir, "/", "."))
	}
	if slices.Equal(s.glue, []string{defaultPackage}) { // Cucumber has to scan everything.
		s.glue = nil
	}
	return s.survey, nil
}

// visit is the fs.WalkDirFunc of a survey.
func (s *surveyor) visit(file string, entry fs.DirEntry, err error) error {
	if err != nil {
		return err
	}
	if entry.IsDir() {
		if isIgnored(file) {
			return fs.SkipDir
		}
		return nil
	}
	name := path.Base(file)
	switch {
	case file == "pyproject.toml" || file == "setup.py":
		s.python = true
	case name == "build.gradle" || name == "build.gradle.kts":
		s.builds = append(s.builds, file)
	case name == "settings.gradle" || name == "settings.gradle.kts":
		s.settings = append(s.settings, file)
	case path.Ext(name) == ".feature":
		s.features = append(s.features, featureRoot(file))
	case slices.Contains([]string{".java", ".kt"}, path.Ext(name)):
		return s.visitSource(file, entry)
	}
	return nil
}

// isIgnored reports whether dir is hidden, or holds outputs or other people's code.
func isIgnored(dir string) bool {
	name := path.Base(dir)
	if dir != "." && strings.HasPrefix(name, ".") {
		return true
	}
	if strings.Contains("/"+dir, "/src/") { // There, a name such as "build" is a package.
		return false
	}
	generated := []string{"bin", "build", "buildSrc", "dist", "node_modules", "out", "target", "vendor", "venv"}
	return slices.Contains(generated, name)
}

// visitSource notes the source root and the package of a Java or Kotlin file, if it is glue.
func (s *surveyor) visitSource(file string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > files.MaxSource {
		return nil
	}
	text, err := fs.ReadFile(s.repository, file)
	if err != nil {
		return err
	}
	isGlue := bytes.Contains(text, []byte("io.cucumber.java")) || bytes.Contains(text, []byte("io.cucumber.spring"))
	if !isGlue {
		return nil
	}
	packageDir := defaultPackage
	if match := s.packageLine.FindSubmatch(text); match != nil {
		packageDir = strings.ReplaceAll(string(match[1]), ".", "/")
	}
	s.packageDirs = append(s.packageDirs, packageDir)
	s.steps = append(s.steps, sourceRoot(file, packageDir))
	return nil
}

// sourceRoot returns the file's folder without the folders of its package: src/java for src/java/com/shop/A.java.
func sourceRoot(file, packageDir string) string {
	// The leading slashes make only whole names match.
	root := strings.TrimSuffix("/"+path.Dir(file), "/"+packageDir)
	return path.Clean("./" + root)
}

// featureRoot returns the folder in which new feature files will probably appear beside this one: the outermost
// above it that is called features or scenarios, else the one called resources, else its own.
func featureRoot(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	for i, name := range folders {
		if name == "features" || name == "scenarios" {
			return path.Join(folders[:i+1]...)
		}
	}
	if i := slices.Index(folders, "resources"); i >= 0 {
		return path.Join(folders[:i+1]...)
	}
	return path.Dir(file)
}

// within reports whether file is dir or lies below it.
func within(file, dir string) bool {
	return dir == "." || strings.HasPrefix(file+"/", dir+"/")
}

// outermost returns the folders that lie in no other, sorted.
func outermost(dirs []string) []string {
	distinct := slices.Compact(slices.Sorted(slices.Values(dirs)))
	var outer []string
	for _, dir := range distinct {
		holdsDir := func(other string) bool { return other != dir && within(dir, other) }
		if !slices.ContainsFunc(distinct, holdsDir) {
			outer = append(outer, dir)
		}
	}
	return outer
}

// nearestAbove returns the script whose folder is the innermost around dir, or "".
func nearestAbove(scripts []string, dir string) string {
	nearest := ""
	for _, script := range scripts {
		if !within(dir, path.Dir(script)) {
			continue
		}
		if nearest == "" || within(script, path.Dir(nearest)) {
			nearest = script
		}
	}
	return nearest
}
