package pins

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/config"
)

// sources holds the text, without comments, of each file that a check reads, by its path from the pins' folder.
type sources map[string]string

// scope says in which files the JDK and Gradle are those that run the scenarios. A team's other modules and workflows
// may use any.
type scope func(file string) bool

func everyFile(string) bool {
	return true
}

// scopeOf returns the files that decide how the suites run, by the acceptance.json in dir. Without one, there is no
// telling, and every file counts.
func scopeOf(dir string, all sources) (scope, error) {
	top, err := config.Load(filepath.Join(dir, config.FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return everyFile, nil
	}
	if err != nil {
		return nil, err
	}
	roots, err := evidenceRoots(top)
	if err != nil {
		return nil, err
	}
	var related []string
	for _, root := range roots {
		related = append(related, all.decidingFor(all.nearest(root, "build.gradle", "build.gradle.kts", "pom.xml"))...)
	}
	namesPlugin := regexp.MustCompile(`acceptance-tools|\bacceptance\s*\{`)
	onlyDeclared := regexp.MustCompile(`.*\bapply\W+false\b`)
	usesPlugin := func(text string) bool { return namesPlugin.MatchString(onlyDeclared.ReplaceAllString(text, "")) }
	runsScenarios := regexp.MustCompile(`-Pacceptance\.|-Ppass=|\bgradlew?\b.*[ :]acceptance(?:Sweep)?(?:\s|$)`)
	for file, text := range all {
		if isProjectScript(file) && len(all.appliedThatMatch(file, usesPlugin)) > 0 {
			related = append(related, all.decidingFor(file)...)
		}
		if isWorkflow(file) && runsScenarios.MatchString(text) {
			related = append(related, file)
		}
	}
	return func(file string) bool { return slices.Contains(related, file) }, nil
}

// evidenceRoots returns each suite's evidence root, from the folder of the top configuration. A root lies in the
// project that runs its suite.
func evidenceRoots(top *config.Config) ([]string, error) {
	suites, err := top.WithListed()
	if err != nil {
		return nil, err
	}
	var roots []string
	for _, suite := range suites {
		if !suite.OnlyListsSuites {
			roots = append(roots, files.Relative(top.Dir, suite.Root))
		}
	}
	return roots, nil
}

// decidingFor returns the files that choose Gradle and the JDK for the project with that script: the nearest wrapper,
// and the nearest script of its build that names a toolchain or else the build's choice for the daemon.
func (all sources) decidingFor(script string) []string {
	if !isProjectScript(script) {
		return nil
	}
	project := path.Dir(script)
	wrapper := all.nearest(project, "gradle/wrapper/gradle-wrapper.properties")
	build := project
	if settings := all.nearest(project, "settings.gradle", "settings.gradle.kts"); settings != "" {
		build = path.Dir(settings)
	}
	toolchain := regexp.MustCompile(toolchainJDK)
	for dir := project; ; dir = path.Dir(dir) {
		for _, name := range []string{"build.gradle", "build.gradle.kts"} {
			if scripts := all.appliedThatMatch(path.Join(dir, name), toolchain.MatchString); len(scripts) > 0 {
				return append(scripts, wrapper)
			}
		}
		if dir == build {
			return []string{wrapper, path.Join(build, "gradle/gradle-daemon-jvm.properties")}
		}
	}
}

// appliedThatMatch returns those whose text matches, among a project's script and the scripts that it applies,
// directly or not: convention plugins by their id, and others by their file's name.
func (all sources) appliedThatMatch(script string, matches func(text string) bool) []string {
	applied := []string{script}
	for i := 0; i < len(applied); i++ {
		for other := range all {
			if isBuildScript(other) && !slices.Contains(applied, other) && applies(all[applied[i]], other) {
				applied = append(applied, other)
			}
		}
	}
	return slices.DeleteFunc(applied, func(file string) bool { return !matches(all[file]) })
}

// applies reports whether the text of a script names another script as one to apply.
func applies(text, other string) bool {
	name := path.Base(other)
	id := strings.TrimSuffix(strings.TrimSuffix(name, ".kts"), ".gradle")
	if id == "build" || id == "settings" || !strings.Contains(text, id) {
		return false
	}
	byID := `(?:\bid|\bplugin)\W+(?:\w+\.)*` + regexp.QuoteMeta(id) + `["']|` + "`" + regexp.QuoteMeta(id) + "`"
	byName := `["'/]` + regexp.QuoteMeta(name) + `["']`
	return regexp.MustCompile(byID + "|" + byName).MatchString(text)
}

// nearest returns the file with one of the names that is in dir or least far above it, or "".
func (all sources) nearest(dir string, names ...string) string {
	for {
		for _, name := range names {
			if _, exists := all[path.Join(dir, name)]; exists {
				return path.Join(dir, name)
			}
		}
		if dir == path.Dir(dir) {
			return ""
		}
		dir = path.Dir(dir)
	}
}
