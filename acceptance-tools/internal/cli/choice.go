package cli

import (
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
)

// flagWithChoices is a flag that takes one of a few words, which completion offers.
type flagWithChoices struct {
	*urfave.StringFlag
	choices []string
}

// choiceFlag returns a flag that refuses any word but the choices. Its usage is completed by listing them.
func choiceFlag(name, usage string, choices ...string) *flagWithChoices {
	check := func(_ *urfave.Context, value string) error {
		if slices.Contains(choices, value) {
			return nil
		}
		return problem.New(problem.Usage, "--%s cannot be %q", name, value).WithHint("%s", suggest.Hint(value, choices))
	}
	return &flagWithChoices{
		StringFlag: &urfave.StringFlag{Name: name, Usage: usage + " `" + strings.Join(choices, "|") + "`", Action: check},
		choices:    choices,
	}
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
