package builds

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Dependency is a library, or another module, that a source set needs when it runs.
type Dependency struct {
	SourceSet string
	// Group and Name are a library's. Its Version is "" unless the build's files tell it.
	Group, Name, Version string
	// Module is the folder of another module, and ModuleSet the source set of it that is needed.
	Module, ModuleSet string
}

// Libraries are the dependencies on a class path.
type Libraries []Dependency

// Has reports whether a library matches one of the patterns, such as "io.cucumber:cucumber-*".
func (l Libraries) Has(patterns ...string) bool {
	return len(l.Matching(patterns...)) > 0
}

// Matching returns the libraries that match one of the patterns.
func (l Libraries) Matching(patterns ...string) Libraries {
	return slices.DeleteFunc(slices.Clone(l), func(d Dependency) bool {
		return !slices.ContainsFunc(patterns, func(wanted string) bool {
			matched, _ := path.Match(wanted, d.Group+":"+d.Name)
			return matched
		})
	})
}

// Sources are a source set of a module.
type Sources struct {
	Module    *Module
	SourceSet string
}

// ClassPath returns what a source set runs with: the source sets, itself first, and the libraries that they declare.
func (r *Repository) ClassPath(of Sources) ([]Sources, Libraries) {
	reached := []Sources{of}
	reach := func(next Sources) {
		if next.Module != nil && !slices.Contains(reached, next) {
			reached = append(reached, next)
		}
	}
	var libraries Libraries
	for i := 0; i < len(reached); i++ {
		current := reached[i]
		for _, set := range current.extended() {
			reach(Sources{current.Module, set})
		}
		for _, d := range current.Module.Dependencies {
			switch {
			case ConfigurationPrefix(d.SourceSet) != ConfigurationPrefix(current.SourceSet):
			case d.Module != "":
				reach(Sources{r.modules[d.Module], d.ModuleSet})
			default:
				libraries = append(libraries, d)
			}
		}
	}
	return reached, libraries
}

// ConfigurationPrefix returns a source set's name as it starts those of its configurations: endToEnd for end-to-end.
func ConfigurationPrefix(sourceSet string) string {
	return pattern(`[-. ]+\w`).ReplaceAllStringFunc(sourceSet, func(gap string) string {
		return strings.ToUpper(gap[len(gap)-1:])
	})
}

// extended returns the source sets of the same module whose dependencies this one has too.
func (s Sources) extended() []string {
	switch {
	case s.SourceSet == Test:
		return []string{Main, Fixtures}
	case s.SourceSet == Fixtures || s.Module.Gradle == nil:
		return []string{Main}
	}
	// itImplementation.extendsFrom(testImplementation), or it.runtimeClasspath += sourceSets.test.runtimeClasspath
	name := regexp.QuoteMeta(ConfigurationPrefix(s.SourceSet))
	extends := `\b` + name + `(?:Implementation\b.*extendsFrom|\b.*runtimeClasspath\s*\+?=).*\b`
	if s.Module.Gradle.Says(extends + `test(?:Implementation|\W*(?:get\W*)?[rR]untimeClasspath)`) {
		return []string{Test}
	}
	if s.Module.Gradle.Says(extends + `implementation\b`) {
		return []string{Main}
	}
	return nil
}

// dependencies returns those that the project's statements declare.
func (p *Project) dependencies() []Dependency {
	var all []Dependency
	for _, s := range p.statements {
		for _, set := range sourceSetsOf(s) {
			for _, d := range slices.Concat(p.modulesIn(s.text), p.librariesIn(s.text)) {
				d.SourceSet = set
				all = append(all, d)
			}
		}
	}
	return all
}

