package cli

import (
	"strings"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
)

// withHelpHint points a mistake to the help of the command that a user calls as path.
func withHelpHint(mistake problem.Problem, path string) problem.Problem {
	return mistake.WithHint("see `%s --help`", path)
}

// flagMistake explains the error of flags that did not parse.
func (c *command) flagMistake(path string, err error) problem.Problem {
	// Go's flag package has no type for this error, so only its text names the flag.
	if name, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); ok {
		return problem.New(problem.Usage, "`%s` has no flag --%s", path, name).
			WithHint("%s", suggest.Hint("--"+name, c.flagNames()))
	}
	return withHelpHint(problem.New(problem.Usage, "%v", err), path)
}

// subcommandMistake explains a command line that ends at a group, without naming one of its commands.
func (c *command) subcommandMistake(path string, given urfave.Args) problem.Problem {
	names := c.subcommandNames()
	if !given.Present() {
		return withHelpHint(problem.New(problem.Usage, "name a command: %s", strings.Join(names, ", ")), path)
	}
	return problem.New(problem.Usage, "unknown command %q", given.First()).
		WithHint("%s", suggest.Hint(given.First(), names))
}

// checkUsage returns a Usage problem if a required flag is missing, or there are too few or too many operands.
func (c *command) checkUsage(parsed *urfave.Context) error {
	for _, name := range c.required {
		if !parsed.IsSet(name) || parsed.Value(name) == "" {
			return problem.New(problem.Usage, "--%s is required", name)
		}
	}
	return parseOperands(c.operands).check(parsed.Args().Slice())
}

// operandRule says how many operands a command takes.
type operandRule struct {
	// required names the operands that must be given. They come first.
	required []string
	// optional is how many more may follow, unless the number is unlimited.
	optional  int
	unlimited bool
}

// parseOperands reads the operands as a command declares them for its help, such as "DIR" or "-- [CMD...]".
func parseOperands(declared string) operandRule {
	rule := operandRule{unlimited: strings.Contains(declared, "...")}
	for word := range strings.FieldsSeq(strings.TrimPrefix(declared, "-- ")) {
		if strings.HasPrefix(word, "[") {
			rule.optional++
		} else {
			rule.required = append(rule.required, strings.TrimSuffix(word, "..."))
		}
	}
	return rule
}

func (r operandRule) check(given []string) error {
	if len(given) < len(r.required) {
		return problem.New(problem.Usage, "%s is missing", r.required[len(given)])
	}
	if most := len(r.required) + r.optional; len(given) > most && !r.unlimited {
		return problem.New(problem.Usage, "unexpected argument %q", given[most])
	}
	return nil
}
