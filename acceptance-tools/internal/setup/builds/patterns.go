package builds

import (
	"regexp"
	"sync"
)

// compiled holds each pattern that has been used, so that none is compiled twice, or when the program starts.
var compiled sync.Map

func pattern(expression string) *regexp.Regexp {
	known, found := compiled.Load(expression)
	if !found {
		known, _ = compiled.LoadOrStore(expression, regexp.MustCompile(expression))
	}
	return known.(*regexp.Regexp)
}

// capture returns the first group of the pattern's first match in text, or "".
func capture(expression, text string) string {
	if match := pattern(expression).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// captures returns the first group of each match.
func captures(expression, text string) []string {
	var all []string
	for _, match := range pattern(expression).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

// quoted is a string without quotes in it. Its group is the content.
const quoted = `["']([^"'\n]*)["']`
