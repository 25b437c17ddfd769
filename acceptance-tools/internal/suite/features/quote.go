package features

import (
	"strconv"
	"strings"
	"unicode"
)

// Quote returns an author's text for a message: on one line, in quotes, and cut short when it is very long.
func Quote(text string) string {
	const maxBytes = 300
	if len(text) > maxBytes {
		text = strings.ToValidUTF8(text[:maxBytes], "") + "…"
	}
	// Backquotes spare the reader escaped quotes, but cannot show a character that is invisible.
	invisible := func(r rune) bool { return !strconv.IsPrint(r) }
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) && !strings.ContainsFunc(text, invisible) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// Printable returns text with U+FFFD in place of each control character but the tab. An author's text then cannot
// start a line of its own, or send escape codes to the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
