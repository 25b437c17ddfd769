package results

import (
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// Sweep is results.json: how the standing checks ended.
type Sweep struct {
	SchemaVersion int       `json:"schema_version"`
	StartedAt     time.Time `json:"started_at"`
	// Checks has those that ran to their end.
	Checks []Check `json:"checks"`
}

// Check is the result of one record.
type Check struct {
	ID   string `json:"scenarioId"`
	Name string `json:"name"`
	// File is the record's.
	File string `json:"file"`
	// Commit is the one that was cloned.
	Commit     string `json:"commit,omitempty"`
	DurationMS int64  `json:"duration_ms"`
	// Failures is empty when the record passed.
	Failures []CheckFailure `json:"failures"`
}

// CheckFailure is one way in which a record failed.
type CheckFailure struct {
	// Check is a criterion's or a negative case's id, or the stage: record, clone, prepare, command, agent or judge.
	Check string `json:"check"`
	// Criterion is the wording of the criterion that failed.
	Criterion string `json:"criterion,omitempty"`
	Message   string `json:"message"`
	Command   string `json:"command,omitempty"`
	Output    string `json:"output,omitempty"`
}

func (c Check) failure() *Failure {
	if len(c.Failures) == 0 {
		return nil
	}
	failure := &Failure{Step: strings.TrimSpace(c.Failures[0].Check + " " + c.Failures[0].Criterion), Commands: []Command{}}
	var messages []string
	for _, f := range c.Failures {
		messages = append(messages, f.Check+": "+f.Message)
		if f.Command != "" {
			failure.Commands = append(failure.Commands, Command{f.Command, f.Output})
		}
	}
	failure.Message = strings.Join(messages, "\n")
	return failure
}

// ReadSweep reads results.json. A record stands on line 1 of its file.
func ReadSweep(r io.Reader) (Run, error) {
	var sweep Sweep
	err := json.UnmarshalRead(r, &sweep)
	run := Run{Started: sweep.StartedAt}
	for _, check := range sweep.Checks {
		c := Case{check.File, 1, Passed, time.Duration(check.DurationMS) * time.Millisecond, check.failure()}
		if c.Failure != nil {
			c.Status = Failed
		}
		run.Cases = append(run.Cases, c)
	}
	return run, err
}
