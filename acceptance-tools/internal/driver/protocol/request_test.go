package protocol_test

import (
	"io"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/driver/protocol"
	"acceptance/acceptance-tools/internal/testkit"
)

// commandFor returns the command that a request asks for, where the flags gave a sandbox, a folder and a variable.
func commandFor(document string) (protocol.Command, error) {
	request, err := protocol.ReadRequest(strings.NewReader(document))
	if err != nil {
		return protocol.Command{}, err
	}
	return request.Command(protocol.Command{
		Sandbox: "default-sandbox",
		Spec:    process.Spec{Dir: "default-dir", Env: []string{"A=default"}},
	})
}

func TestWhatARequestLeavesOutComesFromTheDefaults(t *testing.T) {
	command, err := commandFor(`{"argv": ["make"]}`)
	testkit.Must(t, err)
	testkit.Equal(t, command, protocol.Command{
		Sandbox: "default-sandbox",
		Spec:    process.Spec{Argv: []string{"make"}, Dir: "default-dir", Env: []string{"A=default"}},
	})
}

func TestARequestWinsOverTheDefaults(t *testing.T) {
	command, err := commandFor(`{"argv": ["cat"], "sandbox": "box", "dir": "sub", "env": ["A=own"], "stdin": "aGk="}`)
	testkit.Must(t, err)
	testkit.Equal(t, command.Sandbox, "box")
	testkit.Equal(t, command.Spec.Dir, "sub")
	testkit.Equal(t, command.Spec.Env, []string{"A=default", "A=own"})
	input, err := io.ReadAll(command.Spec.Stdin)
	testkit.Must(t, err)
	testkit.Equal(t, string(input), "hi")
}

func TestABadRequestIsRefused(t *testing.T) {
	for document, code := range map[string]string{
		`{"argv": `:                            jsondoc.BadJSON,
		`{"argv": []}`:                         problem.Usage,
		`{"argv": ["a"], "env": ["A"]}`:        problem.Usage,
		`{"argv": ["a"], "env": ["=1"]}`:       problem.Usage,
		`{"argv": ["a"], "schema_version": 2}`: jsondoc.NewerSchema,
	} {
		_, err := commandFor(document)
		testkit.Code(t, err, code)
	}
}
