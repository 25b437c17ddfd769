package builds

import (
	"cmp"
	"path"
	"strings"
)

const catalogueSuffix = ".versions.toml"

// catalogue is a version catalogue. Its keys are spelled as accessor spells them.
type catalogue struct {
	versions  map[string]string
	libraries map[string]Dependency
	// bundles hold keys of libraries, and plugins hold ids.
	bundles map[string][]string
	plugins map[string]string
}

// accessor returns an alias as a script writes it: cucumber.java for cucumber-java.
func accessor(alias string) string {
	return strings.NewReplacer("-", ".", "_", ".").Replace(alias)
}

// readCatalogues reads the default catalogue, and those that the settings create from a file.
func (b *Build) readCatalogues() {
	b.catalogues = map[string]catalogue{}
	if text, exists := b.Text("gradle/libs" + catalogueSuffix); exists {
		b.catalogues["libs"] = parseCatalogue(text)
	}
	for _, s := range b.Settings.statements {
		file := capture(`^from\W+files\W*?`+quoted, s.text)
		if file == "" || !s.inside("versionCatalogs") {
			continue
		}
		block := s.within[len(s.within)-1] // create("tools"), or in Groovy just the name.
		text, _ := b.Text(path.Clean(pattern(`^\$[^/]*/`).ReplaceAllString(file, "")))
		b.catalogues[cmp.Or(capture(quoted, block), block)] = parseCatalogue(text)
	}
}

// parseCatalogue reads as much of TOML as a catalogue uses: a line for each entry, and arrays over several.
func parseCatalogue(text string) catalogue {
	sections := catalogueSections(text)
	c := catalogue{
		versions:  map[string]string{},
		libraries: map[string]Dependency{},
		bundles:   map[string][]string{},
		plugins:   map[string]string{},
	}
	for alias, value := range sections["versions"] {
		c.versions[alias] = plainVersion(value)
	}
	for alias, value := range sections["libraries"] {
		c.libraries[alias] = c.library(value)
	}
	for alias, value := range sections["bundles"] {
		c.bundles[alias] = captures(quoted, accessor(value))
	}
	for alias, value := range sections["plugins"] {
		c.plugins[alias], _, _ = strings.Cut(cmp.Or(tomlField("id", value), capture(quoted, value)), ":")
	}
	return c
}

// catalogueSections returns the text of each entry's value, by its section and its alias. The entries "a.module = x"
// and "a.version = y" become one for a, as if they were an inline table.
func catalogueSections(text string) map[string]map[string]string {
	const (
		comment = `(?m)^((?:[^#"'\n]|"[^"\n]*"|'[^'\n]*')*)#.*`
		heading = `\[\s*(\w+)\s*\]`
		entry   = `["']?([\w.-]+?)["']?(?:\.((?:module|group|name|id|version)[\w.]*))?[ \t]*=[ \t]*(\[[^\]]*\]|.*)`
	)
	text = pattern(comment).ReplaceAllString(text, "$1")
	entries := map[string]string{}
	sections := map[string]map[string]string{}
	for _, match := range pattern(`(?m)^[ \t]*(?:`+heading+`|`+entry+`)`).FindAllStringSubmatch(text, -1) {
		section, alias, field, value := match[1], accessor(match[2]), match[3], match[4]
		switch {
		case section != "":
			entries = map[string]string{}
			sections[section] = entries
		case field != "":
			entries[alias] += " " + field + " = " + value
		default:
			entries[alias] = value
		}
	}
	return sections
}

func (c catalogue) library(value string) Dependency {
	coordinates := cmp.Or(capture(`^`+quoted, value), tomlField("module", value),
		tomlField("group", value)+":"+tomlField("name", value))
	group, rest, _ := strings.Cut(coordinates, ":")
	name, version, _ := strings.Cut(rest, ":")
	if !isVersion(version) {
		version = cmp.Or(c.versions[accessor(tomlField("ref", value))], plainVersion(capture(`\bversion\b(.*)`, value)))
	}
	return Dependency{Group: group, Name: name, Version: version}
}

// tomlField returns the string that a key of an inline table has, or "".
func tomlField(key, table string) string {
	return capture(`\b`+key+`\s*=\s*`+quoted, table)
}

// plainVersion returns the first string in a value that is one version. Of a rich version, that passes over a range.
func plainVersion(value string) string {
	for _, text := range captures(quoted, value) {
		if isVersion(text) {
			return text
		}
	}
	return ""
}

// inCatalogues returns the libraries that a declaration names by their aliases, or by those of their bundles.
func (b *Build) inCatalogues(text string) []Dependency {
	// A convention plugin has no accessors, and looks an alias up.
	text = pattern(`\.findLibrary\(`+quoted+`\)`).ReplaceAllString(text, ".$1")
	text = pattern(`\.findBundle\(`+quoted+`\)`).ReplaceAllString(text, ".bundles.$1")
	text = pattern(`\.(?:get|asProvider)\(\)`).ReplaceAllString(text, "")
	var libraries []Dependency
	for _, match := range pattern(`(?:rootProject\.)?(\w+)\.([\w.-]+)`).FindAllStringSubmatch(text, -1) {
		c := b.catalogues[match[1]]
		aliases := []string{accessor(match[2])}
		if bundle, isBundle := strings.CutPrefix(aliases[0], "bundles."); isBundle {
			aliases = c.bundles[bundle]
		}
		for _, alias := range aliases {
			if library, known := c.libraries[alias]; known {
				libraries = append(libraries, library)
			}
		}
	}
	return libraries
}
