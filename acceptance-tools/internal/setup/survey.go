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
	features, steps, glue []string
	// builds and settings are Gradle's scripts.
	builds, settings []string
	python           bool
}

func surveyOf(repository fs.FS) (survey, error) {
	var s survey
	packageLine := regexp.MustCompile(`(?m)^\W*package\s+([\p{L}\p{N}_$.]+)`)
	err := fs.WalkDir(repository, ".", func(file string, entry fs.DirEntry, err error) error {
		switch name := path.Base(file); {
		case err != nil:
			return err
		case entry.IsDir():
			return skipGenerated(file)
		case file == "pyproject.toml" || file == "setup.py":
			s.python = true
		case strings.TrimSuffix(name, ".kts") == "build.gradle":
			s.builds = append(s.builds, file)
		case strings.TrimSuffix(name, ".kts") == "settings.gradle":
			s.settings = append(s.settings, file)
		case path.Ext(name) == ".feature":
			s.features = append(s.features, featureRoot(file))
		case path.Ext(name) == ".java" || path.Ext(name) == ".kt":
			return s.source(repository, file, entry, packageLine)
		}
		return nil
	})
	s.features, s.steps, s.glue = outermost(s.features), outermost(s.steps), outermost(s.glue)
	for i, folders := range s.glue {
		s.glue[i] = strings.ReplaceAll(folders, "/", ".")
	}
	if slices.Equal(s.glue, []string{"."}) { // The default package: Cucumber has to scan everything.
		s.glue = nil
	}
	return s, err
}

// skipGenerated passes over outputs and other people's code. Below src, such a name is a package.
func skipGenerated(dir string) error {
	name := path.Base(dir)
	generated := []string{"bin", "build", "buildSrc", "dist", "node_modules", "out", "target", "vendor", "venv"}
	if dir != "." && name[0] == '.' || slices.Contains(generated, name) && !strings.Contains("/"+dir, "/src/") {
		return fs.SkipDir
	}
	return nil
}

// source notes the source root and the package of a file that is glue.
func (s *survey) source(repository fs.FS, file string, entry fs.DirEntry, packageLine *regexp.Regexp) error {
	if info, err := entry.Info(); err != nil || !info.Mode().IsRegular() || info.Size() > files.MaxSource {
		return err
	}
	text, err := fs.ReadFile(repository, file)
	if bytes.Contains(text, []byte("io.cucumber.java")) || bytes.Contains(text, []byte("io.cucumber.spring")) {
		folders := "."
		if match := packageLine.FindSubmatch(text); match != nil {
			folders = strings.ReplaceAll(string(match[1]), ".", "/")
		}
		s.glue = append(s.glue, folders)
		s.steps = append(s.steps, path.Clean("./"+strings.TrimSuffix("/"+path.Dir(file), "/"+folders)))
	}
	return err
}

// featureRoot returns the folder in which new feature files will probably appear beside this one.
func featureRoot(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	for _, names := range [][]string{{"features", "scenarios"}, {"resources"}} {
		if i := slices.IndexFunc(folders, func(folder string) bool { return slices.Contains(names, folder) }); i >= 0 {
			return path.Join(folders[:i+1]...)
		}
	}
	return path.Dir(file)
}

func within(file, dir string) bool {
	return dir == "." || strings.HasPrefix(file+"/", dir+"/")
}

// outermost returns the folders that lie in no other, sorted.
func outermost(dirs []string) []string {
	dirs = slices.Compact(slices.Sorted(slices.Values(dirs)))
	return slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool {
		return slices.ContainsFunc(dirs, func(other string) bool { return other != dir && within(dir, other) })
	})
}

// nearestAbove returns the script whose folder is the innermost around dir, or "".
func nearestAbove(scripts []string, dir string) (nearest string) {
	for _, script := range scripts {
		if within(dir, path.Dir(script)) && (nearest == "" || within(script, path.Dir(nearest))) {
			nearest = script
		}
	}
	return nearest
}
