package java

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// maxNesting bounds brackets, and with them the recursion of everything that reads tokens.
const maxNesting = 500

// shift is a Unicode escape: where its character stands, and how many columns all escapes so far have saved.
type shift struct {
	offset, total int
}

// setText does what a compiler does first: it replaces Unicode escapes, wherever they stand. Lines stay as written.
func (f *File) setText(written string) {
	written = strings.ReplaceAll(strings.ReplaceAll(written, "\r\n", "\n"), "\r", "\n")
	var text strings.Builder
	text.Grow(len(written))
	f.lines = []int{0}
	for saved := 0; ; {
		i := strings.IndexAny(written, "\\\n")
		if i < 0 {
			f.text = text.String() + written
			return
		}
		text.WriteString(written[:i])
		written = written[i:]
		r, size := unicodeEscape(written)
		if size > 0 {
			saved += size - 1
			f.shifts = append(f.shifts, shift{text.Len(), saved})
			text.WriteRune(r)
		} else {
			if size = 1; strings.HasPrefix(written, `\\`) {
				size = 2
			}
			if text.WriteString(written[:size]); written[0] == '\n' {
				f.lines = append(f.lines, text.Len())
			}
		}
		written = written[size:]
	}
}

// unicodeEscape returns the character of the escape, or the pair of them, that text starts with; else its size is 0.
func unicodeEscape(text string) (rune, int) {
	first, size := codeUnit(text)
	if utf16.IsSurrogate(first) {
		second, more := codeUnit(text[size:])
		if r := utf16.DecodeRune(first, second); r != utf8.RuneError {
			return r, size + more
		}
	}
	return first, size
}

func codeUnit(text string) (rune, int) {
	if !strings.HasPrefix(text, `\u`) {
		return 0, 0
	}
	digits := strings.TrimLeft(text[1:], "u")
	code, err := strconv.ParseUint(digits[:min(4, len(digits))], 16, 16)
	if err != nil || len(digits) < 4 {
		return 0, 0
	}
	return rune(code), len(text) - len(digits) + 4
}

type lexer struct {
	file   *File
	tokens Tokens
	// open holds the indexes of the brackets that are not closed yet.
	open []int
}

func (f *File) lex() (Tokens, *SyntaxError) {
	l := lexer{file: f}
	for offset := 0; offset < len(f.text); {
		rest := f.text[offset:]
		token := Token{offset: int32(offset)}
		size, skipped := blank(rest)
		if !skipped {
			token.kind, size = scan(rest)
		}
		if size <= 0 {
			return nil, f.syntaxError(token, "a comment or a literal that starts here is never closed")
		}
		if offset += size; !skipped {
			token.Text = rest[:size]
			if err := l.add(token); err != nil {
				return nil, err
			}
		}
	}
	if n := len(l.open); n > 0 {
		last := l.tokens[l.open[n-1]]
		return nil, f.syntaxError(last, fmt.Sprintf("this %q is never closed", last.Text))
	}
	return l.tokens, nil
}

func (f *File) syntaxError(at Token, reason string) *SyntaxError {
	return &SyntaxError{f.Position(at), reason}
}

func (l *lexer) add(token Token) *SyntaxError {
	switch token.Text {
	case "(", "[", "{":
		if l.open = append(l.open, len(l.tokens)); len(l.open) > maxNesting {
			return l.file.syntaxError(token, fmt.Sprintf("brackets are nested deeper than %d", maxNesting))
		}
	case ")", "]", "}":
		n := len(l.open) - 1
		if n < 0 || !slices.Contains([]string{"()", "[]", "{}"}, l.tokens[l.open[n]].Text+token.Text) {
			return l.file.syntaxError(token, fmt.Sprintf("this %q has no partner", token.Text))
		}
		l.tokens[l.open[n]].span = int32(len(l.tokens) - l.open[n])
		l.open = l.open[:n]
	case "\x00":
		return l.file.syntaxError(token, "the file holds NUL characters, as UTF-16 and binary files do")
	}
	l.tokens = append(l.tokens, token)
	return nil
}

// blank returns the size of the white space or comment that text starts with, which is 0 for an endless comment.
func blank(text string) (size int, ok bool) {
	switch {
	case strings.HasPrefix(text, "//"):
		if end := strings.IndexAny(text, "\n\r"); end >= 0 {
			return end, true
		}
		return len(text), true
	case strings.HasPrefix(text, "/*"):
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + 4, true
		}
		return 0, true
	}
	size = len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\x1a' }))
	return size, size > 0
}

// scan returns the kind and size of the token that text starts with, which is 0 for an endless literal.
func scan(text string) (kind, int) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case strings.HasPrefix(text, `"""`):
		return textBlock, literalSize(text, `"""`)
	case r == '"':
		return stringLiteral, literalSize(text, `"`)
	case r == '\'':
		return charLiteral, literalSize(text, "'")
	case '0' <= r && r <= '9':
		return number, len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return r == '.' || inWord(r) }))
	case inWord(r):
		return word, len(text) - len(strings.TrimLeftFunc(text, inWord))
	case strings.HasPrefix(text, "->"), strings.HasPrefix(text, "::"):
		return symbol, 2
	}
	return symbol, size
}

// inWord takes bytes that are not UTF-8 for letters, which in another encoding they are.
func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || r == '_' || r == '$'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Sc, unicode.Pc, unicode.Cf)
}

func literalSize(text, quote string) int {
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '\n' && len(quote) == 1:
			return 0
		case strings.HasPrefix(text[i:], quote):
			return i + len(quote)
		}
	}
	return 0
}
