package sweep

import (
	"context"
	"strings"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/driver/probe"
	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/driver/sandbox"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/regression/records"
)

const maxOutput = 16 << 20

// trial is one run of one record. Its methods report whether they succeeded, and note a failure if not.
type trial struct {
	ctx      context.Context
	config   *config.Config
	record   records.Config
	options  sandbox.Options
	secrets  []string
	commit   string
	failures []results.CheckFailure
}

func (t *trial) fail(f results.CheckFailure) bool {
	f.Message, f.Command = process.Mask(f.Message, t.secrets), process.Mask(f.Command, t.secrets)
	f.Output = results.Clip(process.Mask(f.Output, t.secrets))
	t.failures = append(t.failures, f)
	return false
}

func (t *trial) ok(check string, err error) bool {
	return err == nil || t.fail(results.CheckFailure{Check: check, Message: err.Error()})
}

// inSandbox calls work with a new sandbox, and removes it afterwards.
func (t *trial) inSandbox(check string, work func(*sandbox.Sandbox), tools ...string) {
	box, err := probe.Equip(t.ctx, t.config, t.options, tools...)
	if t.ok(check, err) {
		work(box)
		t.ok(check, box.Remove())
	}
}

// step is a command that has to do as expected.
type step struct {
	check string
	// role starts the message of a failure.
	role   string
	argv   []string
	stdin  string
	expect records.Expect
}

func (t *trial) run(box *sandbox.Sandbox, s step) (process.Result, bool) {
	command := strings.Join(s.argv, " ")
	t.secrets = append(t.secrets, credentialsIn(command)...)
	// A mask would hide from "notContains" the very leak that it looks for.
	result, err := box.Run(t.ctx, process.Spec{Argv: s.argv, Stdin: strings.NewReader(s.stdin), Secrets: t.secrets, Raw: true, MaxOutput: maxOutput})
	_, own := box.Environment()
	if t.secrets = append(t.secrets, own...); !t.ok(s.check, err) {
		return result.Result, false
	}
	miss := unmet(s.expect, result.Result)
	return result.Result, miss == "" || t.fail(results.CheckFailure{Check: s.check, Message: s.role + " " + miss, Command: command, Output: result.Stdout + result.Stderr})
}

func (t *trial) succeeds(box *sandbox.Sandbox, s step) bool {
	_, ok := t.run(box, s)
	return ok
}

// all runs commands that must exit 0, up to the first that does not.
func (t *trial) all(box *sandbox.Sandbox, check, role string, argvs [][]string) bool {
	for _, argv := range argvs {
		if !t.succeeds(box, step{check: check, role: role, argv: argv}) {
			return false
		}
	}
	return true
}
