package process

import (
	"context"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// writerFunc is a writer that accepts all data, and returns the function's error.
type writerFunc func([]byte) error

func (f writerFunc) Write(data []byte) (int, error) {
	return len(data), f(data)
}

// timeOutOnOutput returns a writer that ends a context, as a deadline would, when the command first prints something.
func timeOutOnOutput(cancel context.CancelCauseFunc) writerFunc {
	return func([]byte) error {
		cancel(context.DeadlineExceeded)
		return nil
	}
}

func mustRun(t *testing.T, spec Spec) Result {
	t.Helper()
	result, err := Run(t.Context(), spec)
	testkit.Must(t, err)
	return result
}

func TestACommandThatCannotBePassedOnIsRefused(t *testing.T) {
	for _, c := range []struct {
		spec Spec
		code string
	}{
		{spec: Spec{}, code: BadCommand},
		{spec: Spec{Argv: []string{"a\x00"}}, code: BadCommand},
		{spec: Spec{Argv: []string{"a"}, Dir: "absent"}, code: BadDirectory},
	} {
		_, err := Run(t.Context(), c.spec)
		testkit.Code(t, err, c.code)
	}
}
