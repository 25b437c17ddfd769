package cli

import (
	"context"
	"io"
	"os"
	"strconv"
	"time"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/process"
)

// driverFlags are those that `run` and `gate` share.
func driverFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringFlag{
			Name:  "timeout",
			Usage: "stop the command after `DURATION`, such as 90s or 5m (default: no limit)",
		},
		&urfave.StringFlag{
			Name:  "grace",
			Usage: "kill a process `DURATION` after asking it to end",
			Value: process.DefaultGrace.String(),
		},
		&urfave.IntFlag{
			Name:  "max-output",
			Usage: "keep `BYTES` of each stream in the JSON: its head and its tail",
			Value: process.DefaultMaxOutput,
		},
		&urfave.BoolFlag{
			Name:  "cancel-on-stdin-close",
			Usage: "cancel when stdin closes, as it does when the caller dies",
		},
		&urfave.BoolFlag{Name: "quiet", Usage: `print no "still running" lines`},
		formatFlag(),
	}
}

// driverSpec returns the Spec that the driverFlags ask for, still without its Argv.
func (in *invocation) driverSpec() (process.Spec, error) {
	spec := process.Spec{
		MaxOutput: in.Int("max-output"),
		OnlyChild: true, // `run` and `gate` start one process at a time.
	}
	if spec.MaxOutput < 1 {
		return process.Spec{}, problem.New(problem.Usage, "--max-output must be at least 1")
	}
	if in.IsSet("timeout") {
		timeout, err := in.durationFlag("timeout")
		if err != nil {
			return process.Spec{}, err
		}
		spec.Timeout = timeout
	}
	grace, err := in.durationFlag("grace")
	if err != nil {
		return process.Spec{}, err
	}
	spec.Grace = &grace
	if !in.wantsJSON() {
		spec.Stdout = in.stdout
		spec.Stderr = in.stderr
		spec.MergeStderr = isSameFile(in.stdout, in.stderr)
	}
	return spec, nil
}

// durationFlag reads a flag as a duration. A bare number is seconds, as for GNU timeout.
func (in *invocation) durationFlag(name string) (time.Duration, error) {
	given := in.String(name)
	withUnit := given
	if _, err := strconv.ParseFloat(given, 64); err == nil {
		withUnit += "s"
	}
	duration, err := time.ParseDuration(withUnit)
	if err != nil || duration < 0 {
		return 0, problem.New(problem.Usage, "--%s cannot be %q", name, given).
			WithHint("give a duration, such as 500ms, 90s or 5m")
	}
	return duration, nil
}

// isSameFile reports whether two writers lead to one file, pipe or terminal, as they do after 2>&1.
func isSameFile(a, b io.Writer) bool {
	return os.SameFile(fileInfoOf(a), fileInfoOf(b))
}

// fileInfoOf describes the file behind a writer. If there is none it returns nil, for which os.SameFile is false.
func fileInfoOf(w io.Writer) os.FileInfo {
	file, isFile := w.(*os.File)
	if !isFile {
		return nil
	}
	info, _ := file.Stat()
	return info
}

// cancellation returns a context that INT, TERM and HUP cancel and, under --cancel-on-stdin-close, the end of stdin.
func (in *invocation) cancellation() context.Context {
	ctx := process.Interruptible(context.Background())
	if in.Bool("cancel-on-stdin-close") {
		return process.UntilClosed(ctx, in.stdin)
	}
	return ctx
}

// printStillRunning prints "still running: WHAT" on stderr from time to time, until stop is called.
// --quiet turns that off.
func (in *invocation) printStillRunning(what func() string) (stop func()) {
	if in.Bool("quiet") {
		return func() {}
	}
	return process.Liveness(in.stderr, what)
}
