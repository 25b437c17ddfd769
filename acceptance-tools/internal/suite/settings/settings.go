// Package settings reads what a team has told Cucumber: in junit-platform.properties, in cucumber.properties, and on
// its runner classes, which are those with @Suite or @CucumberOptions.
package settings

import (
	"slices"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/properties"
	"acceptance/acceptance-tools/internal/cucumber"
)

// UnreadSetting is the code of a setting whose key or value the source alone does not tell.
const UnreadSetting = "UNREAD_SETTING"

// Found are the settings of one suite.
type Found struct {
	// InFiles are those of junit-platform.properties, and then those of cucumber.properties.
	InFiles []cucumber.Setting
	Runners []Runner
}

// Runner is a class that starts Cucumber.
type Runner struct {
	// Class is its qualified name.
	Class string
	// Settings are its own, the stronger first.
	Settings []cucumber.Setting
	// Unread says which of its settings could not be read.
	Unread []problem.Problem
	// Selects are the places of its feature files: paths from its module, or resources after
	// cucumber.ClassPathPrefix. It is empty if they are not known.
	Selects []string
	// File is the one of the two properties files that it reads.
	File cucumber.Origin
}

// Read returns the settings of a suite that need not have been built. Folders that do not exist are passed over.
func Read(resourceDirs, sourceDirs []string) (Found, error) {
	resources, err := cucumber.OpenClassPath(resourceDirs)
	if err != nil {
		return Found{}, err
	}
	defer resources.Close()
	return read(resources, sourceDirs)
}

// ReadBuilt returns the settings of the suite on a class path. A runner in the sources that is not on it belongs to
// another suite, and is left out.
func ReadBuilt(classPath *cucumber.ClassPath, sourceDirs []string) (Found, error) {
	found, err := read(classPath, sourceDirs)
	found.Runners = slices.DeleteFunc(found.Runners, func(r Runner) bool { return !classPath.HasClass(r.Class) })
	return found, err
}

func read(resources *cucumber.ClassPath, sourceDirs []string) (Found, error) {
	ofPlatform, err := readFile(resources, "junit-platform.properties", cucumber.PlatformFile)
	if err != nil {
		return Found{}, err
	}
	ofCucumber, err := readFile(resources, "cucumber.properties", cucumber.CucumberFile)
	if err != nil {
		return Found{}, err
	}
	inFiles := slices.Concat(ofPlatform, ofCucumber)
	return Found{InFiles: inFiles, Runners: readRunners(resources, sourceDirs, inFiles)}, nil
}

// readFile returns Cucumber's settings in a properties file, if there is one. Of a repeated key, the last counts.
func readFile(resources *cucumber.ClassPath, name string, origin cucumber.Origin) ([]cucumber.Setting, error) {
	file, _, err := resources.Resource(name)
	if err != nil {
		return nil, err
	}
	var settings []cucumber.Setting
	for _, entry := range properties.Parse(file.Text) {
		settings = slices.DeleteFunc(settings, func(earlier cucumber.Setting) bool { return earlier.Key == entry.Key })
		value := strings.TrimSpace(entry.Value)
		if strings.HasPrefix(entry.Key, cucumber.KeyPrefix) && value != "" {
			place := file.Place + ":" + strconv.Itoa(entry.Line)
			settings = append(settings, cucumber.Setting{Key: entry.Key, Value: value, Origin: origin, Place: place})
		}
	}
	return settings, nil
}

// All returns every setting, the runners' first.
func (f Found) All() []cucumber.Setting {
	var all []cucumber.Setting
	for _, runner := range f.Runners {
		all = append(all, runner.Settings...)
	}
	return append(all, f.InFiles...)
}

// ForAPass returns All, without the patterns by which only some of the runners leave glue classes out, and a notice for
// each of those. A pass runs the scenarios of all runners, and would run some without their hooks.
func (f Found) ForAPass() (settings []cucumber.Setting, notices []problem.Problem) {
	for _, setting := range f.All() {
		lacksIt := func(runner Runner) bool {
			return !slices.ContainsFunc(runner.Settings, func(own cucumber.Setting) bool {
				return own.Key == setting.Key && own.Value == setting.Value
			})
		}
		narrowsGlue := setting.Origin == cucumber.RunnerClass && cucumber.IsGluePatternKey(setting.Key)
		if narrowsGlue && slices.ContainsFunc(f.Runners, lacksIt) {
			notice := problem.New(cucumber.Overridden, "a pass ignores %s, since not all runner classes have it", setting.Key)
			notices = append(notices, notice.At(setting.Place))
		} else {
			settings = append(settings, setting)
		}
	}
	return settings, notices
}

// Unread returns a problem for each setting that could not be read.
func (f Found) Unread() []problem.Problem {
	var all []problem.Problem
	for _, runner := range f.Runners {
		all = append(all, runner.Unread...)
	}
	return all
}

// Glue returns the packages that any of the settings names as glue, sorted.
func (f Found) Glue() []string {
	var packages []string
	for _, setting := range f.All() {
		if setting.Key == cucumber.GlueKey {
			packages = append(packages, cucumber.GluePackages(setting.Value)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(packages)))
}

// Selected returns the Selects of all runners, or nothing unless those are all that the team runs.
func (f Found) Selected() []string {
	if slices.ContainsFunc(f.All(), startsTheEngine) {
		return nil
	}
	var places []string
	for _, runner := range f.Runners {
		if len(runner.Selects) == 0 {
			return nil
		}
		places = append(places, runner.Selects...)
	}
	return places
}

// Filter returns a tag expression for the scenarios that any of the team's runners runs, or "" if that is all of them.
func (f Found) Filter() string {
	runners := f.Runners
	if slices.ContainsFunc(readWith(cucumber.PlatformFile, f.InFiles), startsTheEngine) {
		runners = slices.Concat(runners, []Runner{{File: cucumber.PlatformFile}})
	}
	if len(runners) == 0 {
		return firstFilter(f.InFiles)
	}
	var filters []string
	for _, runner := range runners {
		filter := firstFilter(slices.Concat(runner.Settings, readWith(runner.File, f.InFiles)))
		if filter == "" {
			return ""
		}
		if !slices.Contains(filters, filter) {
			filters = append(filters, filter)
		}
	}
	return joinExpressions(filters, "or")
}

// startsTheEngine reports whether a setting has the JUnit Platform run scenarios without any runner class.
func startsTheEngine(setting cucumber.Setting) bool {
	return setting.Key == cucumber.FeaturesKey
}

// readWith returns the settings that reach a runner which reads that file: the file's own, and the build's.
func readWith(file cucumber.Origin, settings []cucumber.Setting) []cucumber.Setting {
	return slices.DeleteFunc(slices.Clone(settings), func(s cucumber.Setting) bool {
		return s.Origin != file && s.Origin != cucumber.Build
	})
}

func firstFilter(settings []cucumber.Setting) string {
	for _, setting := range settings {
		if setting.Key == cucumber.TagsKey {
			return setting.Value
		}
	}
	return ""
}

// joinExpressions joins tag expressions with "and" or "or".
func joinExpressions(expressions []string, operator string) string {
	if len(expressions) == 1 {
		return expressions[0]
	}
	return "(" + strings.Join(expressions, ") "+operator+" (") + ")"
}
