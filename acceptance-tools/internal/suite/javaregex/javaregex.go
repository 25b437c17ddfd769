// Package javaregex matches texts against java.util.regex patterns, as Matcher.matches does. It rewrites a pattern
// so that it leans on no engine's idea of classes, case or anchors, and hands it to Go's linear-time engine or, when
// it needs more, to a backtracking one.
package javaregex

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dlclark/regexp2/v2"
)

var (
	// ErrUnsupported marks a pattern that Java may well accept, but whose meaning is not known here.
	ErrUnsupported = errors.New("is not supported by this check")
	// ErrRunaway marks a match that was given up.
	ErrRunaway = errors.New("the match does not end in time")
)

// One match may take matchLimit, and the slow matches of one pattern may take totalLimit together.
const (
	matchLimit = 2 * time.Second
	slowMatch  = 50 * time.Millisecond
	totalLimit = 5 * time.Second
)

const lineEnds = "\n\r\u0085\u2028\u2029"

// Pattern is a compiled pattern. It is safe for concurrent use.
type Pattern struct {
	literals []string
	// oneLine serves texts without a line end, in which the anchors are simple; manyLines serves the rest.
	oneLine, manyLines func() engine
	slow               atomic.Int64
}

type engine func(text string) (bool, error)

// Compile reads a pattern. With unicodeClasses, it has the flag UNICODE_CHARACTER_CLASS.
func Compile(source string, unicodeClasses bool) (*Pattern, error) {
	var initial flags
	if unicodeClasses {
		initial = unicodeClass | unicodeCase
	}
	translated, literals, err := translate(source, initial, false)
	if err != nil {
		return nil, err
	}
	p := &Pattern{literals: literals}
	p.oneLine = sync.OnceValue(func() engine { return p.engineFor(translated) })
	p.manyLines = sync.OnceValue(func() engine {
		exact, _, _ := translate(source, initial, true) // It has been read once without an error.
		return p.engineFor(exact)
	})
	return p, nil
}

// Literals returns pieces of text that every matching text holds, in this order.
func (p *Pattern) Literals() []string {
	return p.literals
}

// Matches reports whether the pattern matches the whole of text. Its only error is ErrRunaway.
func (p *Pattern) Matches(text string) (bool, error) {
	if strings.ContainsFunc(text, isLineEnd) {
		return p.manyLines()(text)
	}
	return p.oneLine()(text)
}

func isLineEnd(r rune) bool {
	return (r <= '\r' || r >= '\u0085') && strings.ContainsRune(lineEnds, r)
}

func (p *Pattern) engineFor(translated string) engine {
	if linear, err := regexp.Compile(translated); err == nil {
		return func(text string) (bool, error) { return linear.MatchString(text), nil }
	}
	backtracking, err := regexp2.Compile(translated)
	if err != nil {
		return func(string) (bool, error) { return false, fmt.Errorf("%w: %w", ErrRunaway, err) }
	}
	backtracking.MatchTimeout = matchLimit
	return func(text string) (bool, error) {
		start := time.Now()
		matches, err := backtracking.MatchString(text)
		if err != nil || p.overspent(time.Since(start)) {
			return false, ErrRunaway
		}
		return matches, nil
	}
}

// overspent books the time of a match, and reports whether it was a slow one too many.
func (p *Pattern) overspent(took time.Duration) bool {
	return took > slowMatch && p.slow.Add(int64(took)) > int64(totalLimit)
}
