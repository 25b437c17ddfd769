package setup

import (
	"path"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/suite/settings"
)

// selectedFolders returns those that the team's runners select, if that leaves some of the suite's feature files out.
// Otherwise it returns none, as it does if a runner selects anything but a folder of those files.
func (a *adoption) selectedFolders(s *suite, team settings.Found, configFile string) []string {
	var featureFiles, selected []string
	for _, f := range s.features {
		featureFiles = append(featureFiles, f.featureFiles...)
	}
	holdsFeatures := func(dir string) bool {
		return slices.ContainsFunc(featureFiles, func(file string) bool { return strings.HasPrefix(file, dir+"/") })
	}
	for _, place := range team.Selected() {
		dirs := only(s.pathsOf(place), holdsFeatures)
		if len(dirs) == 0 {
			return nil
		}
		selected = append(selected, dirs...)
	}
	leftOut := only(featureFiles, func(file string) bool {
		return !slices.ContainsFunc(selected, func(dir string) bool { return within(file, dir) })
	})
	if len(selected) == 0 || len(leftOut) == 0 {
		return nil
	}
	a.note(`%s: "features" has what your runners select, which leaves out %d of the feature files, such as %s.`,
		configFile, len(leftOut), leftOut[0])
	return outermost(selected)
}

// pathsOf returns where in the repository a place that a runner selects may be.
func (s *suite) pathsOf(place string) []string {
	resource, onClassPath := strings.CutPrefix(place, cucumber.ClassPathPrefix)
	if !onClassPath {
		return []string{path.Join(s.module.Dir, place)}
	}
	var paths []string
	for _, dir := range s.resourceDirs() {
		paths = append(paths, path.Join(dir, resource))
	}
	return paths
}

// resourceDirs returns the usual folders of the resources on the suite's class path.
func (s *suite) resourceDirs() []string {
	var dirs []string
	for _, sources := range s.classPath {
		dirs = append(dirs, path.Join(sources.Module.Dir, "src", sources.SourceSet, "resources"))
	}
	return dirs
}
