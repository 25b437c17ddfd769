package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/process"
)

// driverFlags are those that `run` and `gate` share.
func driverFlags(more ...urfave.Flag) []urfave.Flag {
	return append(more,
		&urfave.StringFlag{Name: "timeout", Usage: "stop the command after `DURATION`, such as 90s or 5m (default: no limit)"},
		&urfave.StringFlag{Name: "grace", Usage: "kill a process `DURATION` after asking it to end", Value: process.DefaultGrace.String()},
		&urfave.IntFlag{Name: "max-output", Usage: "keep `BYTES` of each stream in the JSON: its head and its tail", Value: process.DefaultMaxOutput},
		&urfave.BoolFlag{Name: "cancel-on-stdin-close", Usage: "cancel when stdin closes, as it does when the caller dies"},
		&urfave.BoolFlag{Name: "quiet", Usage: `print no "still running" lines`},
		formatFlag(),
	)
}

// driverSpec reads the driverFlags and the command line that follows them.
func (in *invocation) driverSpec() (spec process.Spec, err error) {
	spec = process.Spec{Argv: in.Args().Slice(), MaxOutput: in.Int("max-output"), OnlyChild: true}
	if spec.MaxOutput < 1 {
		return spec, problem.New(problem.Usage, "--max-output must be at least 1")
	}
	if in.IsSet("timeout") {
		if spec.Timeout, err = in.timeSpan("timeout"); err != nil {
			return spec, err
		}
	}
	grace, err := in.timeSpan("grace")
	spec.Grace = &grace
	if !in.wantsJSON() {
		spec.Stdout, spec.Stderr, spec.MergeStderr = in.stdout, in.stderr, sameDestination(in.stdout, in.stderr)
	}
	return spec, err
}

// timeSpan reads a duration, in which a bare number is seconds, as for GNU timeout.
func (in *invocation) timeSpan(flag string) (time.Duration, error) {
	text := in.String(flag)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	span, err := time.ParseDuration(text)
	if err != nil || span < 0 {
		return 0, problem.New(problem.Usage, "--%s cannot be %q", flag, in.String(flag)).WithHint("give a duration, such as 500ms, 90s or 5m")
	}
	return span, nil
}

func sameDestination(a, b io.Writer) bool {
	describe := func(w io.Writer) (info os.FileInfo) {
		if file, ok := w.(*os.File); ok {
			info, _ = file.Stat() // Without a description, it is the same as no other.
		}
		return info
	}
	return os.SameFile(describe(a), describe(b))
}

// cancellation returns the context that signals end, and the closing of stdin if that was asked for.
func (in *invocation) cancellation() context.Context {
	ctx := process.Interruptible(context.Background())
	if in.Bool("cancel-on-stdin-close") {
		return process.UntilClosed(ctx, in.stdin)
	}
	return ctx
}

func (in *invocation) liveness(what func() string) (stop func()) {
	if in.Bool("quiet") {
		return func() {}
	}
	return process.Liveness(in.stderr, what)
}

// remark tells a person what a command's own output and status do not.
func (in *invocation) remark(name string, result process.Result) {
	if result.Outcome != process.Exited && result.Outcome != process.StartFailed {
		fmt.Fprintf(in.stderr, "%s: %s %s\n", program, name, process.Result{Outcome: result.Outcome, ExitCode: result.ExitCode}.Describe())
	}
	if len(result.Leaked) > 0 && result.Outcome == process.Exited {
		fmt.Fprintf(in.stderr, "%s: ended what %s left running: %q (%d in all)\n", program, name, result.Leaked[0].Command, len(result.Leaked))
	}
	for _, p := range result.Problems {
		fmt.Fprintf(in.stderr, "%s: %s\n", program, p.Explain())
	}
}
