package pins

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/setup/catalogue"
)

// The coordinates of what shares the binary's version.
const (
	pluginID   = "acceptance-tools"
	mavenGroup = "acceptance-tools"
)

// isOurModule reports whether GROUP:NAME is the client, the plugin or the plugin's marker.
func isOurModule(module string) bool {
	name, inGroup := strings.CutPrefix(module, mavenGroup+":")
	return inGroup && slices.Contains([]string{"driver", "plugin", pluginID + ".gradle.plugin"}, name)
}

// findInMapNotation finds the versions of our modules where a script names each coordinate, in any order:
// group: 'g' in Groovy, and group = "g" or "group" to "g" in Kotlin.
func findInMapNotation(text string) ([]foundUse, error) {
	const pair = `["']?\b(\w+)["']?\s*(?::|=|\bto\b)\s*("[^"\n]*"|'[^'\n]*'|[\w.]+(?:\(\))?)`
	onePair := regexp.MustCompile(pair)
	var uses []foundUse
	for _, list := range regexp.MustCompile(pair+`(?:\s*,\s*`+pair+`)+`).FindAllStringIndex(text, -1) {
		values := map[string]string{}
		versionAt := 0
		pairs := text[list[0]:list[1]]
		for _, match := range onePair.FindAllStringSubmatchIndex(pairs, -1) {
			key := pairs[match[2]:match[3]]
			values[key] = strings.Trim(pairs[match[4]:match[5]], `"'`)
			if key == "version" {
				versionAt = list[0] + match[4]
			}
		}
		if isOurModule(values["group"]+":"+values["name"]) && values["version"] != "" {
			uses = append(uses, foundUse{text: values["version"], line: lineAt(text, versionAt)})
		}
	}
	return uses, nil
}

// findInCatalogue finds the versions of the plugin and of our modules in a version catalogue. A version that several
// of them refer to is one use. A catalogue that does not mention them is none of our business, even if it is broken.
func findInCatalogue(text string) ([]foundUse, error) {
	if !strings.Contains(text, pluginID) {
		return nil, nil
	}
	parsed, err := catalogue.Parse(text)
	if err != nil {
		return nil, err
	}
	var uses []foundUse
	for _, plugin := range parsed.Plugins {
		if plugin.Name == pluginID {
			uses = append(uses, foundUse{text: plugin.Version.Text, line: plugin.Version.Line})
		}
	}
	for _, library := range parsed.Libraries {
		if isOurModule(library.Name) {
			uses = append(uses, foundUse{text: library.Version.Text, line: library.Version.Line})
		}
	}
	uses = slices.DeleteFunc(uses, func(use foundUse) bool { return use.text == "" })
	slices.SortFunc(uses, func(a, b foundUse) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.text, b.text))
	})
	return slices.Compact(uses), nil
}
