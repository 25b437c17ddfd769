// Package script has what the testscript files of the commands and of the frozen releases share.
package script

import (
	"errors"
	"os/exec"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"

	"acceptance/acceptance-tools/internal/testkit"
)

// Condition knows [landlock], which holds where the kernel offers a Landlock that a sandbox can use.
func Condition(name string) (bool, error) {
	if name != "landlock" {
		return false, errors.New("unknown condition")
	}
	return testkit.HasLandlock(), nil
}

// Exits is `exits STATUS PROGRAM ARG...`: like exec, for an exact exit status.
func Exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARG...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
