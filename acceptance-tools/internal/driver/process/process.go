// Package process runs a command so that nothing it starts outlives it, nothing makes the caller hang, and its
// output costs bounded memory. Run may be called from many goroutines at once, beside any other use of os/exec.
//
// On Unix each command gets a supervisor, which is the calling executable started again. Importing this package is
// all that a program, or a test binary, needs to do for that.
package process

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
)

const (
	// DefaultGrace is how long a process has between being asked to end and being killed.
	DefaultGrace = 2 * time.Second
	// DefaultMaxOutput is how many bytes of each stream a Result keeps.
	DefaultMaxOutput = 1 << 20
	// killPatience is how long killing may go on before what is left is counted as survivors.
	killPatience = 10 * time.Second
)

// Codes of the errors of Run, and of the problems in a Result.
const (
	BadCommand     = "BAD_COMMAND"
	BadDirectory   = "BAD_DIRECTORY"
	NotFound       = "COMMAND_NOT_FOUND"
	CannotStart    = "CANNOT_START"
	Survived       = "SURVIVORS"
	SupervisorLost = "SUPERVISOR_LOST"
	StreamFailed   = "STREAM_FAILED"
)

// Spec says what to run. Only Argv is required.
type Spec struct {
	// Argv is the program and its arguments. A bare name is looked up on the PATH of Env, a relative path from Dir.
	Argv []string
	// Dir is the working directory; empty means the caller's.
	Dir string
	// Env is the whole environment, in which the last entry for a name wins; nil means the caller's.
	Env []string
	// Stdin is the command's input; nil means empty.
	Stdin io.Reader
	// Stdout and Stderr get the output as it comes, masked and otherwise unchanged. The Result has it either way.
	Stdout, Stderr io.Writer
	// Merge sends the command's stderr to its stdout, which keeps the order of the two.
	Merge bool
	// Timeout limits the command; zero means no limit.
	Timeout time.Duration
	// Grace replaces DefaultGrace; a negative value means none.
	Grace time.Duration
	// MaxOutput replaces DefaultMaxOutput.
	MaxOutput int
	// Secrets are masked in all that Run captures, streams or reports.
	Secrets []string
	// Raw leaves the output unmasked, for a caller that has to judge it, and masks whatever it shows.
	Raw bool
	// Writable, unless empty, are the only paths at or below which the command may write, if CanConfine.
	Writable []string
	// Finish lets the command run to its end, whatever signal its supervisor gets. The context must never end.
	Finish bool
	// Alone promises that the calling process starts no other child meanwhile. It then adopts the tree if the
	// supervisor is killed, which is surer than the scan that is used otherwise.
	Alone bool
}

// launch is a command that is ready to start.
type launch struct {
	Spec
	path string
	// stdio are the command's ends of its three streams.
	stdio [3]*os.File
}

// ending is what the operating system's side knows once the tree is gone.
type ending struct {
	// Code and Signal are the command's exit code, or the signal that ended it.
	Code, Signal int
	// Stopped says that the command was told to stop before it ended; StopSignal, that a signal said so.
	Stopped    bool
	StopSignal int
	Leaked     []Leak
	Survivors  int
	Confined   bool
	// Problem says why the command did not start, or that the supervisor was lost.
	Problem *problem.Problem
}

// Run runs a command and returns when it and all its descendants are gone. The end of ctx cancels it, or times it
// out if that end is a deadline. An error means that the driver could not do its job; all else is in the Result.
func Run(ctx context.Context, spec Spec) (Result, error) {
	began := time.Now()
	if err := spec.complete(); err != nil {
		return Result{}, err
	}
	limited := ctx
	if spec.Timeout > 0 {
		var release context.CancelFunc
		limited, release = context.WithTimeout(ctx, spec.Timeout)
		defer release()
	}
	streams, err := openStreams(spec)
	if err != nil {
		return Result{}, err
	}
	end, err := start(limited, launch{Spec: spec, stdio: streams.commandEnds})
	streams.drain(limited)
	if err != nil {
		return Result{}, err
	}
	// A caller that signals a whole tree at once can end the command before its own cancellation arrives.
	if !end.Stopped && errors.Is(ctx.Err(), context.Canceled) {
		end.Stopped, limited = true, ctx
	}
	result := newResult(spec, end, context.Cause(limited))
	streams.report(&result)
	result.DurationMS = time.Since(began).Milliseconds()
	return result, nil
}

func start(ctx context.Context, l launch) (ending, error) {
	if ctx.Err() != nil {
		return ending{Stopped: true}, nil //nolint:nilerr // A cancellation is an outcome.
	}
	var failure *problem.Problem
	if l.path, failure = lookUp(l.Spec); failure != nil {
		return ending{Problem: failure}, nil //nolint:nilerr // So is a failure to start.
	}
	return contain(ctx, l)
}

func (s *Spec) complete() (err error) {
	if len(s.Argv) == 0 || s.Argv[0] == "" {
		return problem.New(BadCommand, "the command has no program")
	}
	if slices.ContainsFunc(slices.Concat(s.Argv, s.Env), func(text string) bool { return strings.Contains(text, "\x00") }) {
		return problem.New(BadCommand, "an argument or variable holds a NUL character, which no system can pass on")
	}
	if s.Dir != "" {
		if info, err := os.Stat(s.Dir); err != nil || !info.IsDir() {
			return problem.New(BadDirectory, "the working directory %q is not a folder", s.Dir)
		}
	}
	if s.Dir, err = filepath.Abs(s.Dir); err != nil {
		return err
	}
	if s.Env == nil {
		s.Env = os.Environ()
	}
	s.Env = environment(s.Env, s.Dir)
	s.Grace = max(0, cmp.Or(s.Grace, DefaultGrace))
	s.MaxOutput = cmp.Or(max(0, s.MaxOutput), DefaultMaxOutput)
	return nil
}
