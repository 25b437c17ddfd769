package setup

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// runner stands in for GitHub's: it runs the shell steps of one job.
type runner struct {
	t   *testing.T
	job job
	// workspace is the checkout, temp is RUNNER_TEMP, and bin is first on the PATH.
	workspace, temp, bin string
	// context holds the values of ${{ }}, such as "matrix.os". Any other is empty, as on GitHub.
	context map[string]string
	env     map[string]string
}

func newRunner(t *testing.T, j job) *runner {
	t.Helper()
	needUnixTools(t)
	r := &runner{t: t, job: j, workspace: t.TempDir(), temp: t.TempDir(), bin: t.TempDir()}
	r.context = map[string]string{"runner.temp": r.temp}
	r.env = map[string]string{
		"PATH":                r.bin + ":" + os.Getenv("PATH"),
		"HOME":                t.TempDir(),
		"PINS":                "pins.json",
		"RUNNER_OS":           "macOS",
		"RUNNER_ARCH":         "ARM64",
		"RUNNER_TEMP":         r.temp,
		"GITHUB_WORKSPACE":    r.workspace,
		"GITHUB_PATH":         r.temp + "/path",
		"GITHUB_ENV":          r.temp + "/env",
		"GITHUB_STEP_SUMMARY": r.temp + "/summary",
	}
	return r
}

// suites returns the rows of the job's matrix of suites.
func (j job) suites() []any {
	return j.Strategy["matrix"].(map[string]any)["suite"].([]any)
}

// pickSuite makes this the leg of a row of the matrix.
func (r *runner) pickSuite(row int) {
	for key, value := range r.job.suites()[row].(map[string]any) {
		r.context["matrix.suite."+key] = value.(string)
	}
}

func (r *runner) expand(value any) string {
	expression := regexp.MustCompile(`\$\{\{ (\S+)(?: \|\| (\S+))? \}\}`)
	return expression.ReplaceAllStringFunc(fmt.Sprint(value), func(found string) string {
		names := expression.FindStringSubmatch(found)
		return cmp.Or(r.context[names[1]], r.context[names[2]])
	})
}

// input returns what the job gives to the first step that has an input of that name.
func (r *runner) input(name string) string {
	return r.inputOf("", name)
}

// inputOf is input for the steps whose action has that text in its name.
func (r *runner) inputOf(action, name string) string {
	for _, s := range r.job.Steps {
		if value, given := s.With[name]; given && strings.Contains(s.Uses, action) {
			return r.expand(value)
		}
	}
	return ""
}

// install puts a shell script on the PATH.
func (r *runner) install(program, script string) {
	r.t.Helper()
	testkit.Must(r.t, os.WriteFile(filepath.Join(r.bin, program), []byte("#!/bin/sh\n"+script+"\n"), 0o777))
}

func (r *runner) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = r.workspace
	for name, value := range r.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// step returns the command of the step with that name, as GitHub starts it for `shell: bash`.
func (r *runner) step(name string) *exec.Cmd {
	r.t.Helper()
	s := r.job.step(r.t, name)
	cmd := r.command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
	if s.Dir != "" {
		cmd.Dir = r.expand(s.Dir)
	}
	env := map[string]string{}
	maps.Copy(env, r.job.Env)
	maps.Copy(env, s.Env)
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+r.expand(value))
	}
	return cmd
}
