package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/driver/sandbox"
)

// driverFailed is the status of a run that could not be done, or whose exit code cannot be trusted.
const driverFailed exitStatus = 125

// RunRequest is what `run --request` reads from stdin. It carries text that a caller cannot get onto a command
// line intact.
type RunRequest struct {
	SchemaVersion int `json:"schema_version,omitempty"`
	// Argv is the program and its arguments.
	Argv []string `json:"argv"`
	// Sandbox replaces --sandbox.
	Sandbox string `json:"sandbox,omitempty"`
	// Dir replaces --dir.
	Dir string `json:"dir,omitempty"`
	// Env are NAME=VALUE entries, after those of --env.
	Env []string `json:"env,omitempty"`
	// Stdin is the command's input, in base64.
	Stdin []byte `json:"stdin,omitempty"`
}

func init() {
	register(func() *command {
		return &command{
			name: "run", summary: "run a command so that nothing it starts survives it",
			details: "The exit status is the command's own; 124 on a timeout, 125 when the driver fails, 126 or 127 when the command\n" +
				"cannot start, and 128+n after a signal or a cancellation.",
			examples: []string{"run --timeout 90s -- make check", "run --sandbox /tmp/acceptance-2718281828 --format json -- shop init"},
			flags: driverFlags(
				&urfave.StringFlag{Name: "sandbox", Usage: "run in the sandbox at `DIR`", TakesFile: true},
				&urfave.StringFlag{Name: "dir", Usage: "run in `DIR`, which in a sandbox is relative to its work folder", TakesFile: true},
				&urfave.StringSliceFlag{Name: "env", Usage: "set a variable, as `NAME=VALUE`", KeepSpace: true},
				&urfave.StringFlag{Name: "stdin", Usage: "give the command `FILE` as input, or - for the driver's own (default: empty)", TakesFile: true},
				&urfave.BoolFlag{Name: "request", Usage: "read the command from stdin, as a JSON run-request"},
				&urfave.BoolFlag{Name: "echo", Usage: "with --format json, also copy the output to stderr as it comes"},
			),
			operands: "-- [CMD...]", takesCommand: true, unable: driverFailed,
			documents: map[string]any{"run": sandbox.Result{}, "run-request": RunRequest{}},
			run:       runCommand,
		}
	})
}

func runCommand(in *invocation) error {
	spec, sandboxDir, err := in.runSpec()
	if err != nil {
		return err
	}
	ctx, name := in.cancellation(), filepath.Base(spec.Argv[0])
	stop := in.liveness(func() string { return name })
	result, err := runIn(ctx, sandboxDir, spec)
	if stop(); err != nil {
		return err
	}
	if !in.wantsJSON() {
		in.remark(name, result.Result)
	} else if err := in.print(result); err != nil {
		return err
	}
	if len(result.Problems) > 0 && (result.Outcome == process.Exited || result.Outcome == process.Signalled) {
		return driverFailed
	}
	return exitStatus(result.ExitCode)
}

func runIn(ctx context.Context, sandboxDir string, spec process.Spec) (sandbox.Result, error) {
	if sandboxDir == "" {
		spec.Env = append(os.Environ(), spec.Env...)
		result, err := process.Run(ctx, spec)
		return sandbox.Result{Result: result}, err
	}
	box, err := sandbox.Open(sandboxDir)
	if err != nil {
		return sandbox.Result{}, err
	}
	return box.Observe(ctx, spec)
}

func (in *invocation) runSpec() (spec process.Spec, sandboxDir string, err error) {
	if spec, err = in.driverSpec(); err != nil {
		return spec, "", err
	}
	request, err := in.runRequest()
	if err != nil {
		return spec, "", err
	}
	spec.Argv, spec.Dir, spec.Env = request.Argv, cmp.Or(request.Dir, in.String("dir")), append(in.StringSlice("env"), request.Env...)
	for _, entry := range spec.Env {
		if strings.Index(entry, "=") < 1 {
			return spec, "", problem.New(problem.Usage, "the variable %q is not written NAME=VALUE", entry)
		}
	}
	// An unset shell variable must not turn a sandboxed run into one in the real home.
	if sandboxDir = cmp.Or(request.Sandbox, in.String("sandbox")); sandboxDir == "" && in.IsSet("sandbox") {
		return spec, "", problem.New(problem.Usage, "--sandbox is empty")
	}
	if in.wantsJSON() && in.Bool("echo") {
		spec.Stdout, spec.Stderr = in.stderr, in.stderr
	}
	return spec, sandboxDir, in.giveInput(&spec, request.Stdin)
}

func (in *invocation) runRequest() (request RunRequest, err error) {
	switch {
	case !in.Bool("request"):
		request.Argv = in.Args().Slice()
	case in.Args().Present():
		return request, problem.New(problem.Usage, "give the command in the request or after --, not both")
	default:
		// A decoder returns at the document's end, while stdin may stay open as the lifeline.
		if err := json.NewDecoder(in.stdin).Decode(&request); err != nil {
			return request, problem.New(jsondoc.BadJSON, "the request on stdin cannot be read: %v", err)
		}
	}
	if len(request.Argv) == 0 {
		return request, problem.New(problem.Usage, "CMD is missing").WithHint("see `%s run --help`", program)
	}
	return request, jsondoc.CheckVersion("the request", request.SchemaVersion)
}

func (in *invocation) giveInput(spec *process.Spec, requested []byte) (err error) {
	switch file := in.String("stdin"); {
	case requested != nil:
		spec.Stdin = bytes.NewReader(requested)
	case file == "-" && (in.Bool("request") || in.Bool("cancel-on-stdin-close")):
		return problem.New(problem.Usage, "--stdin - cannot share stdin with --request or --cancel-on-stdin-close").WithHint("give the input as a file")
	case file == "-":
		spec.Stdin = in.stdin
	case in.IsSet("stdin"):
		spec.Stdin, err = os.Open(file)
	}
	return err
}
