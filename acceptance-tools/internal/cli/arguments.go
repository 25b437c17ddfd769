package cli

import (
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"
)

// commandLine is what can be known of a command line before its flags are parsed, and so even if they do not parse.
type commandLine struct {
	command     *command
	asksForJSON bool
	// args has the command's name first, then the flags, then the operands: the only order that the library reads.
	args []string
}

func arrange(root *command, args []string) commandLine {
	line := commandLine{command: root}
	var flags, operands []string
	for len(args) > 0 {
		arg, taken := args[0], 1
		switch sub := line.command.subcommand(arg); {
		case arg == "--":
			operands, taken = append(operands, args[1:]...), len(args)
		case len(arg) > 1 && arg[0] == '-':
			if line.command.takesValue(arg) {
				if len(args) == 1 { // Left last, for the library to say that its value is missing.
					return commandLine{line.command, line.asksForJSON, slices.Concat(line.args, flags, args)}
				}
				taken = 2
			}
			flags = append(flags, args[:taken]...)
			line.asksForJSON = line.asksForJSON || strings.TrimLeft(strings.Join(args[:taken], "="), "-") == "format=json"
		case sub != nil && operands == nil:
			line.command, line.args = sub, append(line.args, arg)
		case line.command.takesCommand:
			operands, taken = args, len(args)
		default:
			operands = append(operands, arg)
		}
		args = args[taken:]
	}
	if line.command.run == nil && operands != nil && operands[0] != "help" {
		flags = nil // They belong to the mistyped command, which is the mistake to report.
	}
	line.args = slices.Concat(line.args, flags, []string{"--"}, operands)
	return line
}

// flag returns the flag that arg names, or nil.
func (c *command) flag(arg string) urfave.DocGenerationFlag {
	for _, flag := range c.allFlags() {
		if slices.Contains(flag.Names(), strings.TrimLeft(arg, "-")) {
			return flag.(urfave.DocGenerationFlag)
		}
	}
	return nil
}

// takesValue reports whether arg is a flag whose value is the next argument. --format does even where it is unknown,
// so that a mistyped command still answers in JSON.
func (c *command) takesValue(arg string) bool {
	flag := c.flag(arg)
	return flag != nil && flag.TakesValue() || arg == "--format"
}
