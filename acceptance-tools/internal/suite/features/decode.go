package features

import (
	"bytes"
	"iter"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	utf "golang.org/x/text/encoding/unicode"

	"acceptance/acceptance-tools/internal/base/problem"
)

var encodingHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^#\s*encoding\s*:\s*([0-9a-z-]+)`)
})

// The byte-order marks of UTF-16, with which that of little-endian UTF-32 also starts.
const (
	littleEndianMark = "\xff\xfe"
	bigEndianMark    = "\xfe\xff"
)

// Decode returns the text that Cucumber-JVM makes of a feature file: UTF-8, with or without a byte-order mark,
// unless a "# encoding:" comment at the top names something else.
func Decode(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte(littleEndianMark)) || bytes.HasPrefix(data, []byte(bigEndianMark)) {
		return "", problem.New(ParseError, "the file is saved as UTF-16 or UTF-32, which Cucumber cannot read").
			WithHint("save it as UTF-8")
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	charset, err := declaredEncoding(text)
	if err != nil {
		return text, err // The text still serves to show the line of the mistake.
	}
	if charset == utf.UTF8 && utf8.ValidString(text) {
		return text, nil
	}
	return charset.NewDecoder().String(text)
}

// declaredEncoding returns the encoding that the comments at the top of text name, or else UTF-8.
func declaredEncoding(text string) (encoding.Encoding, error) {
	for line := range Lines(text) {
		line = strings.TrimLeft(line, " \t\f\v")
		if line != "" && line[0] != '#' {
			break
		}
		if match := encodingHeader().FindStringSubmatch(line); match != nil {
			return encodingNamed(match[1])
		}
	}
	return utf.UTF8, nil
}

// encodingNamed returns the encoding with a registered name or, as in Java, an everyday one such as "utf8" or "cp1252".
func encodingNamed(name string) (encoding.Encoding, error) {
	if charset, _ := ianaindex.IANA.Encoding(name); charset != nil {
		return charset, nil
	}
	if charset, err := htmlindex.Get(name); err == nil {
		return charset, nil
	}
	return nil, problem.New(ParseError, "the encoding %q is unknown", name).
		WithHint("save the file as UTF-8 and remove the comment")
}

// Lines yields the lines of text without their ends, which are LF, CR LF or a lone CR.
func Lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(unifyLineEnds(text)) {
			if !yield(strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

func unifyLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// isSpace is Cucumber-JVM's idea of white space: Unicode's, and the four ASCII separators.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) || ('\x1c' <= r && r <= '\x1f')
}
