package cucumber

import (
	"fmt"
	"net/url"
	"strings"
)

// SelectionFile holds a Selection, in a pass's folder.
const SelectionFile = "selection.args"

// Line is where a scenario or an Examples row stands.
type Line struct {
	File   string
	Number int
}

// Selection returns a Java argument file that runs exactly those lines, as "file:line:line,file:line". It is a file
// because it can be longer than a command line. It needs no quotes.
func Selection(lines []Line) string {
	var list strings.Builder
	for i, line := range lines {
		switch {
		case i == 0:
			list.WriteString(featureURI(line.File))
		case line.File != lines[i-1].File:
			list.WriteString("," + featureURI(line.File))
		}
		fmt.Fprintf(&list, ":%d", line.Number)
	}
	return "-Dcucumber.features=" + list.String() + "\n"
}

// featureURI leaves only ASCII letters, digits and -_.~/ unescaped: neither Cucumber's list nor a Java argument file
// finds anything to split at.
func featureURI(path string) string {
	escaped := url.QueryEscape(path)
	return "file:" + strings.NewReplacer("+", "%20", "%2F", "/").Replace(escaped)
}
