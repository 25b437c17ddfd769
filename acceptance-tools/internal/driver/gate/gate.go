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
	// SkippedBy, unless empty, skips the gate command. It names the flag or variable that asked for that.
	SkippedBy string
	// Starting is called with the gate command, and with the transition, before each starts.
	Starting func(argv []string)
}

// Result is what happened at a gate.
type Result struct {
	SchemaVersion int `json:"schema_version"`
	// Outcome is passed or skipped only when the transition was applied.
	Outcome Outcome `json:"outcome" jsonschema:"enum=passed,enum=failed,enum=timeout,enum=cancelled,enum=skipped,enum=transition_failed"`
	// TransitionApplied is true only when the transition exited 0.
	TransitionApplied bool `json:"transition_applied"`
	// SkippedBy is the flag or variable that skipped the gate command.
	SkippedBy string `json:"skipped_by,omitempty"`
	// Gate is the gate command's result, if it was reached.
	Gate *process.Result `json:"gate,omitempty"`
	// WorkingTree is what the gate command wrote, from the top of the checkout, ignored files included. None of it
	// is undone.
	WorkingTree *watch.Changes `json:"working_tree,omitempty"`
	// Transition is the transition's result, if it was reached.
	Transition *process.Result `json:"transition,omitempty"`
}

// Run runs the gate command and, if it passes, the transition. The end of ctx stops the gate command or keeps the
// transition from starting, and never interrupts the transition. After an error the transition has not started.
func Run(ctx context.Context, request Request) (Result, error) {
	result := Result{SchemaVersion: jsondoc.Version, SkippedBy: request.SkippedBy}
	if request.SkippedBy != "" {
		result.Outcome = Skipped
	} else {
		if err := result.runGateCommand(ctx, request); err != nil {
			return result, err
		}
		if result.Outcome != Passed {
			return result, nil
		}
	}
	if ctx.Err() != nil {
		result.Outcome = Cancelled
		return result, nil //nolint:nilerr // A cancellation is an outcome.
	}
	err := result.runTransition(ctx, request)
	return result, err
}

// runGateCommand runs the gate command, and records its result, what it wrote and the Outcome so far.
func (r *Result) runGateCommand(ctx context.Context, request Request) error {
	request.Starting(request.Command.Argv)
	git, err := process.Run(ctx, process.Spec{
		Argv:    []string{"git", "rev-parse", "--show-toplevel"},
		Dir:     request.Command.Dir,
		Env:     request.Command.Env,
		Timeout: time.Minute,
	})
	if err != nil {
		return err
	}
	if git.Outcome == process.Cancelled {
		r.Outcome = Cancelled
		return nil
	}
	if !git.OK() {
		return problem.New(NotACheckout, "a gate runs in a git checkout, and git %s: %s",
			git.Describe(), strings.TrimSpace(git.Stderr))
	}
	checkout := strings.TrimSuffix(git.Stdout, "\n")

	before := watch.Take(watch.Scope{Root: checkout, Skip: watch.IsGit})
	gate, err := process.Run(ctx, request.Command)
	if err != nil {
		return err
	}
	changes := before.Changes()
	r.Gate = &gate
	r.WorkingTree = &changes
	r.Outcome = outcomeOf(gate)
	return nil
}

func outcomeOf(gateCommand process.Result) Outcome {
	switch {
	case gateCommand.OK():
		return Passed
	case gateCommand.Outcome == process.Timeout:
		return Timeout
	case gateCommand.Outcome == process.Cancelled:
		return Cancelled
	default:
		return Failed
	}
}

// runTransition runs the transition to its end, and records whether it was applied.
func (r *Result) runTransition(ctx context.Context, request Request) error {
	spec := request.Command
	spec.Argv = request.Transition
	spec.Timeout = 0 // No limit.
	spec.Uninterruptible = true
	request.Starting(spec.Argv)
	transition, err := process.Run(context.WithoutCancel(ctx), spec)
	if err != nil {
		return err
	}
	r.Transition = &transition
	// This asks less than OK does: a transition that exited 0 was applied, even if its run had a problem.
	r.TransitionApplied = transition.Outcome == process.Exited && transition.ExitCode == 0
	if !r.TransitionApplied {
		r.Outcome = TransitionFailed
	}
	return nil
}
