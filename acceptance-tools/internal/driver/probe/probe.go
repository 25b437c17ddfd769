// Package probe finds out which of the declared external tools are installed and signed in, and makes sandboxes in
// which they can work.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/driver/sandbox"
)

// Codes of this package's problems.
const (
	CoreToolMissing = "CORE_TOOL_MISSING"
)

// The usual limits of a sign-in command and of a smoke test.
const (
	SignInLimit = 10 * time.Second
	SmokeLimit  = 2 * time.Minute
)

const (
	yes, no, unknown         = "yes", "no", "unknown"
	smokePassed, smokeFailed = "passed", "failed"
)

// Limits says how long a tool may take. Without a Smoke limit there is no smoke test.
type Limits struct {
	SignIn, Smoke time.Duration
}

// All probes every declared tool, all at once.
func All(ctx context.Context, c *config.Config, limits Limits) (Report, error) {
	names := slices.SortedFunc(maps.Keys(c.Probe.Tools), func(a, b string) int {
		return cmp.Or(cmp.Compare(c.Probe.Tools[a].Tier, c.Probe.Tools[b].Tier), cmp.Compare(a, b))
	})
	tools, failures := make([]Status, len(names)), make([]error, len(names))
	var running sync.WaitGroup
	for i, name := range names {
		running.Go(func() { tools[i], failures[i] = One(ctx, c, name, limits) })
	}
	running.Wait()
	return reportOf(tools), cmp.Or(context.Cause(ctx), errors.Join(failures...))
}

// One probes a tool in a sandbox like the one that its scenarios get, so that the answer holds there.
func One(ctx context.Context, c *config.Config, name string, limits Limits) (status Status, err error) {
	tool := c.Probe.Tools[name]
	status = Status{Name: name, Tier: tool.Tier, Agent: tool.Agent, SignedIn: unknown}
	if program, _ := locate(c, tool); program == "" {
		status.Reason = fmt.Sprintf("%s is not installed", filepath.Base(tool.Command))
		return status, nil
	}
	status.Installed, status.Usable, status.Reason = true, true, "no sign-in command is known"
	smoke := limits.Smoke > 0 && tool.Agent
	if len(tool.SignedIn) == 0 && !smoke {
		return status, nil
	}
	box, err := Equip(ctx, c, sandbox.Options{}, name)
	if err != nil {
		if p := problem.From(err); p.Code == sandbox.BadSignIn {
			status.Usable, status.Reason, err = false, p.Message, nil
		}
		return status, err
	}
	if len(tool.SignedIn) > 0 {
		err = status.askSignIn(ctx, box, tool, limits.SignIn)
	}
	if err == nil && smoke && status.Usable {
		err = status.askForAFile(ctx, box, tool, limits.Smoke)
	}
	return status, errors.Join(err, box.Remove())
}

// askSignIn keeps the command's output out of the reason, which is published: it may name an account.
func (s *Status) askSignIn(ctx context.Context, box *sandbox.Sandbox, tool config.Tool, limit time.Duration) error {
	result, err := box.Run(ctx, process.Spec{Argv: tool.SignedIn, Timeout: limit, Grace: new(time.Duration(0))})
	asked := "`" + strings.Join(tool.SignedIn, " ") + "` "
	switch {
	case result.Outcome != process.Exited || len(result.Problems) > 0:
		s.Reason = asked + result.Describe()
	case result.ExitCode != 0:
		s.SignedIn, s.Reason = no, "not signed in: "+asked+result.Describe()
	case tool.SignedOut != "" && regexp.MustCompile(tool.SignedOut).MatchString(result.Stdout+result.Stderr):
		s.SignedIn, s.Reason = no, "not signed in: "+asked+"says so"
	default:
		s.SignedIn, s.Reason = yes, ""
	}
	s.Usable = s.SignedIn == yes
	return err
}

func (s *Status) askForAFile(ctx context.Context, box *sandbox.Sandbox, tool config.Tool, limit time.Duration) error {
	s.Smoke, s.Usable, s.Reason = smokeFailed, false, `it has no "prompt" command to smoke-test`
	if len(tool.Prompt) == 0 {
		return nil
	}
	file := filepath.Join(box.Work, "smoke.txt")
	result, err := box.Run(ctx, process.Spec{Argv: Prompt(tool, "Create an empty file, and do nothing else. Its path is "+file), Timeout: limit})
	info, absent := os.Lstat(file)
	switch {
	case !result.OK():
		s.Reason = "asked to create a file, it " + result.Describe()
	case absent != nil || !info.Mode().IsRegular():
		s.Reason = "asked to create a file, it exited 0 without one"
	default:
		s.Smoke, s.Usable, s.Reason = smokePassed, true, ""
	}
	return err
}
