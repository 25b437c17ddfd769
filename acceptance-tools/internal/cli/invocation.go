package cli

import (
	"io"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
	"acceptance/acceptance-tools/internal/config"
)

// invocation is one run of a command: its parsed flags and operands, and its streams.
type invocation struct {
	*urfave.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	// printed keeps a later error from adding a second document to stdout.
	printed bool
}

func (in *invocation) config() (*config.Config, error) {
	return config.Load(in.String("config"))
}

func (in *invocation) wantsJSON() bool {
	return in.String("format") == "json"
}

// print writes the command's one JSON document.
func (in *invocation) print(document any) error {
	in.printed = true
	return jsondoc.Print(in.stdout, document)
}

// show prints document under --format json, and otherwise has text write to stdout.
func (in *invocation) show(document any, text func(w io.Writer)) error {
	if in.wantsJSON() {
		return in.print(document)
	}
	text(in.stdout)
	return nil
}

// formatFlag is --format, with text as the default, json, and any others.
func formatFlag(others ...string) urfave.Flag {
	flag := choiceFlag("format", "print the result as", append([]string{"text", "json"}, others...)...)
	flag.Value = "text"
	return flag
}

// jsonOnlyFlag is --format for a command that prints JSON anyway, so that a caller can always ask for it.
func jsonOnlyFlag() urfave.Flag {
	return choiceFlag("format", "print the result, as by default, as", "json")
}

// choiceFlag is a flag that takes one of a few words. Its usage is completed by listing them.
func choiceFlag(name, usage string, choices ...string) *urfave.StringFlag {
	return &urfave.StringFlag{
		Name: name, Usage: usage + " `" + strings.Join(choices, "|") + "`",
		Action: func(_ *urfave.Context, value string) error {
			if slices.Contains(choices, value) {
				return nil
			}
			return problem.New(problem.Usage, "--%s cannot be %q", name, value).WithHint("%s", suggest.Hint(value, choices))
		},
	}
}
