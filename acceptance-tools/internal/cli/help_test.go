package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestEveryHelpHasAnExampleOfItsOwnCommand(t *testing.T) {
	walk(rootCommand(), nil, func(c *command, path []string) {
		var help strings.Builder
		testkit.Equal(t, Main(slices.Concat([]string{program}, path, []string{"--help"}), nil, &help, &help), 0)
		testkit.Contains(t, help.String(), "Examples:\n", strings.Join(append([]string{"  " + program}, path...), " "))
		for _, example := range c.examples {
			own, _, _ := strings.Cut(example, " -- ")
			for _, flag := range regexp.MustCompile(` (--[a-z-]+)`).FindAllStringSubmatch(own, -1) {
				testkit.Contains(t, strings.Join(arrange(rootCommand(), strings.Fields(own)).command.flagNames(), " ")+" ", flag[1]+" ")
			}
		}
	})
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	page := testkit.Read(t, testkit.Repo("docs", "commands.md"))
	var table strings.Builder
	walk(rootCommand(), nil, func(c *command, path []string) {
		if c.run == nil {
			return
		}
		table.WriteString("\n## `" + strings.TrimSpace(strings.Join(path, " ")+" "+c.operands) + "`\n\n")
		table.WriteString(strings.TrimSpace(strings.ToUpper(c.summary[:1])+c.summary[1:]+".\n"+c.details) + "\n\n```sh\n")
		for _, example := range c.examples {
			table.WriteString(program + " " + example + "\n")
		}
		table.WriteString("```\n")
		if len(c.flags) > 0 {
			table.WriteString("\n| flag | |\n|---|---|\n")
		}
		for _, flag := range c.flags {
			form, usage, _ := strings.Cut(strings.ReplaceAll(flag.String(), "|", `\|`), "\t")
			form, repeats, _ := strings.Cut(form, " [ ")
			if flag.Names()[0] == "parallel" { // Its default is this machine's.
				usage, _, _ = strings.Cut(usage, " (default")
			}
			table.WriteString("| `" + form + "`" + map[bool]string{true: "…"}[repeats != ""] + " | " + strings.TrimSuffix(usage, " (default: false)") + " |\n")
		}
	})
	head, _, _ := strings.Cut(page, "<!-- generated -->\n")
	if want := head + "<!-- generated -->\n" + table.String(); *update {
		testkit.Write(t, testkit.Repo("docs", "commands.md"), want)
	} else if page != want {
		t.Error("docs/commands.md is out of date; run `make generate`")
	}
}

func TestCompletions(t *testing.T) {
	for line, want := range map[string][]string{
		"at re":                  {"regression", "report", "resolve-pass"},
		"at list ":               {"scenarios", "steps", "promises"},
		"at check --f":           {"--features", "--format"},
		"at check --format s":    {"sarif"},
		"at check --features ":   nil,
		"at nonsense --format j": nil,
		"at run -- ls --":        nil,
	} {
		testkit.Equal(t, completions(line), want)
	}
}
