package features

import (
	"strconv"
	"strings"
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
