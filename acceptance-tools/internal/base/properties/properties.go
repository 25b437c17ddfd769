// Package properties reads Java's properties files. The Go library for them links an HTTP client, which the binary
// must do without.
package properties

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

const (
	blanks     = " \t\f"
	separators = "=:"
)

// Entry is a key with its value, and the line on which it starts.
type Entry struct {
	Key, Value string
	Line       int
}

// Parse returns the entries of a file's text, in order. For a key that is repeated, Java takes the last.
func Parse(text string) []Entry {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	var entries []Entry
	for i := 0; i < len(lines); i++ {
		line := strings.TrimLeft(lines[i], blanks)
		if line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		firstLine := i + 1
		var joined strings.Builder
		for continues(line) && i+1 < len(lines) {
			joined.WriteString(strings.TrimSuffix(line, `\`))
			i++
			line = strings.TrimLeft(lines[i], blanks)
		}
		joined.WriteString(line)
		key, value := split(joined.String())
		entries = append(entries, Entry{Key: unescape(key), Value: unescape(value), Line: firstLine})
	}
	return entries
}

// Values returns the value that Java gives each key of a file's text.
func Values(text string) map[string]string {
	values := map[string]string{}
	for _, entry := range Parse(text) {
		values[entry.Key] = entry.Value
	}
	return values
}

// continues reports whether a line ends in a backslash that is not itself escaped.
func continues(line string) bool {
	backslashes := len(line) - len(strings.TrimRight(line, `\`))
	return backslashes%2 == 1
}

// split cuts a line at the first blank or separator that is not escaped.
func split(line string) (key, value string) {
	for i := 0; i < len(line); i++ {
		if line[i] == '\\' {
			i++
		} else if strings.IndexByte(blanks+separators, line[i]) >= 0 {
			value = strings.TrimLeft(line[i:], blanks)
			if value != "" && strings.IndexByte(separators, value[0]) >= 0 {
				value = strings.TrimLeft(value[1:], blanks)
			}
			return line[:i], value
		}
	}
	return line, ""
}

// unescape works in UTF-16, since two \u escapes may make one character.
func unescape(text string) string {
	rest := utf16.Encode([]rune(text))
	var units []uint16
	for len(rest) > 0 {
		if rest[0] != '\\' {
			units = append(units, rest[0])
			rest = rest[1:]
			continue
		}
		if len(rest) == 1 {
			break
		}
		unit, size := escaped(rest[1:])
		units = append(units, unit)
		rest = rest[1+size:]
	}
	return string(utf16.Decode(units))
}

// escaped returns what the text after a backslash stands for, and how much of that text the escape takes.
func escaped(text []uint16) (unit uint16, size int) {
	const unicodeEscapeSize = len("u00E9")
	switch text[0] {
	case 't':
		return '\t', 1
	case 'n':
		return '\n', 1
	case 'f':
		return '\f', 1
	case 'r':
		return '\r', 1
	case 'u':
		if len(text) < unicodeEscapeSize {
			break
		}
		if number, err := strconv.ParseUint(string(utf16.Decode(text[1:unicodeEscapeSize])), 16, 16); err == nil {
			return uint16(number), unicodeEscapeSize
		}
	}
	return text[0], 1
}
