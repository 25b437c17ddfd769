package builds

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"acceptance/acceptance-tools/internal/setup/catalogue"
)

// readCatalogues reads the default catalogue, and those that the settings create from a file.
func (b *Build) readCatalogues() {
	b.catalogues = map[string]catalogue.Catalogue{"libs": b.catalogue("gradle/libs" + catalogue.Suffix)}
	for _, s := range b.Settings.statements {
		file := capture(`^from\W+files\W*?`+quoted, s.text)
		if file == "" || !s.inside("versionCatalogs") {
			continue
		}
		block := s.within[len(s.within)-1] // create("tools"), or in Groovy just the name.
		b.catalogues[cmp.Or(capture(quoted, block), block)] = b.catalogue(pattern(`^\$[^/]*/`).ReplaceAllString(file, ""))
	}
}

// catalogue reads one in the build's folder. A file that is missing or broken gives an empty one.
func (b *Build) catalogue(file string) catalogue.Catalogue {
	text, _ := b.Text(file)
	read, err := catalogue.Parse(text)
	if err != nil {
		b.repository.Unread = append(b.repository.Unread, fmt.Errorf("%s: %w", path.Join(b.Dir, file), err))
	}
	return read
}

func libraryOf(entry catalogue.Entry) Dependency {
	group, name, _ := strings.Cut(entry.Name, ":")
	library := Dependency{Group: group, Name: name}
	if isVersion(entry.Version.Text) {
		library.Version = entry.Version.Text
	}
	return library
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
		aliases := []string{catalogue.Accessor(match[2])}
		if bundle, isBundle := strings.CutPrefix(aliases[0], "bundles."); isBundle {
			aliases = c.Bundles[bundle]
		}
		for _, alias := range aliases {
			if entry, known := c.Libraries[alias]; known {
				libraries = append(libraries, libraryOf(entry))
			}
		}
	}
	return libraries
}
