package java

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

// literalText returns the value of a string, a text block or a character.
func literalText(t Token) (string, error) {
	if !utf8.ValidString(t.Text) {
		return "", errors.New("it holds bytes that are not UTF-8; save the file as UTF-8")
	}
	if t.kind != textBlock {
		return unescape(t.Text[1 : len(t.Text)-1])
	}
	opening, content, ok := strings.Cut(t.Text[3:len(t.Text)-3], "\n")
	if !ok || strings.TrimSpace(opening) != "" {
		return "", errors.New("a text block starts with a line end")
	}
	return unescape(stripIndent(content))
}

// stripIndent removes the indentation that the lines of a text block share, and the space at their ends.
func stripIndent(content string) string {
	isSpace := func(r rune) bool { return unicode.IsSpace(r) && !strings.ContainsRune("\u0085\u00a0\u2007\u202f", r) }
	lines := strings.Split(content, "\n")
	shared := len(content)
	for i, line := range lines {
		if text := strings.TrimLeftFunc(line, isSpace); text != "" || i == len(lines)-1 {
			shared = min(shared, utf8.RuneCountInString(line[:len(line)-len(text)]))
		}
	}
	for i, line := range lines {
		runes := []rune(strings.TrimRightFunc(line, isSpace))
		lines[i] = string(runes[min(shared, len(runes)):])
	}
	return strings.Join(lines, "\n")
}

func unescape(text string) (string, error) {
	var value strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if value.WriteString(before); !found {
			return value.String(), nil
		}
		r, size := octal(after)
		switch i := strings.IndexAny(`btnfrs"'\`, after[:min(1, len(after))]); {
		case size > 0:
			value.WriteRune(r)
		case i >= 0:
			value.WriteByte("\b\t\n\f\r \"'\\"[i])
		case !strings.HasPrefix(after, "\n"):
			return "", errors.New(`it holds an escape that Java does not have; write a backslash as \\`)
		}
		text = after[max(size, 1):]
	}
}

func octal(text string) (r rune, size int) {
	for ; size < min(3, len(text)) && r < 0o40 && '0' <= text[size] && text[size] <= '7'; size++ {
		r = r*8 + rune(text[size]-'0')
	}
	return r, size
}
