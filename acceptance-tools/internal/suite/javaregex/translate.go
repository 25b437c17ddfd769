package javaregex

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type flags uint8

// The flags, in the order of flagLetters.
const (
	ignoreCase flags = 1 << iota
	unixLines
	multiline
	dotAll
	unicodeCase
	comments
	unicodeClass
)

const flagLetters = "idmsuxU"

// Bounds on a pattern's nesting, and on the size of its translation, in which every class is spelled out.
const (
	maxDepth = 200
	maxSize  = 4 << 20
)

// end is what the translator reads past the pattern, and after an error.
const end rune = -1

// translator reads a Java pattern and writes it again for the Go engines. Only the first error counts.
type translator struct {
	rest  []rune
	flags flags
	// exact asks for anchors that hold in a text with line ends.
	exact bool
	err   error

	depth, groups, size int
	names               map[string]int
	// referenced is the highest group number in a back-reference.
	referenced int
}

// piece is a translated part of a pattern.
type piece struct {
	text string
	// literal is the one character that the piece matches, if it is that simple.
	literal string
}

func translate(source string, initial flags, exact bool) (translated string, literals []string, err error) {
	t := translator{rest: unquote([]rune(source)), flags: initial, exact: exact, names: map[string]int{}}
	translated, literals = t.alternatives()
	if t.peek() != end {
		t.fail(`a ")" closes no group`)
	}
	translated = `\A(?:` + translated + `)\z`
	// Java lets a back-reference name a group that does not exist, and never matches it.
	if missing := t.referenced - t.groups; missing > 0 {
		translated += "(?:(?!)" + strings.Repeat("()", missing) + ")?"
	}
	return translated, literals, t.err
}

// unquote replaces each \Q…\E by escapes.
func unquote(source []rune) []rune {
	var plain []rune
	quoting := false
	for i := 0; i < len(source); i++ {
		pair := string(source[i:min(i+2, len(source))])
		switch {
		case pair == `\Q` && !quoting, pair == `\E` && quoting:
			quoting = !quoting
			i++
		case quoting:
			plain = append(plain, []rune(fmt.Sprintf(`\x{%x}`, source[i]))...)
		case source[i] == '\\':
			plain = append(plain, []rune(pair)...)
			i++
		default:
			plain = append(plain, source[i])
		}
	}
	return plain
}

func (t *translator) stop(err error) {
	if t.err == nil {
		t.err = err
	}
	t.rest = nil
}

func (t *translator) fail(reason string) {
	t.stop(errors.New(reason))
}

func (t *translator) unsupported(what string) {
	t.stop(fmt.Errorf("%s %w", what, ErrUnsupported))
}

// peek returns the next character that counts, which under the flag x is no space and no comment.
func (t *translator) peek() rune {
	for inComment := false; len(t.rest) > 0; t.rest = t.rest[1:] {
		r := t.rest[0]
		if t.flags&comments == 0 {
			return r
		}
		inComment = r == '#' || inComment && !isLineEnd(r)
		if !inComment && !strings.ContainsRune(" \t\n\v\f\r", r) {
			return r
		}
	}
	return end
}

func (t *translator) next() rune {
	t.peek()
	return t.raw()
}

func (t *translator) raw() rune {
	if len(t.rest) == 0 {
		return end
	}
	r := t.rest[0]
	t.rest = t.rest[1:]
	return r
}

func (t *translator) accept(r rune) bool {
	return t.peek() == r && t.raw() == r
}

// until returns the text before the next closer, and moves past both.
func (t *translator) until(closer rune) string {
	i := slices.Index(t.rest, closer)
	if i < 0 {
		t.fail(fmt.Sprintf("a %q is missing", string(closer)))
		return ""
	}
	text := string(t.rest[:i])
	t.rest = t.rest[i+1:]
	return text
}

// deeper enters a group or a class; the caller defers what it returns.
func (t *translator) deeper() func() {
	if t.depth++; t.depth > maxDepth {
		t.unsupported(fmt.Sprintf("nesting deeper than %d", maxDepth))
	}
	return func() { t.depth-- }
}

