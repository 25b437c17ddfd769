package javaregex

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// escape translates what follows a backslash outside a class.
func (t *translator) escape() piece {
	letter := t.raw()
	if class, ok := t.classEscape(letter); ok {
		return t.oneOf(class)
	}
	switch letter {
	case 'A', 'G':
		return piece{text: `\A`}
	case 'z':
		return piece{text: `\z`}
	case 'Z':
		return piece{text: t.lineEnd(false)}
	case 'b', 'B':
		return piece{text: t.boundary(letter == 'b')}
	case 'R':
		return piece{text: t.lineBreak()}
	case 'X':
		t.unsupported(`\X`)
		return piece{}
	case 'k':
		return t.reference(t.namedGroup())
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return t.reference(t.numberedGroup(int(letter - '0')))
	}
	r := t.characterEscape(letter)
	return t.oneOf(between(r, r).folded(t.flags))
}

// lineBreak gives back half of a CR LF only when it is not repeated, as in Java.
func (t *translator) lineBreak() string {
	vertical, _ := shorthand('v', t.flags)
	if strings.ContainsRune("*+?{", t.peek()) {
		return atomicGroup(`\r\n|` + vertical.String())
	}
	return `(?:\r\n|` + vertical.String() + ")"
}

func (t *translator) boundary(wanted bool) string {
	if strings.HasPrefix(string(t.rest[:min(3, len(t.rest))]), "{g}") {
		t.unsupported(`\b{g}`)
	}
	class, _ := shorthand('w', t.flags)
	word := class.String()
	t.spend(4 * len(word))
	if wanted {
		return fmt.Sprintf("(?:(?<=%[1]s)(?!%[1]s)|(?<!%[1]s)(?=%[1]s))", word)
	}
	return fmt.Sprintf("(?:(?<=%[1]s)(?=%[1]s)|(?<!%[1]s)(?!%[1]s))", word)
}

func (t *translator) namedGroup() int {
	if !t.accept('<') {
		t.fail(`\k is not followed by "<"`)
	}
	name := t.until('>')
	if t.names[name] == 0 {
		t.fail(fmt.Sprintf("no earlier group is named %q", name))
	}
	return t.names[name]
}

// numberedGroup takes more digits only while they name a group that has been opened.
func (t *translator) numberedGroup(number int) int {
	for r := t.peek(); '0' <= r && r <= '9' && number*10+int(r-'0') <= t.groups; r = t.peek() {
		number = number*10 + int(t.next()-'0')
	}
	return number
}

func (t *translator) reference(group int) piece {
	t.referenced = max(t.referenced, group)
	if t.flags&ignoreCase != 0 {
		return piece{text: fmt.Sprintf(`(?i:\k<%d>)`, group)}
	}
	return piece{text: fmt.Sprintf(`\k<%d>`, group)}
}

func (t *translator) classEscape(letter rune) (set, bool) {
	if letter != 'p' && letter != 'P' {
		return shorthand(letter, t.flags)
	}
	name := string(t.next())
	if name == "{" {
		name = t.until('}')
	}
	class, ok := property(name, t.flags)
	if !ok {
		t.unsupported(`\p{` + name + "}")
	}
	if letter == 'P' {
		class = class.not()
	}
	return class, true
}

// characterEscape returns the character of an escape that stands for one.
func (t *translator) characterEscape(letter rune) rune {
	if i := strings.IndexRune("tnrfae", letter); i >= 0 {
		return rune("\t\n\r\f\a\x1b"[i])
	}
	switch letter {
	case '0':
		return t.octal()
	case 'x':
		if t.accept('{') {
			return t.hexadecimal(t.until('}'))
		}
		return t.hexadecimal(string([]rune{t.next(), t.next()}))
	case 'u':
		return t.utf16()
	case 'c':
		if t.peek() != end {
			return t.next() ^ 64
		}
	case 'N':
		t.unsupported(`\N`)
	}
	if letter == end || isASCIILetter(letter) || '1' <= letter && letter <= '9' {
		t.fail("a backslash starts no escape that Java knows")
		return 0
	}
	return letter
}

func (t *translator) octal() (r rune) {
	digits := 0
	for ; digits < 3 && r < 0o40 && '0' <= t.peek() && t.peek() <= '7'; digits++ {
		r = r*8 + t.next() - '0'
	}
	if digits == 0 {
		t.fail(`\0 is not followed by an octal number`)
	}
	return r
}

func (t *translator) hexadecimal(digits string) rune {
	code, err := strconv.ParseUint(digits, 16, 31)
	if err != nil || code > unicode.MaxRune {
		t.fail("an escape holds no hexadecimal code of a character")
		return 0
	}
	return rune(code)
}

func (t *translator) utf16() rune {
	unit := func() rune { return t.hexadecimal(string([]rune{t.next(), t.next(), t.next(), t.next()})) }
	first := unit()
	if after := t.rest; utf16.IsSurrogate(first) && len(after) > 1 && string(after[:2]) == `\u` {
		t.rest = after[2:]
		if r := utf16.DecodeRune(first, unit()); r != unicode.ReplacementChar {
			return r
		}
		t.rest = after
	}
	return first
}
