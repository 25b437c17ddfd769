// Package glue finds, in source code alone, the step definitions and parameter types that Cucumber-JVM would register.
package glue

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/java"
)

// Codes of the faults in glue.
const (
	// Unreadable is a definition that cannot be known from its source.
	Unreadable = "UNREADABLE_DEFINITION"
	// Invalid is glue that Cucumber refuses to load.
	Invalid = "INVALID_GLUE"
)

// UnknownParameters stands for a number of parameters that the source does not tell.
const UnknownParameters = -1

// Glue is what the folders of step definitions hold, each list ordered by path and position.
type Glue struct {
	Definitions []*Definition
	// Ignored are written like definitions, but Cucumber passes over them.
	Ignored []*Definition
	Types   []ParameterType
	Faults  []source.Fault
}

// Place is where something is declared.
type Place struct {
	// Path is absolute.
	Path string
	source.Position
}

// Definition is a step definition.
type Definition struct {
	Place
	// Keyword is as it is written: "@Given" for an annotation, "Given" for a lambda.
	Keyword string
	Pattern string
	// Owner is the qualified name of the class, followed by that of the method if it has one.
	Owner      string
	Parameters int
	// Why says why Cucumber ignores it, if it does.
	Why string
	// Outside is set when it is ignored for being outside the glue packages.
	Outside bool
}

// String returns the definition as it is written, near enough.
func (d *Definition) String() string {
	return d.Keyword + "(" + features.Quote(d.Pattern) + ")"
}

// ParameterType is a declared parameter type.
type ParameterType struct {
	Place
	Name, Pattern string
	// Unreadable is set when only the name is known, for which there is a fault.
	Unreadable bool
}

// Load reads the source files at or below roots. Only packages, and those below them, are glue; without any, all are.
func Load(roots, packages []string) *Glue {
	paths, faults := source.Find(roots, func(name string) bool { return languageOf(name) != "" })
	paths = slices.DeleteFunc(paths, isResource)
	r := &reader{Glue: &Glue{Faults: faults}, packages: packageNames(packages)}
	parsed, refused := make([]*java.File, len(paths)), make([]*source.Fault, len(paths))
	source.Each(len(paths), func(i int) { parsed[i], refused[i] = r.read(paths[i]) })
	for _, fault := range refused {
		if fault != nil {
			r.Faults = append(r.Faults, *fault)
		}
	}
	r.scan(slices.DeleteFunc(parsed, func(file *java.File) bool { return file == nil }))
	return r.Glue
}

// reader gathers glue from a program.
type reader struct {
	*Glue
	packages []string
	program  *java.Program
}

func (r *reader) scan(parsed []*java.File) {
	r.program = java.NewProgram(parsed, inCucumber)
	var types []*java.Type
	for _, file := range parsed {
		types = append(types, file.Types...)
	}
	for _, t := range types {
		r.annotated(t)
	}
	r.lambdas(types)
	byPlace := func(a, b *Definition) int { return a.compare(b.Place) }
	slices.SortStableFunc(r.Definitions, byPlace)
	slices.SortStableFunc(r.Ignored, byPlace)
	slices.SortStableFunc(r.Types, func(a, b ParameterType) int { return a.compare(b.Place) })
}

func (p Place) compare(other Place) int {
	return cmp.Or(strings.Compare(filepath.ToSlash(p.Path), filepath.ToSlash(other.Path)), p.Line-other.Line, p.Column-other.Column)
}

func placeOf(t *java.Type, at java.Token) Place {
	return Place{t.File.Path, t.File.Position(at)}
}

// Fault returns a problem at this place.
func (p Place) Fault(about problem.Problem) source.Fault {
	return source.Fault{Path: p.Path, Position: p.Position, Problem: about}
}

func (r *reader) report(at Place, about problem.Problem) {
	r.Faults = append(r.Faults, at.Fault(about))
}

// packageNames reads the forms that cucumber.glue takes: a list with commas, and "classpath:com/example".
func packageNames(given []string) []string {
	var names []string
	for _, list := range given {
		for name := range strings.SplitSeq(list, ",") {
			name = strings.TrimPrefix(strings.TrimSpace(name), "classpath:")
			names = append(names, strings.Trim(strings.ReplaceAll(name, "/", "."), "."))
		}
	}
	return names
}

func (r *reader) scans(name string) bool {
	return len(r.packages) == 0 || slices.ContainsFunc(r.packages, func(glue string) bool {
		return glue == "" || strings.HasPrefix(name+".", glue+".")
	})
}

func languageOf(name string) string {
	switch filepath.Ext(name) {
	case ".java":
		return "Java"
	case ".kt":
		return "Kotlin"
	case ".groovy":
		return "Groovy"
	case ".scala":
		return "Scala"
	}
	return ""
}

// isResource knows the folders that Gradle and Maven copy instead of compiling, such as src/test/resources.
func isResource(path string) bool {
	parts := strings.Split(filepath.ToSlash(path), "/")
	for i := len(parts) - 3; i >= 0; i-- {
		if parts[i] == "src" {
			return parts[i+2] == "resources" && (parts[i+1] == "main" || strings.HasSuffix(strings.ToLower(parts[i+1]), "test"))
		}
	}
	return false
}

func (r *reader) read(path string) (*java.File, *source.Fault) {
	data, err := files.ReadText(path)
	if err != nil {
		return nil, new(source.ReadFault(path, err))
	}
	if languageOf(path) != "Java" {
		return nil, r.foreign(path, string(data))
	}
	file, mistake := java.Parse(path, string(data))
	if mistake != nil {
		return nil, new(Place{path, mistake.Position}.Fault(problem.New(Unreadable, "the file cannot be read as Java: %v", mistake)))
	}
	return file, nil
}

var (
	foreignGlue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`io\.cucumber\.(?:java\.(?:[a-z*]|ParameterType)|java8|scala|groovy)`)
	})
	foreignPackage = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*package\s+([\pL\pN_.]+)`) })
)

// foreign returns the fault of a file in another JVM language, if it may hold glue.
func (r *reader) foreign(path, text string) *source.Fault {
	use := foreignGlue().FindStringIndex(text)
	if use == nil {
		return nil
	}
	if name := foreignPackage().FindStringSubmatch(text); name != nil && !r.scans(name[1]) {
		return nil
	}
	at := Place{path, source.Position{Line: strings.Count(text[:use[0]], "\n") + 1, Column: 1}}
	return new(at.Fault(problem.New(Unreadable, "this is glue in %s, and only Java can be read", languageOf(path))))
}
