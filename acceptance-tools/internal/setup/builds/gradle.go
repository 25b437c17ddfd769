package builds

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/properties"
	"acceptance/acceptance-tools/internal/setup/catalogue"
)

// Build is a Gradle build.
type Build struct {
	// Dir is the folder of the root project.
	Dir      string
	Settings *Script
	// Wrapper is the path of gradlew, or "".
	Wrapper string
	// Version is the wrapper's Gradle, and Checksum that of its -bin.zip. Either may be "".
	Version, Checksum string

	repository *Repository
	// included has the folder of each project that the settings name, by its path, such as ":shop:api".
	included map[string]string
	// byPath and byFolderName have the projects' folders, by a plainName.
	byPath, byFolderName map[string]string
	catalogues           map[string]catalogue.Catalogue
}

// findProjects notes the builds, and returns that of each project, by its folder.
func (r *Repository) findProjects() map[string]*Build {
	for _, file := range r.paths {
		if isScript(file) && strings.HasPrefix(path.Base(file), "settings.gradle") {
			r.addBuild(r.script(file))
		}
	}
	projects := map[string]*Build{}
	for _, file := range r.paths {
		if !isScript(file) || !strings.HasPrefix(path.Base(file), "build.gradle") {
			continue
		}
		dir := path.Dir(file)
		if r.buildAround(dir) == nil {
			r.addBuild(missingScript(path.Join(dir, "settings"), strings.HasSuffix(file, ".kts")))
		}
		projects[dir] = r.buildAround(dir)
	}
	for _, build := range r.Builds {
		projects[build.Dir] = build
		for _, dir := range build.included {
			projects[dir] = build
		}
	}
	return projects
}

func (r *Repository) readGradle() {
	projects := r.findProjects()
	for dir, build := range projects {
		r.modules[dir] = &Module{Dir: dir, Gradle: build.project(dir)}
	}
	for _, build := range r.Builds {
		build.indexProjects()
	}
	for dir := range projects {
		r.modules[dir].Dependencies = r.modules[dir].Gradle.dependencies()
	}
	slices.SortStableFunc(r.Builds, func(a, b *Build) int { return len(upwards(a.Dir, ".")) - len(upwards(b.Dir, ".")) })
}

// buildAround returns the build of the project in dir, or nil. A build without settings has only its root project.
func (r *Repository) buildAround(dir string) *Build {
	for _, outer := range upwards(dir, ".") {
		for _, build := range r.Builds {
			if build.Dir == outer && (build.Settings.Exists || outer == dir) {
				return build
			}
		}
	}
	return nil
}

// NewBuild returns a build in dir that has yet to be written.
func (r *Repository) NewBuild(dir string, kotlin bool) *Build {
	return &Build{Dir: dir, Settings: missingScript(path.Join(dir, "settings"), kotlin), repository: r}
}

// NewProject returns a project of the build that has yet to be written. The root project's name is ".".
func (b *Build) NewProject(name string, kotlin bool) *Module {
	dir := path.Join(b.Dir, name)
	project := b.project(dir)
	project.Script = missingScript(path.Join(dir, "build"), kotlin)
	return &Module{Dir: dir, Gradle: project, Dependencies: project.dependencies()}
}

func (r *Repository) addBuild(settings *Script) {
	b := &Build{Dir: path.Dir(settings.Path), Settings: settings, repository: r}
	b.readIncludes()
	b.readCatalogues()
	wrapper := r.properties(path.Join(b.Dir, "gradle/wrapper/gradle-wrapper.properties"))
	b.Version = capture(`gradle-(\d[^/]*)-(?:bin|all)\.zip`, wrapper["distributionUrl"])
	if strings.HasSuffix(wrapper["distributionUrl"], "-bin.zip") {
		b.Checksum = wrapper["distributionSha256Sum"]
	}
	if len(wrapper) > 0 && b.Has("gradlew") {
		b.Wrapper = path.Join(b.Dir, "gradlew")
	}
	r.Builds = append(r.Builds, b)
}

