package process

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Outcome is how a command ended.
type Outcome string

// The outcomes.
const (
	Exited      Outcome = "exited"
	Signalled   Outcome = "signalled"
	Timeout     Outcome = "timeout"
	Cancelled   Outcome = "cancelled"
	StartFailed Outcome = "start_failed"
)

// The codes by which shells and GNU timeout stand in for a command that has none of its own.
const (
	codeTimeout     = 124
	codeCannotStart = 126
	codeNotFound    = 127
	codeSignal      = 128
)

const (
	maxLeaks       = 1000
	maxLeakCommand = 300
)

// Result is all that is known of a command that has ended.
type Result struct {
	SchemaVersion int `json:"schema_version"`
	// Argv is the command, masked.
	Argv    []string `json:"argv"`
	Outcome Outcome  `json:"outcome" jsonschema:"enum=exited,enum=signalled,enum=timeout,enum=cancelled,enum=start_failed"`
	// ExitCode is the command's own when it exited. Otherwise it is never 0: 124 for a timeout, 126 or 127 when it
	// could not start, and 128 plus the signal's number.
	ExitCode int `json:"exit_code"`
	// Stdout is masked UTF-8 with LF line ends.
	Stdout string `json:"stdout"`
	// Stderr is masked UTF-8 with LF line ends.
	Stderr string `json:"stderr"`
	// Truncated says that part of a stream is missing.
	Truncated bool `json:"truncated"`
	// ParsedJSON is there when the whole of stdout is one JSON document.
	ParsedJSON json.RawMessage `json:"parsed_json,omitempty"`
	DurationMS int64           `json:"duration_ms"`
	// Leaked are the descendants that were still running when the command ended or was stopped; at most 1000.
	Leaked []Leak `json:"leaked"`
	// Survivors counts the processes that could not be killed.
	Survivors int `json:"survivors"`
	// Containment is how the descendants were found.
	Containment string `json:"containment" jsonschema:"enum=subreaper,enum=job,enum=scan"`
	// Confinement is what denied writes outside the sandbox.
	Confinement string `json:"confinement" jsonschema:"enum=landlock,enum=none"`
	// Problems say why the command did not start, or why the run does not count whatever its exit code.
	Problems []problem.Problem `json:"problems,omitempty"`
}

// Leak is a descendant that had to be ended.
type Leak struct {
	PID     int    `json:"pid"`
	Command string `json:"command"`
}

// OK reports whether the command exited 0 and nothing spoils the run.
func (r Result) OK() bool {
	return r.Outcome == Exited && r.ExitCode == 0 && len(r.Problems) == 0
}

// Describe completes a sentence that begins with the command's name.
func (r Result) Describe() string {
	text := map[Outcome]string{
		Exited:      fmt.Sprintf("exited %d", r.ExitCode),
		Signalled:   fmt.Sprintf("was ended by signal %d", r.ExitCode-codeSignal),
		Timeout:     "timed out",
		Cancelled:   "was cancelled",
		StartFailed: "could not start",
	}[r.Outcome]
	for _, p := range r.Problems {
		text += "; " + p.Message
	}
	return text
}

// newResult judges an ending. cause is why the caller stopped the command, if it did.
func newResult(spec Spec, end ending, cause error) Result {
	secrets := spec.Secrets
	r := Result{SchemaVersion: jsondoc.Version, Leaked: []Leak{}, Survivors: end.Survivors, Containment: containment, Confinement: "none"}
	r.Outcome, r.ExitCode = end.outcome(cause)
	for _, word := range spec.Argv {
		r.Argv = append(r.Argv, Mask(word, secrets))
	}
	if end.Confined {
		r.Confinement = "landlock"
	}
	for _, leak := range end.Leaked {
		command := Mask(leak.Command, secrets)
		r.Leaked = append(r.Leaked, Leak{leak.PID, strings.ToValidUTF8(command[:min(len(command), maxLeakCommand)], "")})
	}
	if end.Problem != nil {
		end.Problem.Message = Mask(end.Problem.Message, secrets)
		r.Problems = append(r.Problems, *end.Problem)
	}
	if end.Survivors > 0 {
		r.Problems = append(r.Problems, problem.New(Survived, "%d of the command's processes could not be killed", end.Survivors))
	}
	return r
}

func (e ending) outcome(cause error) (Outcome, int) {
	switch {
	case e.Stopped && errors.Is(cause, context.DeadlineExceeded):
		return Timeout, codeTimeout
	case e.Stopped && cause == nil:
		return Cancelled, CancelCode(Interruption{syscall.Signal(e.StopSignal)})
	case e.Stopped:
		return Cancelled, CancelCode(cause)
	case e.Signal != 0:
		return Signalled, codeSignal + e.Signal
	case e.Problem == nil:
		return Exited, e.Code
	case e.Problem.Code == NotFound:
		return StartFailed, codeNotFound
	default:
		return StartFailed, codeCannotStart
	}
}
