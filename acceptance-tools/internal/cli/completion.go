package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
)

// completionScripts returns each shell's script. A script asks `completion --line TEXT` for the words that can come
// next, and offers files when there are none.
func completionScripts() map[string]string {
	return map[string]string{
		"bash": `_acceptance_tools() {
  COMPREPLY=($("$1" completion --line "${COMP_LINE:0:COMP_POINT}" bash 2>/dev/null))
}
complete -o default -F _acceptance_tools acceptance-tools
`,
		"zsh": `#compdef acceptance-tools
_acceptance_tools() {
  local -a found
  found=(${(f)"$($words[1] completion --line "${words[1,CURRENT]}" zsh 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
compdef _acceptance_tools acceptance-tools
`,
		"fish": `function __acceptance_tools
  set -l line (commandline --cut-at-cursor --current-process)
  acceptance-tools completion --line "$line" fish 2>/dev/null | string match --regex '.+'
end
complete --command acceptance-tools --condition '__acceptance_tools >/dev/null' --no-files --arguments '(__acceptance_tools)'
`,
	}
}

func init() {
	register(func() *command {
		return &command{
			name: "completion", summary: "print the completion script for bash, zsh or fish",
			details: "Load it from your shell's start-up file, " +
				"as in `source <(" + program + " completion bash)`.",
			examples: []string{"completion bash"},
			operand:  operand{name: "SHELL"},
			flags: []urfave.Flag{
				&urfave.StringFlag{Name: "line", Usage: "instead, list what can complete the command line `TEXT`"},
			},
			run: completion,
		}
	})
}

func completion(in *invocation) error {
	shell := in.Args().First()
	scripts := completionScripts()
	script, ok := scripts[shell]
	if !ok {
		return problem.New(problem.Usage, "there is no completion for %q", shell).
			WithHint("%s", suggest.Hint(shell, slices.Sorted(maps.Keys(scripts))))
	}
	if !in.IsSet("line") {
		_, err := fmt.Fprint(in.stdout, script)
		return err
	}
	for _, word := range completions(in.String("line")) {
		if _, err := fmt.Fprintln(in.stdout, word); err != nil {
			return err
		}
	}
	return nil
}

// completions returns the words that can stand where line ends.
func completions(line string) []string {
	args, partial := splitAtCursor(line)
	var matching []string
	for _, word := range nextWords(args, partial) {
		if strings.HasPrefix(word, partial) {
			matching = append(matching, word)
		}
	}
	return matching
}

// splitAtCursor returns the finished arguments of a line that ends at the cursor, without the program's name, and the
// word that is being typed. That is "" after a space.
func splitAtCursor(line string) (args []string, partial string) {
	finished := strings.TrimRightFunc(line, func(r rune) bool { return !unicode.IsSpace(r) })
	partial = line[len(finished):]
	words := strings.Fields(finished)
	if len(words) == 0 {
		return nil, partial
	}
	return words[1:], partial
}

// nextWords returns all that can follow args: a flag's choices, the flags if partial starts like one, or the commands.
func nextWords(args []string, partial string) []string {
	if slices.Contains(args, "--") { // Only operands follow.
		return nil
	}
	c := arrange(rootCommand(), args).command
	if len(args) > 0 {
		last := args[len(args)-1]
		if strings.HasPrefix(last, "-") && c.takesValue(last) {
			return choicesOf(c.flag(last))
		}
	}
	if strings.HasPrefix(partial, "-") {
		return c.flagNames()
	}
	return c.subcommandNames()
}

// choicesOf returns the words of a flag that has several to choose from, and nothing for any other.
func choicesOf(flag urfave.Flag) []string {
	if flag, ok := flag.(*flagWithChoices); ok && len(flag.choices) > 1 {
		return flag.choices
	}
	return nil
}