// properties returns the entries of a properties file, or none if it is missing.
func (r *Repository) properties(file string) map[string]string {
	text, _ := r.text(file)
	values := map[string]string{}
	for _, entry := range properties.Parse(text) {
		values[entry.Key] = strings.TrimSpace(entry.Value)
	}
	return values
}

func (b *Build) readIncludes() {
	b.included = map[string]string{}
	for _, s := range b.Settings.statements {
		if pattern(`^include\b`).MatchString(s.text) {
			for _, name := range captures(quoted, s.text) {
				name = strings.TrimPrefix(name, ":")
				b.include(":"+name, strings.ReplaceAll(name, ":", "/"))
			}
		}
		// project(":api").projectDir = file("modules/api")
		moved := pattern(`^project\(` + quoted + `\)\.projectDir\s*=[^"']*` + quoted).FindStringSubmatch(s.text)
		if moved != nil {
			b.include(moved[1], pattern(`^\$\{?(?:rootDir|settingsDir)\}?/`).ReplaceAllString(moved[2], ""))
		}
	}
}

func (b *Build) include(projectPath, dirInBuild string) {
	dir := path.Join(b.Dir, dirInBuild)
	if !within(dir, "..") && !strings.Contains(dir, "$") {
		b.included[projectPath] = dir
	}
}

// PathOf returns the path by which the settings name the project in dir, such as ":shop", or "" if they do not.
func (b *Build) PathOf(dir string) string {
	if dir == b.Dir {
		return ":"
	}
	for projectPath, included := range b.included {
		if included == dir {
			return projectPath
		}
	}
	return ""
}

// Projects returns the modules that the build has.
func (b *Build) Projects() []*Module {
	return slices.DeleteFunc(b.repository.Modules(), func(m *Module) bool { return m.Gradle == nil || m.Gradle.Build != b })
}

// projectNamed returns the folder of the project with a path such as ":shop:order-api", or ":shop:orderApi" as an
// accessor spells it, or "". Where the settings compute their projects, the name of the folder has to do.
func (b *Build) projectNamed(projectPath string) string {
	lastName := projectPath[strings.LastIndex(projectPath, ":")+1:]
	return cmp.Or(b.byPath[plainName(projectPath)], b.byFolderName[plainName(lastName)])
}

// plainName returns what the spellings of a project's name or path have in common.
func plainName(name string) string {
	return strings.ToLower(pattern(`^:|[-_]`).ReplaceAllString(name, ""))
}

// indexProjects fills the maps for projectNamed.
func (b *Build) indexProjects() {
	b.byPath, b.byFolderName = map[string]string{"": b.Dir}, map[string]string{}
	for projectPath, dir := range b.included {
		b.byPath[plainName(projectPath)] = dir
	}
	for _, module := range b.Projects() {
		b.byFolderName[plainName(path.Base(module.Dir))] = module.Dir
	}
}

// Property returns a value in the build's gradle.properties, or "".
func (b *Build) Property(key string) string {
	return b.repository.properties(path.Join(b.Dir, "gradle.properties"))[key]
}

// Has reports whether the build's folder holds the file.
func (b *Build) Has(file string) bool {
	return b.repository.exists(path.Join(b.Dir, file))
}

// Text returns the text of a file in the build's folder, with Unix line ends, and whether there is such a file.
func (b *Build) Text(file string) (string, bool) {
	return b.repository.text(path.Join(b.Dir, file))
}

// SettingsName reports whether a statement of the settings that starts as prefix does, with its blocks, holds text.
func (b *Build) SettingsName(prefix, text string) bool {
	return slices.ContainsFunc(b.Settings.statements, func(s statement) bool {
		return strings.HasPrefix(s.spelledOut(), prefix) && strings.Contains(s.text, text)
	})
}
