// Package problem owns the one shape in which the tool says that something is wrong.
package problem

import (
	"errors"
	"fmt"

	"acceptance/acceptance-tools/internal/base/printable"
)

// Problem is something wrong, with a stable code. It is also an error.
type Problem struct {
	// Code is stable, so that scripts can match on it.
	Code string `json:"code"`
	// Place is the file, "file:line" or field that the problem is about.
	Place string `json:"place,omitempty"`
	// Line is the line that Place ends in, for a problem that was placed by AtLine. Documents hold only Place.
	Line int `json:"-"`
	// Message names the cause.
	Message string `json:"message"`
	// Hint says what to do about it.
	Hint string `json:"hint,omitempty"`
}

// Codes that any command can give.
const (
	// Usage is a mistake on the command line.
	Usage = "USAGE"
	// CommandFailed is an error that has no code of its own, such as one from the file system.
	CommandFailed = "COMMAND_FAILED"
)

// New returns a problem whose message is formatted as by fmt.Sprintf.
func New(code, format string, args ...any) Problem {
	return Problem{Code: code, Message: fmt.Sprintf(format, args...)}
}

// From returns the problem in err's chain, or else a CommandFailed problem with err's text.
func From(err error) Problem {
	if p, ok := errors.AsType[Problem](err); ok {
		return p
	}
	return Problem{Code: CommandFailed, Message: err.Error()}
}

// At returns p with its place set.
func (p Problem) At(place string) Problem {
	p.Place = place
	p.Line = 0
	return p
}

// AtLine returns p with a line of a file as its place.
func (p Problem) AtLine(file string, line int) Problem {
	p.Place = fmt.Sprintf("%s:%d", file, line)
	p.Line = line
	return p
}

// WithHint returns p with its hint set, formatted as by fmt.Sprintf.
func (p Problem) WithHint(format string, args ...any) Problem {
	p.Hint = fmt.Sprintf(format, args...)
	return p
}

// Error returns "place: CODE: message", without the hint.
func (p Problem) Error() string {
	if p.Place == "" {
		return p.Code + ": " + p.Message
	}
	return p.Place + ": " + p.Code + ": " + p.Message
}

// Explain returns Error's line, followed by the hint on a line of its own when there is one. It is for people,
// and has no character that a terminal would obey.
func (p Problem) Explain() string {
	if p.Hint == "" {
		return printable.Lines(p.Error())
	}
	return printable.Lines(p.Error() + "\n  hint: " + p.Hint)
}