func (t *translator) alternatives() (string, []string) {
	text, literals := t.sequence()
	all := []string{text}
	for t.accept('|') {
		text, _ = t.sequence()
		all, literals = append(all, text), nil
	}
	return strings.Join(all, "|"), literals
}

func (t *translator) sequence() (text string, literals []string) {
	var all, run strings.Builder
	endRun := func() {
		if run.Len() > 0 {
			literals = append(literals, run.String())
			run.Reset()
		}
	}
	for r := t.peek(); r != end && r != '|' && r != ')'; r = t.peek() {
		next := t.atom()
		if next.text != "" {
			next = t.repeated(next)
		}
		all.WriteString(next.text)
		if run.WriteString(next.literal); next.literal == "" {
			endRun()
		}
	}
	endRun()
	return all.String(), literals
}

func (t *translator) atom() piece {
	if t.peek() == '{' {
		return piece{text: "(?:)"} // Java lets a count repeat nothing.
	}
	switch r := t.next(); r {
	case '(':
		return piece{text: t.group()}
	case '[':
		return t.oneOf(t.class())
	case '\\':
		return t.escape()
	case '.':
		if t.flags&dotAll != 0 {
			return t.oneOf(set{}.not())
		}
		return t.oneOf(t.lineEnds().not())
	case '^':
		return piece{text: t.lineStart()}
	case '$':
		return piece{text: t.lineEnd(t.flags&multiline != 0)}
	case '*', '+', '?':
		t.fail(fmt.Sprintf("a %q has nothing to repeat", string(r)))
		return piece{}
	default:
		return t.oneOf(between(r, r).folded(t.flags))
	}
}

func (t *translator) oneOf(s set) piece {
	p := piece{text: s.String()}
	if len(s) == 1 && s[0].first == s[0].last {
		p.literal = string(s[0].first)
	}
	t.spend(len(p.text))
	return p
}

func (t *translator) spend(size int) {
	if t.size += size; t.size > maxSize {
		t.unsupported("a pattern of this size")
	}
}

func (t *translator) repeated(p piece) piece {
	var count string
	switch t.peek() {
	case '*', '+', '?':
		count = string(t.next())
	case '{':
		count = t.count()
	default:
		return p
	}
	text := "(?:" + p.text + ")" + count
	if t.accept('+') {
		text = atomicGroup(text)
	} else if t.accept('?') {
		text += "?"
	}
	return piece{text: text}
}

func (t *translator) count() string {
	t.next()
	number := func(digits string) uint64 {
		n, err := strconv.ParseUint(digits, 10, 31)
		if err != nil {
			t.fail(`a "{" starts no count of repeats; a regular expression knows no parameter types`)
		}
		return n
	}
	from, to, ranged := strings.Cut(t.until('}'), ",")
	least := number(from)
	switch {
	case !ranged:
		return fmt.Sprintf("{%d}", least)
	case to == "":
		return fmt.Sprintf("{%d,}", least)
	case number(to) < least:
		t.fail("a count of repeats ends below its start")
	}
	return fmt.Sprintf("{%d,%d}", least, number(to))
}

func (t *translator) lineEnds() set {
	if t.flags&unixLines != 0 {
		return spans("\n\n")
	}
	return spans("\n\n\r\r\u0085\u0085\u2028\u2029")
}

// notInCRLF keeps an anchor from standing between the two characters of one line end.
func (t *translator) notInCRLF() string {
	if t.flags&unixLines != 0 {
		return ""
	}
	return `(?!(?<=\r)\n)`
}

func (t *translator) lineStart() string {
	switch {
	case t.flags&multiline == 0:
		return `\A`
	case t.exact:
		return `(?:\A|(?<=` + t.lineEnds().String() + `))(?!\z)` + t.notInCRLF()
	}
	return `\A(?!\z)`
}

func (t *translator) lineEnd(ofAnyLine bool) string {
	switch {
	case !t.exact:
		return `\z`
	case ofAnyLine:
		return `(?=\z|` + t.lineEnds().String() + `)` + t.notInCRLF()
	case t.flags&unixLines != 0:
		return `(?=\n?\z)`
	}
	return `(?=(?:\r\n|` + t.lineEnds().String() + `)?\z)` + t.notInCRLF()
}
