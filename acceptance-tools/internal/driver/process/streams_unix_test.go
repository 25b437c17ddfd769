//go:build unix

package process

import (
	"context"
	"errors"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"acceptance/acceptance-tools/internal/testkit"
)

func sh(script string) []string {
	return []string{"sh", "-c", script}
}

func TestAStreamThatFailsSpoilsTheRun(t *testing.T) {
	for cause, spec := range map[string]Spec{
		"input could not be read":       {Argv: sh("cat"), Stdin: iotest.ErrReader(errors.New("broken"))},
		"output could not be passed on": {Argv: sh("echo 1"), Stdout: writerFunc(func([]byte) error { return syscall.ENOSPC })},
	} {
		result := mustRun(t, spec)
		testkit.Equal(t, result.OK(), false)
		testkit.Contains(t, result.Describe(), cause)
	}
}

func TestAReaderThatHasSeenEnoughEndsTheCommand(t *testing.T) {
	result := mustRun(t, Spec{Argv: []string{"yes"}, Stdout: writerFunc(func([]byte) error { return syscall.EPIPE })})
	testkit.Equal(t, []any{result.Outcome, result.ExitCode, len(result.Problems)}, []any{Signalled, 141, 0})
}

func TestAReaderThatNeverReadsDoesNotOutlastTheTimeout(t *testing.T) {
	stuck := writerFunc(func([]byte) error { <-t.Context().Done(); return nil })
	result := mustRun(t, Spec{Argv: []string{"yes"}, Stdout: stuck, Timeout: time.Second})
	testkit.Equal(t, []any{result.Outcome, result.Truncated}, []any{Timeout, true})
}

func TestInputThatIsNeverReadHoldsNothingUp(t *testing.T) {
	testkit.Equal(t, mustRun(t, Spec{Argv: sh("true"), Stdin: strings.NewReader(strings.Repeat("x", 1<<20))}).OK(), true)
}

func TestACancelledCommandDoesNotStart(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := Run(ctx, Spec{Argv: sh("echo started")})
	testkit.Equal(t, []any{result.Outcome, result.ExitCode, result.Stdout, err}, []any{Cancelled, 143, "", nil})
}
