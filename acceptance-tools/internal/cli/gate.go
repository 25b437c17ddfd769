package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/gate"
	"acceptance/acceptance-tools/internal/driver/process"
)

// maxChangedFilesShown is how many of the files that a gate command changed are named in text.
const maxChangedFilesShown = 20

func init() {
	register(func() *command {
		return &command{
			name:    "gate",
			summary: "apply a transition only after a gate command passes",
			details: "CMD runs in the git checkout around the working directory. " +
				"Once started, the transition is left to finish.\n" +
				"The exit status is 0 when the transition was applied, 1 when either command failed, " +
				"124 on a timeout and\n" +
				"128+n on a cancellation.",
			examples:     []string{`gate --transition '["tracker","move","WP01","review"]' --timeout 10m -- make test`},
			flags:        append(gateFlags(), driverFlags()...),
			required:     []string{"transition"},
			operand:      operand{name: "CMD", repeats: true},
			takesCommand: true,
			documents:    map[string]any{"gate": gate.Result{}},
			run:          runGate,
		}
	})
}

func gateFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringFlag{Name: "transition", Usage: "the command to run after the gate, as a `JSON-ARGV` array"},
		&urfave.BoolFlag{Name: "skip", Usage: "skip the gate and apply the transition"},
		&urfave.StringSliceFlag{
			Name:  "skip-if-env",
			Usage: "skip if the variable `NAME` is set, and is not empty, 0, false, no or off",
		},
	}
}

func runGate(in *invocation) error {
	request, err := in.gateRequest()
	if err != nil {
		return err
	}
	var runningProgram atomic.Pointer[string] // The liveness lines read it on another goroutine.
	runningProgram.Store(new("gate"))
	request.Starting = func(argv []string) {
		runningProgram.Store(new(filepath.Base(argv[0])))
	}
	ctx := in.cancellation()
	stopLiveness := in.printStillRunning(func() string { return *runningProgram.Load() })
	result, err := gate.Run(ctx, request)
	stopLiveness()
	if err != nil {
		return err
	}

	if in.wantsJSON() {
		if err := in.print(result); err != nil {
			return problem.New(problem.CommandFailed, "the result (%s; transition applied: %t) could not be printed: %v",
				result.Outcome, result.TransitionApplied, err)
		}
	} else {
		describeGate(in.stderr, result) // Stdout is the commands' own.
	}
	return gateStatus(ctx, result)
}

func (in *invocation) gateRequest() (gate.Request, error) {
	transition, err := parseTransition(in.String("transition"))
	if err != nil {
		return gate.Request{}, err
	}
	spec, err := in.driverSpec()
	if err != nil {
		return gate.Request{}, err
	}
	spec.Argv = in.Args().Slice()
	return gate.Request{Command: spec, Transition: transition, SkippedBy: in.gateSkippedBy()}, nil
}

// parseTransition returns the command that --transition gives as a JSON array.
func parseTransition(text string) ([]string, error) {
	refusal := problem.New(problem.Usage,
		"--transition is not a JSON array of strings that starts with a program: %s", text).
		WithHint(`write it like '["tracker","move","WP01"]'`)
	var elements []any // With []string, a null would pass as "".
	if err := json.Unmarshal([]byte(text), &elements); err != nil {
		return nil, refusal
	}
	var argv []string
	for _, element := range elements {
		word, isString := element.(string)
		if !isString || strings.Contains(word, "\x00") {
			return nil, refusal
		}
		argv = append(argv, word)
	}
	if len(argv) == 0 || argv[0] == "" {
		return nil, refusal
	}
	return argv, nil
}

// gateSkippedBy returns the flag or variable that asks to skip the gate command, or "" if none does.
func (in *invocation) gateSkippedBy() string {
	if in.Bool("skip") {
		return "--skip"
	}
	meansOff := []string{"", "0", "false", "no", "off"}
	for _, name := range in.StringSlice("skip-if-env") {
		value := strings.ToLower(strings.TrimSpace(os.Getenv(name)))
		if !slices.Contains(meansOff, value) {
			return name
		}
	}
	return ""
}

// gateStatus returns the exit status for a gate that ran under ctx.
func gateStatus(ctx context.Context, result gate.Result) error {
	wasStopped := result.Outcome == gate.Timeout || result.Outcome == gate.Cancelled
	if !wasStopped {
		return failUnless(result.TransitionApplied)
	}
	if result.Gate != nil && !result.Gate.OK() {
		return exitStatus(result.Gate.ExitCode)
	}
	// The cancellation came before the gate command started, or after it had passed.
	return exitStatus(process.CancelCode(context.Cause(ctx)))
}

// describeGate lists the files that the gate command changed, and then says in one line what happened.
func describeGate(w io.Writer, result gate.Result) {
	var events []string
	if result.SkippedBy != "" {
		events = append(events, "the gate command was skipped by "+result.SkippedBy)
	}
	if result.Gate != nil {
		events = append(events, "the gate command "+result.Gate.Describe())
		listGateChanges(w, result.WorkingTree.All())
	}
	switch {
	case result.TransitionApplied:
		events = append(events, "the transition was applied")
	case result.Transition != nil:
		events = append(events, "the transition "+result.Transition.Describe())
	default:
		events = append(events, "the transition was not started")
	}
	fmt.Fprintf(w, "gate %s: %s\n", result.Outcome, strings.Join(events, "; "))
}

func listGateChanges(w io.Writer, changed []string) {
	for i, name := range changed {
		if i == maxChangedFilesShown {
			fmt.Fprintf(w, "and %d more, which --format json lists\n", len(changed)-maxChangedFilesShown)
			return
		}
		fmt.Fprintf(w, "changed by the gate command, and not undone: %s\n", name)
	}
}
