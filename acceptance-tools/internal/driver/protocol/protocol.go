// Package protocol owns how another program, such as the Java client, has the driver run a command: the request that
// it writes to the driver's stdin, and running what that asks for, in a sandbox or outside one. The answer is a
// sandbox.Result either way.
package protocol

import (
	"context"
	"os"

	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/driver/sandbox"
)

// Command is a command to run, and where.
type Command struct {
	// Spec says what to run. Its Env adds to the sandbox's environment or, without a sandbox, to the caller's.
	Spec process.Spec
	// Sandbox is the folder of the sandbox to run in; empty means none.
	Sandbox string
}

// Run runs the command. Only in a sandbox does the result say which files changed.
func (c Command) Run(ctx context.Context) (sandbox.Result, error) {
	if c.Sandbox == "" {
		spec := c.Spec
		spec.Env = append(os.Environ(), spec.Env...)
		result, err := process.Run(ctx, spec)
		return sandbox.Result{Result: result}, err
	}
	box, err := sandbox.Open(c.Sandbox)
	if err != nil {
		return sandbox.Result{}, err
	}
	return box.Observe(ctx, c.Spec)
}
