package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
)

// Each script asks `completion --line TEXT` for the words that can come next, and offers files when there are none.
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
			details:  "Load it from your shell's start-up file, as in `source <(" + program + " completion bash)`.",
			examples: []string{"completion bash"},
			operands: "SHELL",
			flags:    []urfave.Flag{&urfave.StringFlag{Name: "line", Usage: "instead, list what can complete the command line `TEXT`"}},
			run:      completion,
		}
	})
}

func completion(in *invocation) error {
	scripts := completionScripts()
	script, ok := scripts[in.Args().First()]
	if !ok {
		return problem.New(problem.Usage, "there is no completion for %q", in.Args().First()).
			WithHint("%s", suggest.Hint(in.Args().First(), slices.Sorted(maps.Keys(scripts))))
	}
	if in.IsSet("line") {
		script = ""
		for _, word := range completions(in.String("line")) {
			script += word + "\n"
		}
	}
	_, err := fmt.Fprint(in.stdout, script)
	return err
}

// completions returns the words that can stand where line ends.
func completions(line string) []string {
	words := strings.Fields(line + "\x00") // The mark keeps an empty last word.
	typed := strings.TrimSuffix(words[len(words)-1], "\x00")
	before := words[min(1, len(words)-1) : len(words)-1]
	c := arrange(rootCommand(), before).command
	var candidates []string
	switch {
	case slices.Contains(before, "--"):
	case len(before) > 0 && before[len(before)-1][0] == '-' && c.takesValue(before[len(before)-1]):
		candidates = choicesOf(c.flag(before[len(before)-1]))
	case strings.HasPrefix(typed, "-"):
		candidates = c.flagNames()
	default:
		candidates = c.subcommandNames()
	}
	return slices.DeleteFunc(candidates, func(word string) bool { return !strings.HasPrefix(word, typed) })
}

// choicesOf reads the words of a choiceFlag back from its usage.
func choicesOf(flag urfave.DocGenerationFlag) []string {
	if flag == nil {
		return nil
	}
	if quoted := strings.Split(flag.GetUsage(), "`"); len(quoted) > 1 && strings.Contains(quoted[1], "|") {
		return strings.Split(quoted[1], "|")
	}
	return nil
}
