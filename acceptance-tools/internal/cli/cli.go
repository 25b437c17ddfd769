// Package cli turns a command line into one call, and its result into output and an exit status. Each command has a
// file of its own, in which it registers itself; no other package parses flags or ends the program.
//
// An operand is a positional argument. "The library" is urfave/cli, which parses the flags and prints the help.
package cli

import (
	"errors"
	"fmt"
	"io"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/version"
)

const program = "acceptance-tools"

// exitStatus is the error of a command that has said all it has to say, and only needs to end with that status.
type exitStatus int

const (
	// negative means that the command did its job and the verdict is no.
	negative exitStatus = 1
	// unable means that the command could not do its job.
	unable exitStatus = 2
)

func (s exitStatus) Error() string {
	return fmt.Sprintf("exit status %d", int(s))
}

// failUnless returns the error for a command that did its job: nil if its finding is ok, and otherwise negative.
func failUnless(ok bool) error {
	if ok {
		return nil
	}
	return negative
}

// Failure is the document that stands in for a command's own when it could not do its job.
type Failure struct {
	SchemaVersion int `json:"schema_version"`
	// OK is always false.
	OK    bool            `json:"ok"`
	Error problem.Problem `json:"error"`
}

// Main runs the command line args, whose first element is the program, and returns the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
	line := arrange(root, args[1:])
	if len(line.names) > 0 {
		// Only the command that was named is handed to the library, whose set-up of the others would slow the start.
		root.subcommands = []*command{root.subcommand(line.names[0])}
	}
	in := &invocation{stdin: stdin, stdout: stdout, stderr: stderr}
	err := newApp(root, in).Run(append([]string{program}, line.inLibraryOrder()...))
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	cause := problem.From(err)
	fmt.Fprintf(stderr, "%s: %s\n", program, cause.Explain())
	expectsJSON := line.asksForJSON || line.command.alwaysJSON
	if expectsJSON && !in.printed {
		_ = in.print(Failure{SchemaVersion: jsondoc.Version, Error: cause}) // The cause is on stderr already.
	}
	if line.command.statusWhenUnable != 0 {
		return int(line.command.statusWhenUnable)
	}
	return int(unable)
}

// newApp returns the library's form of the whole program.
func newApp(root *command, in *invocation) *urfave.App {
	top := root.build(in, program)
	return &urfave.App{
		Name:         program,
		HelpName:     program,
		Version:      version.Number(),
		Usage:        top.Usage,
		Description:  top.Description,
		Flags:        top.Flags,
		Commands:     top.Subcommands,
		Action:       top.Action,
		OnUsageError: top.OnUsageError,
		Reader:       in.stdin,
		Writer:       in.stdout,
		ErrWriter:    in.stderr,

		DisableSliceFlagSeparator: true,                            // A path may hold a comma.
		ExitErrHandler:            func(*urfave.Context, error) {}, // Main picks the exit status, not the library.
	}
}
