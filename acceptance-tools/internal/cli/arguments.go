package cli

import (
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"
)

// commandLine is what can be known of a command line before its flags are parsed, and so even if they do not parse.
type commandLine struct {
	// command is the innermost one that the line names, and names are the words that lead to it.
	command *command
	names   []string
	// flags holds each flag, followed by its value if that is an argument of its own.
	flags    []string
	operands []string
	// lacksValue says that the line ends in a flag that needs a value.
	lacksValue  bool
	asksForJSON bool
}

// arrange sorts the arguments into names of commands, flags and operands, which a user may mix.
func arrange(root *command, args []string) commandLine {
	line := commandLine{command: root}
	for len(args) > 0 {
		args = line.take(args)
	}
	return line
}

// take records the first argument, with those that belong to it, and returns the rest.
func (l *commandLine) take(args []string) (rest []string) {
	arg, rest := args[0], args[1:]
	sub := l.command.subcommand(arg)
	switch {
	case arg == "--":
		l.operands = append(l.operands, rest...)
		return nil
	case strings.HasPrefix(arg, "-") && arg != "-":
		return l.takeFlag(arg, rest)
	case sub != nil && len(l.operands) == 0:
		l.command = sub
		l.names = append(l.names, arg)
		return rest
	case l.command.takesCommand:
		l.operands = args
		return nil
	default:
		l.operands = append(l.operands, arg)
		return rest
	}
}

// takeFlag records a flag, with its value if that is the first of the following arguments, and returns the others.
func (l *commandLine) takeFlag(flag string, following []string) (rest []string) {
	l.flags = append(l.flags, flag)
	if !l.command.takesValue(flag) {
		name, value, _ := strings.Cut(flag, "=")
		l.noteIfJSON(name, value)
		return following
	}
	if len(following) == 0 {
		l.lacksValue = true
		return nil
	}
	value := following[0]
	l.flags = append(l.flags, value)
	l.noteIfJSON(flag, value)
	return following[1:]
}

// noteIfJSON sets asksForJSON if the flag is --format and its value is json.
func (l *commandLine) noteIfJSON(flag, value string) {
	if strings.TrimLeft(flag, "-") == "format" && value == "json" {
		l.asksForJSON = true
	}
}

// inLibraryOrder returns the arguments in the only order that the library reads: names, flags, operands.
func (l *commandLine) inLibraryOrder() []string {
	if l.lacksValue { // The flag stays last, for the library to say that its value is missing.
		return slices.Concat(l.names, l.flags)
	}
	flags := l.flags
	isMistyped := l.command.isGroup() && len(l.operands) > 0 && l.operands[0] != "help"
	if isMistyped {
		flags = nil // They belong to the command that was meant, whose name is the mistake to report.
	}
	return slices.Concat(l.names, flags, []string{"--"}, l.operands)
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

// takesValue reports whether arg is a flag whose value is the next argument. --format always counts as one, even
// for a command without that flag, so that a mistyped command still answers in JSON.
func (c *command) takesValue(arg string) bool {
	if arg == "--format" {
		return true
	}
	flag := c.flag(arg)
	return flag != nil && flag.TakesValue()
}
