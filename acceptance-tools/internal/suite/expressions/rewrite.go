package expressions

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// special are the characters that a Cucumber expression can, and as text must, escape.
const special = `\/{}()`

// rewriter turns a Cucumber expression into a Java regular expression. Only the first error counts.
type rewriter struct {
	rest          []rune
	types         Types
	used, unknown []string
	err           error
}

// isSpace is Java's Character.isWhitespace, which leaves out the no-break spaces.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) && !strings.ContainsRune("\u0085\u00a0\u2007\u202f", r) || '\x1c' <= r && r <= '\x1f'
}

func (r *rewriter) fail(reason string) {
	if r.err == nil {
		r.err = errors.New(reason)
	}
	r.rest = nil
}

func (r *rewriter) accept(c rune) bool {
	if len(r.rest) == 0 || r.rest[0] != c {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

func (r *rewriter) expression() string {
	var regular strings.Builder
	for len(r.rest) > 0 {
		switch {
		case r.accept('{'):
			regular.WriteString(r.parameter())
		case isSpace(r.rest[0]):
			regular.WriteString(quoted(r.character()))
		default:
			regular.WriteString(r.word())
		}
	}
	return regular.String()
}

// character reads one character of text, which may be escaped.
func (r *rewriter) character() rune {
	escaped := r.accept('\\')
	if len(r.rest) == 0 || escaped && !isSpace(r.rest[0]) && !strings.ContainsRune(special, r.rest[0]) {
		r.fail(`a backslash can only escape white space and the characters \ / { } ( )`)
		return 0
	}
	c := r.rest[0]
	r.rest = r.rest[1:]
	return c
}

func quoted(c rune) string {
	if strings.ContainsRune(`\^$.|?*+()[]{}`, c) {
		return `\` + string(c)
	}
	return string(c)
}

// word reads up to the next space or parameter, which is as far as alternatives reach.
func (r *rewriter) word() string {
	var regular strings.Builder
	alternatives, withText, hasText := 1, 0, false
	for len(r.rest) > 0 && r.rest[0] != '{' && !isSpace(r.rest[0]) {
		switch {
		case r.accept('/'):
			alternatives, hasText = alternatives+1, false
			regular.WriteString("|")
		case r.accept('('):
			regular.WriteString(r.optional())
		default:
			if !hasText {
				withText, hasText = withText+1, true
			}
			regular.WriteString(quoted(r.character()))
		}
	}
	if alternatives == 1 {
		return regular.String()
	}
	if withText < alternatives {
		r.fail(`a "/" has no plain text on one side; write a literal slash as \/`)
	}
	return "(?:" + regular.String() + ")"
}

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
	regular, declared := r.types[name.String()]
	if !declared {
		regular, r.unknown = ".*", append(r.unknown, name.String())
	}
	return "(" + regular + ")"
}
