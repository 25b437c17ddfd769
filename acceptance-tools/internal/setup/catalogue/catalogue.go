// Package catalogue reads Gradle's version catalogues.
package catalogue

import (
	"cmp"
	"slices"
	"strings"
)

// Suffix ends the name of a catalogue's file.
const Suffix = ".versions.toml"

// Catalogue holds the four sections of a catalogue, each by its aliases as Accessor spells them.
type Catalogue struct {
	Versions           map[string]Version
	Libraries, Plugins map[string]Entry
	// Bundles hold aliases of libraries.
	Bundles map[string][]string
}

// Entry is a library or a plugin.
type Entry struct {
	// Name is a library's GROUP:NAME, or a plugin's id.
	Name string
	// Version has no text if the entry leaves it to the build.
	Version Version
}

// Version is the release or the range that Gradle goes by, and the line that has it.
type Version struct {
	Text string
	Line int
}

// Accessor returns an alias as a script writes it: cucumber.java for cucumber-java.
func Accessor(alias string) string {
	return strings.NewReplacer("-", ".", "_", ".").Replace(alias)
}

// Parse reads a catalogue. It returns a *SyntaxError if the text is not TOML. Whether the entries make sense is for
// Gradle to say.
func Parse(text string) (Catalogue, error) {
	document, err := readTOML(text)
	if err != nil {
		return Catalogue{}, err
	}
	c := Catalogue{
		Versions:  map[string]Version{},
		Libraries: map[string]Entry{},
		Plugins:   map[string]Entry{},
		Bundles:   map[string][]string{},
	}
	for alias, version := range document.get("versions").keys {
		c.Versions[Accessor(alias)] = chosenVersion(version)
	}
	for alias, library := range document.get("libraries").keys {
		name := cmp.Or(library.get("module").text, library.get("group").text+":"+library.get("name").text)
		c.Libraries[Accessor(alias)] = c.entry(library, name, 2)
	}
	for alias, plugin := range document.get("plugins").keys {
		c.Plugins[Accessor(alias)] = c.entry(plugin, plugin.get("id").text, 1)
	}
	for alias, bundle := range document.get("bundles").keys {
		for _, library := range bundle.items {
			c.Bundles[Accessor(alias)] = append(c.Bundles[Accessor(alias)], Accessor(library))
		}
	}
	return c, nil
}

// entry reads a table that has that name, or one string in which the version follows a name of so many parts.
func (c Catalogue) entry(v *value, name string, nameParts int) Entry {
	if v.text != "" {
		parts := strings.SplitN(v.text, ":", nameParts+1)
		if len(parts) <= nameParts {
			return Entry{Name: v.text}
		}
		version := &value{text: parts[nameParts], line: v.line}
		return Entry{Name: strings.Join(parts[:nameParts], ":"), Version: chosenVersion(version)}
	}
	if reference := v.get("version").get("ref").text; reference != "" {
		return Entry{Name: name, Version: c.Versions[Accessor(reference)]}
	}
	return Entry{Name: name, Version: chosenVersion(v.get("version"))}
}

// chosenVersion returns the part of a version, plain or rich, that decides what Gradle takes: the strongest that is one
// release, or else the strongest.
func chosenVersion(version *value) Version {
	var parts []Version
	for _, part := range []*value{version, version.get("strictly"), version.get("require"), version.get("prefer")} {
		if part.text != "" {
			parts = append(parts, Version{Text: WithoutStrictMark(part.text), Line: part.line})
		}
	}
	if len(parts) == 0 {
		return Version{}
	}
	if i := slices.IndexFunc(parts, func(part Version) bool { return !IsRange(part.Text) }); i >= 0 {
		return parts[i]
	}
	return parts[0]
}

// IsRange reports whether Gradle may take one of several releases for a version.
func IsRange(version string) bool {
	isInterval := strings.IndexAny(version, "[](") == 0
	return isInterval || strings.HasSuffix(version, "+") || strings.HasPrefix(version, "latest.")
}

// WithoutStrictMark reads Gradle's short forms of a strict version: "1.0!!" and "[1,2[!!1.0" both take 1.0.
func WithoutStrictMark(version string) string {
	strictly, preferred, _ := strings.Cut(version, "!!")
	return cmp.Or(preferred, strictly)
}
