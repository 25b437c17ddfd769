package protocol

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Request is what `run --request` reads from stdin. It carries text that a caller cannot get onto a command line
// intact.
type Request struct {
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

// ReadRequest reads and checks one request. It returns at the document's end, without waiting for the end of stdin:
// a caller may keep that open, and close it later to cancel the command.
func ReadRequest(stdin io.Reader) (Request, error) {
	var request Request
	if err := json.NewDecoder(stdin).Decode(&request); err != nil {
		return Request{}, problem.New(jsondoc.BadJSON, "the request on stdin cannot be read: %v", err)
	}
	if len(request.Argv) == 0 {
		return Request{}, problem.New(problem.Usage, "the request names no command").
			WithHint(`give the program and its arguments as "argv"`)
	}
	if err := jsondoc.CheckVersion("the request", request.SchemaVersion); err != nil {
		return Request{}, err
	}
	return request, nil
}

// Command returns the command that the request asks for, with defaults for all that the request does not say. It
// refuses a variable, from either, that is not written NAME=VALUE.
func (r Request) Command(defaults Command) (Command, error) {
	command := defaults
	command.Spec.Argv = r.Argv
	command.Spec.Env = slices.Concat(defaults.Spec.Env, r.Env)
	if r.Sandbox != "" {
		command.Sandbox = r.Sandbox
	}
	if r.Dir != "" {
		command.Spec.Dir = r.Dir
	}
	if r.Stdin != nil {
		command.Spec.Stdin = bytes.NewReader(r.Stdin)
	}
	for _, entry := range command.Spec.Env {
		name, _, hasValue := strings.Cut(entry, "=")
		if name == "" || !hasValue {
			return Command{}, problem.New(problem.Usage, "the variable %q is not written NAME=VALUE", entry)
		}
	}
	return command, nil
}
