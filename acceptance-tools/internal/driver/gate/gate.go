// Package gate applies a transition, such as moving a work item on, only after a gate command has passed in a git
// checkout. It writes nothing itself, and undoes nothing.
package gate

import (
	"context"
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/driver/watch"
)

// NotACheckout is the code for a working directory that git does not know.
const NotACheckout = "NOT_A_CHECKOUT"

// Outcome is how a gate ended.
type Outcome string

// The outcomes.
const (
	Passed           Outcome = "passed"
	Failed           Outcome = "failed"
	Timeout          Outcome = "timeout"
	Cancelled        Outcome = "cancelled"
	Skipped          Outcome = "skipped"
	TransitionFailed Outcome = "transition_failed"
)

// Request is a gate to run.
type Request struct {
	// Command is the gate command. The transition runs in the same way, but with no time limit.
	Command    process.Spec
	Transition []string
	// SkippedBy, unless empty, skips the gate command, and says on whose word.
	SkippedBy string
	// Starting is told of each command before it starts.
	Starting func(argv []string)
}

// Result is what happened at a gate.
type Result struct {
	SchemaVersion int     `json:"schema_version"`
	Outcome       Outcome `json:"outcome" jsonschema:"enum=passed,enum=failed,enum=timeout,enum=cancelled,enum=skipped,enum=transition_failed"`
	// TransitionApplied is true only when the transition exited 0.
	TransitionApplied bool `json:"transition_applied"`
	// SkippedBy is the flag or variable that skipped the gate command.
	SkippedBy string `json:"skipped_by,omitempty"`
	// Gate is the gate command's result, if it was reached.
	Gate *process.Result `json:"gate,omitempty"`
	// WorkingTree is what the gate command wrote, from the top of the checkout, ignored files included. It is all kept.
	WorkingTree *watch.Changes `json:"working_tree,omitempty"`
	// Transition is the transition's result, if it was reached.
	Transition *process.Result `json:"transition,omitempty"`
}

// Run runs the gate command and, if it passes, the transition. The end of ctx stops the gate command or keeps the
// transition from starting, and never interrupts the transition. After an error the transition has not started.
func Run(ctx context.Context, request Request) (Result, error) {
	result := Result{SchemaVersion: jsondoc.Version, Outcome: Skipped, SkippedBy: request.SkippedBy}
	if request.SkippedBy == "" {
		if err := result.judge(ctx, request); err != nil || result.Outcome != Passed {
			return result, err
		}
	}
	if ctx.Err() != nil {
		result.Outcome = Cancelled
		return result, nil //nolint:nilerr // A cancellation is an outcome.
	}
	spec := request.Command
	spec.Argv, spec.Timeout, spec.Uninterruptible = request.Transition, 0, true
	request.Starting(spec.Argv)
	transition, err := process.Run(context.WithoutCancel(ctx), spec)
	if err != nil {
		return result, err
	}
	result.Transition = &transition
	if result.TransitionApplied = transition.Outcome == process.Exited && transition.ExitCode == 0; !result.TransitionApplied {
		result.Outcome = TransitionFailed
	}
	return result, nil
}

func (r *Result) judge(ctx context.Context, request Request) error {
	request.Starting(request.Command.Argv)
	top, err := process.Run(ctx, process.Spec{
		Argv: []string{"git", "rev-parse", "--show-toplevel"}, Dir: request.Command.Dir, Env: request.Command.Env, Timeout: time.Minute,
	})
	switch {
	case err != nil:
		return err
	case top.Outcome == process.Cancelled:
		r.Outcome = Cancelled
		return nil
	case !top.OK():
		return problem.New(NotACheckout, "a gate runs in a git checkout, and git %s: %s", top.Describe(), strings.TrimSpace(top.Stderr))
	}
	before := watch.Take(watch.Scope{Root: strings.TrimSuffix(top.Stdout, "\n"), Skip: watch.IsGit})
	gate, err := process.Run(ctx, request.Command)
	if err != nil {
		return err
	}
	r.Gate, r.WorkingTree = &gate, new(before.Changes())
	switch {
	case gate.OK():
		r.Outcome = Passed
	case gate.Outcome == process.Timeout:
		r.Outcome = Timeout
	case gate.Outcome == process.Cancelled:
		r.Outcome = Cancelled
	default:
		r.Outcome = Failed
	}
	return nil
}
