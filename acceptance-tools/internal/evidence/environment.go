package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"acceptance/acceptance-tools/internal/base/properties"
)

// environmentEntry is what the tool says in one line of Allure's environment.properties.
type environmentEntry struct {
	key, value string
}

func (e environmentEntry) line() string {
	return e.key + "=" + propertyValue(e.value)
}

// environment returns the tool's entries. Verify looks for each in a stored bundle, so one that is changed or added
// would reject the bundles of earlier releases.
func (s Setup) environment() []environmentEntry {
	return []environmentEntry{
		{key: "cli.version", value: s.CLIVersion},
		{key: "commit.sha", value: s.Commit},
		{key: "os.name", value: s.OS},
		{key: "java.version", value: cmp.Or(s.JavaVersion, Unknown)},
		{key: "acceptance.pass", value: s.Name},
	}
}

func (s Setup) environmentText() string {
	var text strings.Builder
	for _, entry := range s.environment() {
		text.WriteString(entry.line() + "\n")
	}
	return text.String()
}

// lostFromEnvironment returns the tool's entries that the file, as the run left it, no longer gives. Further keys do no
// harm, and nor does another order or spelling. A sweep has no such file.
func (r Record) lostFromEnvironment(content string) []environmentEntry {
	if r.Kind != Cucumber {
		return nil
	}
	if r.Rules == firstRules {
		lines := strings.Split(content, "\n")
		return slices.DeleteFunc(r.environment(), func(e environmentEntry) bool { return slices.Contains(lines, e.line()) })
	}
	values := properties.Values(decodeProperties(content))
	return slices.DeleteFunc(r.environment(), func(e environmentEntry) bool {
		value, found := values[e.key]
		return found && value == e.value
	})
}

// decodeProperties returns the text of a file that is in UTF-8, or else in Latin-1, which Java long took for granted.
func decodeProperties(content string) string {
	if utf8.ValidString(content) {
		return strings.TrimPrefix(content, "\uFEFF")
	}
	characters := make([]rune, len(content))
	for i := range len(content) {
		characters[i] = rune(content[i])
	}
	return string(characters)
}

// propertyValue escapes text for a Java properties file. The result is ASCII, which reads the same whether Allure
// takes the file for Latin-1 or for UTF-8.
func propertyValue(text string) string {
	var escaped strings.Builder
	for i, unit := range utf16.Encode([]rune(text)) {
		printableASCII := ' ' <= unit && unit <= '~'
		leadingSpace := i == 0 && unit == ' ' // A reader would drop it.
		if !printableASCII || leadingSpace || unit == '\\' {
			fmt.Fprintf(&escaped, `\u%04X`, unit)
		} else {
			escaped.WriteByte(byte(unit))
		}
	}
	return escaped.String()
}
