// Package results reads the reports that a test runner writes, each format into the same model: a Run of Cases.
// A file that grows with the suite is read as a stream. The package also defines the reports of a sweep, which is a
// run of the standing checks.
package results

import (
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/driver/sandbox"
)

// Case is one run of a scenario or of a standing check. The zero value stands for one that did not run.
type Case struct {
	// ID is that of Cucumber's test case, and Stepless says that it has no step. Only the message stream gives them.
	ID       string
	Stepless bool
	// Path is the file's path as the runner gave it, absolute or not, with forward slashes.
	Path     string
	Line     int
	Status   Status
	Duration time.Duration
	// Failure is set for a case that did not pass, if it is a standing check or was read WithSteps.
	Failure *Failure
	// Transcript is set for a scenario that was read WithSteps. Each attachment's Stored is its text, if it is one.
	Transcript *Transcript
	// HadStandIn and HadRealAgent say which kinds of agent a standing check has used.
	HadStandIn, HadRealAgent bool
}

// Ran reports whether the case has a result.
func (c Case) Ran() bool {
	return c.Status != ""
}

// Run is what one report says of a run.
type Run struct {
	// Started is the earliest time in the report, or zero if it has none.
	Started time.Time
	Cases   []Case
	// Agents are those that its cases started. Only a sweep's results give them.
	Agents []sandbox.AgentUse
}

// Add joins another file of the same report to r.
func (r *Run) Add(part Run) {
	r.Cases = append(r.Cases, part.Cases...)
	r.Agents = append(r.Agents, part.Agents...)
	r.noteTime(part.Started)
}

// noteTime keeps in Started the earliest time that it is given. It ignores the zero time.
func (r *Run) noteTime(at time.Time) {
	if at.IsZero() {
		return
	}
	if r.Started.IsZero() || at.Before(r.Started) {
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

// FailTheRun reports whether a scenario has a status for which Cucumber fails a run: any but passed and skipped.
func (c Counts) FailTheRun() bool {
	return c.Total > c.Passed+c.Skipped
}

// Counts counts the run's cases.
func (r Run) Counts() Counts {
	byStatus := map[Status]int{}
	for _, c := range r.Cases {
		byStatus[c.Status]++
	}
	return Counts{
		Total:     len(r.Cases),
		Passed:    byStatus[Passed],
		Failed:    byStatus[Failed],
		Skipped:   byStatus[Skipped],
		Pending:   byStatus[Pending],
		Undefined: byStatus[Undefined],
		Ambiguous: byStatus[Ambiguous],
	}
}

// NoSteps says why a scenario which Cucumber has passed counts as undefined.
const NoSteps = "the scenario has no steps, so it has tested nothing; a step's keyword must be written as in \"When\""

// FailTheStepless makes each of the cases that passed without a step undefined. It returns the counts with that change.
func FailTheStepless(cases []Case, counts Counts) Counts {
	for i, c := range cases {
		if c.Stepless && c.Status == Passed {
			cases[i].Status = Undefined
			cases[i].Failure = &Failure{Step: "no step", Message: NoSteps, Commands: []Command{}}
			counts.Passed--
			counts.Undefined++
		}
	}
	return counts
}

// Clip returns a short text as it is, and of a long one only the start and the end.
func Clip(text string) string {
	const keptAtEachEnd = 8 << 10 // bytes
	if len(text) <= 2*keptAtEachEnd {
		return text
	}
	start, end := text[:keptAtEachEnd], text[len(text)-keptAtEachEnd:]
	return strings.ToValidUTF8(start+"\n[…]\n"+end, "") // A cut may have split a character.
}
