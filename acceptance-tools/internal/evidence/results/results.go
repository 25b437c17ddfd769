// Package results reads what test runners write, each format into the same model, and as a stream wherever a file
// grows with the suite.
package results

import (
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Status is how a step or a scenario ended.
type Status string

// The statuses, from best to worst.
const (
	Passed    Status = "passed"
	Skipped   Status = "skipped"
	Pending   Status = "pending"
	Undefined Status = "undefined"
	Ambiguous Status = "ambiguous"
	Failed    Status = "failed"
)

var ranking = []Status{Passed, Skipped, Pending, Undefined, Ambiguous, Failed}

// statusOf takes a word that it does not know for a failure.
func statusOf(word string) Status {
	for _, status := range ranking {
		if strings.EqualFold(word, string(status)) {
			return status
		}
	}
	return Failed
}

func (s Status) worseThan(other Status) bool {
	return slices.Index(ranking, s) > slices.Index(ranking, other)
}

// Case is one run of a scenario or of a standing check.
type Case struct {
	// Path is the file's path as the runner gave it, absolute or not, with forward slashes.
	Path     string
	Line     int
	Status   Status
	Duration time.Duration
	// Failure is there for a case that did not pass, if the reader was asked for details.
	Failure *Failure
}

// Failure is why a case did not pass.
type Failure struct {
	Step    string `json:"step"`
	Message string `json:"message"`
	// Commands are the last few that the case ran.
	Commands []Command `json:"commands"`
}

// Command is a command line and what it printed.
type Command struct {
	Line   string `json:"line"`
	Output string `json:"output"`
}

// Run is what one report says of a run.
type Run struct {
	// Started is the earliest time in the report, or zero if it has none.
	Started time.Time
	Cases   []Case
}

// Add joins another part of the same report.
func (r *Run) Add(part Run) {
	r.Cases = append(r.Cases, part.Cases...)
	r.sawTime(part.Started)
}

func (r *Run) sawTime(at time.Time) {
	if !at.IsZero() && (r.Started.IsZero() || at.Before(r.Started)) {
		r.Started = at
	}
}

// Counts has the number of scenarios by status.
type Counts struct {
	Total     int `json:"total"`
	Passed    int `json:"passed"`
	Failed    int `json:"failed"`
	Skipped   int `json:"skipped"`
	Pending   int `json:"pending"`
	Undefined int `json:"undefined"`
	Ambiguous int `json:"ambiguous"`
}

// Counts counts the run's cases.
func (r Run) Counts() Counts {
	by := map[Status]int{}
	for _, c := range r.Cases {
		by[c.Status]++
	}
	return Counts{len(r.Cases), by[Passed], by[Failed], by[Skipped], by[Pending], by[Undefined], by[Ambiguous]}
}

// lenient accepts what Java can write: a string may hold half a surrogate pair.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// Clip keeps the start and the end of a long text.
func Clip(text string) string {
	const half = 8 << 10
	if len(text) <= 2*half {
		return text
	}
	return strings.ToValidUTF8(text[:half]+"\n[…]\n"+text[len(text)-half:], "")
}
