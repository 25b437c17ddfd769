package expressions

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// special are the characters that a Cucumber expression can, and as text must, escape.
const special = `\/{}()`

// rewriter turns a Cucumber expression into a Java regular expression. Only the first error counts. Each rule of the
// grammar is a method, which returns the regular expression for what it has read:
//
//	expression = { parameter | space | word }
//	parameter  = "{" name "}"
//	word       = { character | optional | "/" }
//	optional   = "(" character { character } ")"
type rewriter struct {
	// rest is what has not been read yet.
	rest  []rune
	types Types
	// used names the type of each parameter so far, and unknown those that types lacks.
	used, unknown []string
	err           error
}

// isSpace is Java's Character.isWhitespace: Unicode's without the no-break spaces and NEL, and with the four ASCII
// separators.
func isSpace(r rune) bool {
	switch r {
	case '\u0085', '\u00a0', '\u2007', '\u202f':
		return false
	case '\x1c', '\x1d', '\x1e', '\x1f':
		return true
	}
	return unicode.IsSpace(r)
}

func isEscapable(r rune) bool {
	return isSpace(r) || strings.ContainsRune(special, r)
}

// fail keeps the first reason, and drops the rest of the expression so that every loop ends.
func (r *rewriter) fail(reason string) {
	if r.err == nil {
		r.err = errors.New(reason)
	}
	r.rest = nil
}

// accept reads the next character if it is c, and reports whether it was.
func (r *rewriter) accept(c rune) bool {
	if len(r.rest) == 0 || r.rest[0] != c {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

func (r *rewriter) expression() string {
	var regex strings.Builder
	for len(r.rest) > 0 {
		switch {
		case r.accept('{'):
			regex.WriteString(r.parameter())
		case isSpace(r.rest[0]):
			regex.WriteString(quoted(r.character()))
		default:
			regex.WriteString(r.word())
		}
	}
	return regex.String()
}

// character reads one character of text, which may be escaped.
func (r *rewriter) character() rune {
	escaped := r.accept('\\')
	if len(r.rest) == 0 || (escaped && !isEscapable(r.rest[0])) {
		r.fail(`a backslash can only escape white space and the characters \ / { } ( )`)
		return 0
	}
	c := r.rest[0]
	r.rest = r.rest[1:]
	return c
}

// quoted returns the regular expression that matches just c.
func quoted(c rune) string {
	if strings.ContainsRune(`\^$.|?*+()[]{}`, c) {
		return `\` + string(c)
	}
	return string(c)
}

// word reads up to the next space or parameter, which is as far as alternatives reach.
func (r *rewriter) word() string {
	var regex strings.Builder
	hasSlash := false
	// Each alternative needs some text that is not optional.
	currentHasText, earlierHaveText := false, true
	for len(r.rest) > 0 && r.rest[0] != '{' && !isSpace(r.rest[0]) {
		switch {
		case r.accept('/'):
			hasSlash = true
			earlierHaveText = earlierHaveText && currentHasText
			currentHasText = false
			regex.WriteString("|")
		case r.accept('('):
			regex.WriteString(r.optional())
		default:
			currentHasText = true
			regex.WriteString(quoted(r.character()))
		}
	}
	if !hasSlash {
		return regex.String()
	}
	if !earlierHaveText || !currentHasText {
		r.fail(`a "/" has no plain text on one side; write a literal slash as \/`)
	}
	return "(?:" + regex.String() + ")"
}

// optional reads what follows a "(".
func (r *rewriter) optional() string {
	var text strings.Builder
	for !r.accept(')') {
		switch {
		case len(r.rest) == 0:
			r.fail(`a "(" is never closed; write a literal one as \(`)
			return ""
		case strings.ContainsRune("({/", r.rest[0]):
			r.fail(fmt.Sprintf(`optional text may not hold %q; write a literal parenthesis as \(`, string(r.rest[0])))
		default:
			text.WriteString(quoted(r.character()))
		}
	}
	if text.Len() == 0 {
		r.fail(`optional text may not be empty; write a literal parenthesis as \(`)
	}
	return "(?:" + text.String() + ")?"
}

// parameter reads what follows a "{".
func (r *rewriter) parameter() string {
	var name strings.Builder
	for !r.accept('}') {
		if len(r.rest) == 0 || strings.ContainsRune("(){/", r.rest[0]) {
			r.fail(`a "{" is not followed by the name of a parameter type and "}"; write a literal one as \{`)
			return ""
		}
		name.WriteRune(r.character())
	}
	r.used = append(r.used, name.String())
	regex, declared := r.types[name.String()]
	if !declared {
		regex = ".*"
		r.unknown = append(r.unknown, name.String())
	}
	return "(" + regex + ")"
}
