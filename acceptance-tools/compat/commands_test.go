package compat

import (
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/cli"
)

func TestCommandsAndFlagsRemain(t *testing.T) {
	const list = "surface/commands.txt"
	current := describeCommand("acceptance-tools")
	forEachRelease(t, func(t *testing.T, r release) {
		r.recordList(t, list, current)
		for _, line := range r.list(t, list) {
			if !slices.Contains(current, line) {
				t.Errorf("no longer true: %s", line)
			}
		}
	})
}

// describeCommand returns one line for each fact about a command, its flags and the commands below it.
func describeCommand(command string) []string {
	lines := []string{command}
	help, _ := call(strings.Fields(command + " --help")...)
	for _, flag := range complete(command + " --") {
		withFlag := command + " " + flag
		// --help keeps the command from running, and the line then parses only if the flag needs no value.
		if _, status := call(strings.Fields(command + " --help " + flag)...); status == 0 {
			lines = append(lines, withFlag+" takes no value")
			continue
		}
		lines = append(lines, withFlag+" takes a value")
		if strings.Contains(help, "[ "+flag+" ") {
			lines = append(lines, withFlag+" may be repeated")
		}
		for _, choice := range complete(withFlag + " ") {
			lines = append(lines, withFlag+" may be "+choice)
		}
	}
	for _, name := range complete(command + " ") {
		lines = append(lines, describeCommand(command+" "+name)...)
	}
	return lines
}

// complete returns the words that a shell would offer at the end of line.
func complete(line string) []string {
	words, _ := call("acceptance-tools", "completion", "--line", line, "bash")
	return strings.Fields(words)
}

func call(args ...string) (stdout string, status int) {
	var out, prose strings.Builder
	status = cli.Main(args, strings.NewReader(""), &out, &prose)
	return out.String(), status
}
