package cli

import (
	"context"
	"encoding/json"
	"fmt"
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

// filesShown is how many of the files that a gate command wrote are named in text.
const filesShown = 20

func init() {
	register(func() *command {
		return &command{
			name: "gate", summary: "apply a transition only after a gate command passes",
			details: "CMD runs in the git checkout around the working directory. Once started, the transition is left to finish.\n" +
				"The exit status is 0 when the transition was applied, 1 when either command failed, 124 on a timeout and\n" +
				"128+n on a cancellation.",
			examples: []string{`gate --transition '["tracker","move","WP01","review"]' --timeout 10m -- make test`},
			flags: driverFlags(
				&urfave.StringFlag{Name: "transition", Usage: "the command to run after the gate, as a `JSON-ARGV` array"},
				&urfave.BoolFlag{Name: "skip", Usage: "skip the gate and apply the transition"},
				&urfave.StringSliceFlag{Name: "skip-if-env", Usage: "skip if the variable `NAME` is set, and is not empty, 0, false, no or off"},
			),
			required: []string{"transition"},
			operands: "-- CMD...", takesCommand: true,
			documents: map[string]any{"gate": gate.Result{}},
			run:       runGate,
		}
	})
}

func runGate(in *invocation) (err error) {
	request := gate.Request{SkippedBy: in.skippedBy()}
	if request.Transition, err = transitionArgv(in.String("transition")); err != nil {
		return err
	}
	if request.Command, err = in.driverSpec(); err != nil {
		return err
	}
	var running atomic.Value
	running.Store("gate")
	request.Starting = func(argv []string) { running.Store(filepath.Base(argv[0])) }
	ctx := in.cancellation()
	stop := in.liveness(func() string { return running.Load().(string) })
	result, err := gate.Run(ctx, request)
	if stop(); err != nil {
		return err
	}
	if !in.wantsJSON() {
		in.describeGate(result)
	} else if err := in.print(result); err != nil {
		return problem.New(problem.CommandFailed, "the result (%s; transition applied: %t) could not be printed: %v", result.Outcome, result.TransitionApplied, err)
	}
	switch {
	case result.Outcome != gate.Timeout && result.Outcome != gate.Cancelled:
		return verdict(result.TransitionApplied)
	case result.Gate != nil && !result.Gate.OK():
		return exitStatus(result.Gate.ExitCode)
	default:
		return exitStatus(process.CancelCode(context.Cause(ctx)))
	}
}

func transitionArgv(text string) ([]string, error) {
	var words []any
	err := json.Unmarshal([]byte(text), &words)
	var argv []string
	for _, word := range words {
		if word, ok := word.(string); ok && !strings.Contains(word, "\x00") {
			argv = append(argv, word)
		}
	}
	if err != nil || len(argv) == 0 || len(argv) < len(words) || argv[0] == "" {
		return nil, problem.New(problem.Usage, "--transition is not a JSON array of strings that starts with a program: %s", text).
			WithHint(`write it like '["tracker","move","WP01"]'`)
	}
	return argv, nil
}

func (in *invocation) skippedBy() string {
	if in.Bool("skip") {
		return "--skip"
	}
	for _, name := range in.StringSlice("skip-if-env") {
		if !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(strings.TrimSpace(os.Getenv(name)))) {
			return name
		}
	}
	return ""
}

// describeGate writes to stderr, since stdout is the commands' own.
func (in *invocation) describeGate(result gate.Result) {
	var story []string
	if result.SkippedBy != "" {
		story = append(story, "the gate command was skipped by "+result.SkippedBy)
	}
	if result.Gate != nil {
		story = append(story, "the gate command "+result.Gate.Describe())
		changed := result.WorkingTree.All()
		for _, name := range changed[:min(len(changed), filesShown)] {
			fmt.Fprintf(in.stderr, "changed by the gate command, and left so: %s\n", name)
		}
		if len(changed) > filesShown {
			fmt.Fprintf(in.stderr, "and %d more, which --format json lists\n", len(changed)-filesShown)
		}
	}
	switch {
	case result.TransitionApplied:
		story = append(story, "the transition was applied")
	case result.Transition != nil:
		story = append(story, "the transition "+result.Transition.Describe())
	default:
		story = append(story, "the transition was not started")
	}
	fmt.Fprintf(in.stderr, "gate %s: %s\n", result.Outcome, strings.Join(story, "; "))
}
