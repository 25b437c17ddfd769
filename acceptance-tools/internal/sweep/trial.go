package sweep

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/probe"
	"acceptance/acceptance-tools/internal/process"
	"acceptance/acceptance-tools/internal/regression"
	"acceptance/acceptance-tools/internal/results"
	"acceptance/acceptance-tools/internal/sandbox"
)

// trial is one run of one record. Its methods report whether they succeeded, and note a failure if not.
type trial struct {
	ctx      context.Context
	config   *config.Config
	record   regression.Config
	options  sandbox.Options
	secrets  []string
	commit   string
	failures []results.CheckFailure
}

func (t *trial) fail(f results.CheckFailure) bool {
	f.Message, f.Command = process.Mask(f.Message, t.secrets), process.Mask(f.Command, t.secrets)
	f.Output = results.Clip(f.Output)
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
	expect regression.Expect
}

func (t *trial) run(box *sandbox.Sandbox, s step) (stdout string, ok bool) {
	result, err := box.Run(t.ctx, process.Spec{Argv: s.argv, Stdin: strings.NewReader(s.stdin), Secrets: t.secrets, MaxOutput: 16 << 20})
	if !t.ok(s.check, err) {
		return "", false
	}
	if miss := unmet(s.expect, result.Result); miss != "" {
		return "", t.fail(results.CheckFailure{Check: s.check, Message: s.role + " " + miss, Command: strings.Join(s.argv, " "), Output: result.Stdout + result.Stderr})
	}
	return result.Stdout, true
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

// unmet says how a result falls short, or returns "". A command that did not exit by itself meets no expectation.
func unmet(want regression.Expect, got process.Result) string {
	switch {
	case got.Outcome != process.Exited || len(got.Problems) > 0:
		return got.Describe()
	case want.Exit == regression.Nonzero && (got.ExitCode == 126 || got.ExitCode == 127):
		return got.Describe() + ", which means that something could not start"
	case want.Exit == regression.Nonzero && got.ExitCode == 0:
		return "exited 0, but had to fail"
	case want.Exit == "" && got.ExitCode != 0:
		return got.Describe()
	case want.Exit != "" && want.Exit != regression.Nonzero && string(want.Exit) != strconv.Itoa(got.ExitCode):
		return fmt.Sprintf("%s instead of %s", got.Describe(), want.Exit)
	}
	return unmetOutput(want, got.Stdout+got.Stderr, got.Truncated)
}

func unmetOutput(want regression.Expect, output string, truncated bool) string {
	for _, text := range want.Contains.List() {
		if !strings.Contains(output, text) {
			return fmt.Sprintf("did not print %q", text)
		}
	}
	for _, text := range want.NotContains.List() {
		if strings.Contains(output, text) {
			return fmt.Sprintf("printed %q", text)
		} else if truncated {
			return fmt.Sprintf("printed too much to be sure that %q is not in it", text)
		}
	}
	for _, pattern := range want.Matches.List() {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(output) { // The record's rules have compiled it.
			return fmt.Sprintf("printed nothing that matches %q", pattern)
		}
	}
	return ""
}

// interpreted returns the command for a script's path. The usual kinds need no #! line or mode, which Windows lacks.
func interpreted(script string, windows bool) []string {
	script = "./" + filepath.ToSlash(filepath.Clean(script))
	python := map[bool]string{false: "python3", true: "python"}[windows]
	interpreters := map[string]string{".js": "node", ".mjs": "node", ".cjs": "node", ".py": python, ".sh": "bash"}
	if interpreter, ok := interpreters[filepath.Ext(script)]; ok {
		return []string{interpreter, script}
	}
	return []string{script}
}
