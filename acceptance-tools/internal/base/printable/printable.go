// Package printable makes an author's text, or a program's output, safe to show in a terminal or a log.
package printable

import (
	"strings"
	"unicode"
)

// Line returns text with U+FFFD in place of each control character but the tab. It then cannot start a line of its own,
// or send escape codes to the terminal.
func Line(text string) string {
	return replaceControls(text, "\t")
}

// Lines is Line for a text that keeps its line ends.
func Lines(text string) string {
	return replaceControls(strings.ReplaceAll(text, "\r\n", "\n"), "\t\n")
}

func replaceControls(text, kept string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !strings.ContainsRune(kept, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
