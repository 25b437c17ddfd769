package probe

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/driver/sandbox"
)

// locate finds a tool's program in the sandbox's configured folders, or else on the caller's PATH.
func locate(c *config.Config, tool config.Tool) (string, error) {
	if strings.ContainsAny(tool.Command, `/\`) {
		return exec.LookPath(c.Path(tool.Command))
	}
	for _, dir := range c.Sandbox.Path {
		if path, err := exec.LookPath(filepath.Join(dir, tool.Command)); err == nil {
			return path, nil
		}
	}
	return exec.LookPath(tool.Command)
}

// Equip makes a sandbox for the named tools: their programs are on its PATH, and of the caller's variables and home
// it gets what their declarations name, and nothing of any other tool's.
func Equip(ctx context.Context, c *config.Config, options sandbox.Options, names ...string) (*sandbox.Sandbox, error) {
	options.Settings = c.Sandbox
	for _, name := range names {
		if err := c.Probe.RequireDeclared(name); err != nil {
			return nil, err
		}
		tool := c.Probe.Tools[name]
		if program, err := locate(c, tool); err == nil {
			// Last, since a folder such as /usr/bin may also hold another build of the CLI under test.
			options.Settings.Path = slices.Concat(options.Settings.Path, []string{filepath.Dir(program)})
		}
		options.PassEnv, options.SignIn = slices.Concat(options.PassEnv, tool.PassEnv), slices.Concat(options.SignIn, tool.Paths)
	}
	return sandbox.Create(ctx, options)
}

// Prompt returns the command that gives an agent a prompt.
func Prompt(tool config.Tool, prompt string) []string {
	argv := slices.Clone(tool.Prompt)
	for i, word := range argv {
		argv[i] = strings.ReplaceAll(word, config.PromptMark, prompt)
	}
	return argv
}