// sourceSetsOf returns the source sets for which a statement declares what is needed at run time.
func sourceSetsOf(s statement) []string {
	if s.inside("dependencyManagement") && strings.HasPrefix(s.text, "mavenBom") { // That is Spring's plugin.
		return []string{Main}
	}
	if !s.inside("dependencies") || s.inside("buildscript", "constraints", "dependencyManagement") {
		return nil
	}
	const configuration = `^(?:add\W+|["'])?(\w*?)(?:[iI]mplementation|[aA]pi|[rR]untimeOnly)\b`
	match := pattern(configuration).FindStringSubmatch(s.text)
	if match == nil {
		return nil
	}
	if suites := slices.Index(s.within, "suites"); suites >= 0 && suites+1 < len(s.within) {
		suite := s.within[suites+1] // register<JvmTestSuite>("it"), val it by registering, or it(JvmTestSuite)
		return []string{cmp.Or(capture(quoted, suite), capture(`^(?:val\s+)?(\w+)`, suite))}
	}
	return []string{cmp.Or(match[1], Main)}
}

// modulesIn returns the other projects that a declaration names.
func (p *Project) modulesIn(text string) []Dependency {
	set := Main
	if strings.Contains(text, "testFixtures(") {
		set = Fixtures
	} else if pattern(`sourceSets\W+test\b|configuration\s*[:=]\s*["']test|,\s*["']test\w*["']\s*\)`).MatchString(text) {
		set = Test
	}
	paths := captures(`\bproject\s*\(\s*(?:path\s*[:=]\s*)?`+quoted, text)
	for _, name := range captures(`\bprojects((?:\.\w+)+)`, text) {
		paths = append(paths, strings.ReplaceAll(name, ".", ":"))
	}
	var modules []Dependency
	for _, projectPath := range paths {
		if dir := p.Build.projectNamed(projectPath); dir != "" {
			modules = append(modules, Dependency{Module: dir, ModuleSet: set})
		}
	}
	if pattern(`\bproject\b\s*(?:\(\))?\s*\)?$`).MatchString(text) { // A test suite names its own project so.
		modules = append(modules, Dependency{Module: p.dir, ModuleSet: set})
	}
	return modules
}

// librariesIn returns the libraries that a declaration names, in any notation.
func (p *Project) librariesIn(text string) []Dependency {
	libraries := slices.Concat(p.inStrings(text), p.inMaps(text), p.Build.inCatalogues(text))
	if len(libraries) > 0 {
		return libraries
	}
	for _, variable := range captures(`[\s(,]([a-zA-Z][\w.]*)`, text) { // As in: testImplementation deps.cucumber
		for _, value := range p.textsOf(variable) {
			libraries = append(libraries, p.inStrings(`"`+value+`"`)...)
		}
	}
	return libraries
}

// inStrings reads "group:name:version", whose version may be missing, a variable, or added with a plus.
func (p *Project) inStrings(text string) []Dependency {
	const notation = `["']([\w.-]+):([\w.-]+)(?::(\$\{[^}]*\}|[^"':@]*))?[^"']*["'](?:\s*\+\s*([\w.]+))?`
	var libraries []Dependency
	for _, match := range pattern(notation).FindAllStringSubmatch(text, -1) {
		version := cmp.Or(p.versionIn(match[3]), p.valueOf(match[4]))
		libraries = append(libraries, Dependency{Group: match[1], Name: match[2], Version: version})
	}
	return libraries
}

// inMaps reads group: "g", name: "n", version: "v" in any order, and Kotlin's ("g", "n", "v").
func (p *Project) inMaps(text string) []Dependency {
	const value = `("(?:\$\{[^}]*\}|[^"])*"|'[^']*'|[\w.]+(?:\(\))?)`
	const name = `"([\w.-]+)"`
	positional := pattern(`^\w+\(\s*` + name + `\s*,\s*` + name + `(?:\s*,\s*` + value + `)?`)
	if match := positional.FindStringSubmatch(text); match != nil {
		return []Dependency{{Group: match[1], Name: match[2], Version: p.valueOf(match[3])}}
	}
	var libraries []Dependency
	for _, entries := range pattern(`\]\s*,\s*\[`).Split(text, -1) {
		library := Dependency{
			Group:   capture(`\bgroup\s*[:=]\s*`+quoted, entries),
			Name:    capture(`\bname\s*[:=]\s*`+quoted, entries),
			Version: p.valueOf(capture(`\bversion\s*[:=]\s*`+value, entries)),
		}
		if library.Group != "" && library.Name != "" {
			libraries = append(libraries, library)
		}
	}
	return libraries
}
