package issues

import (
	"fmt"
	"regexp"
	"strings"

	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/regression/sweep"
)

// GitHub takes a title of 256 characters and a body of 65,536. These leave room for the key and the fixed text.
const (
	maxTitleBytes  = 180
	maxQuotedBytes = 60_000
)

// titleOf returns the task's title on one line, followed by its key. A title is no Markdown, but for code spans,
// mentions and references.
func titleOf(task sweep.FixTask) string {
	const zeroWidthSpace = "\u200b"
	title := printable.Line(strings.Join(strings.Fields(task.Title), " "))
	title = strings.NewReplacer("@", "@"+zeroWidthSpace, "#", "#"+zeroWidthSpace, "`", "'").Replace(title)
	if len(title) > maxTitleBytes {
		title = strings.ToValidUTF8(title[:maxTitleBytes], "") + "…"
	}
	return title + " [" + task.Key + "]"
}

// bodyOf returns the body for one fix task, as each system has raised it.
func bodyOf(m marker, tasks []sweep.FixTask) string {
	var body strings.Builder
	fmt.Fprintf(&body, "%s\n\nA standing check failed in %s. Each night on which it fails rewrites this text, and "+
		"the issue is closed once its record has passed on every system.\n", m, theNightly(tasks[0].RunURL))
	for _, task := range tasks {
		fmt.Fprintf(&body, "\n---\n\n%s\n", quote(describe(task), maxQuotedBytes/len(tasks)))
	}
	return strings.TrimSpace(body.String())
}

// theNightly returns those words, as a link to the run's page if url is plainly an address.
func theNightly(url string) string {
	if !regexp.MustCompile(`^https://[\w./:-]{1,500}$`).MatchString(url) {
		return "the nightly"
	}
	return "[the nightly](" + url + ")"
}

// describe returns all that a task says, as plain text.
func describe(task sweep.FixTask) string {
	var text strings.Builder
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "%s: %s\n", label, value)
		}
	}
	line("system", task.OS)
	line("record", task.ScenarioID)
	line("task", task.SourceTaskID)
	line("huddle", task.HuddleID)
	line("cloned commit", task.Commit)
	for _, failure := range task.Failures {
		fmt.Fprintf(&text, "\n%s: %s\n", failure.Step, failure.Message)
		line("criterion", failure.Criterion)
		line("command", failure.Command)
		if failure.Output != "" {
			fmt.Fprintf(&text, "output:\n%s\n", strings.TrimRight(failure.Output, "\r\n"))
		}
	}
	return strings.TrimSpace(text.String())
}

// quote returns text as an indented code block, which no line can end and in which nothing is markup or a mention. Of a
// block that is longer than about limit bytes, it keeps the start and the end.
func quote(text string, limit int) string {
	const indent = "    "
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i, line := range lines {
		lines[i] = indent + printable.Line(line)
	}
	block := strings.Join(lines, "\n")
	if len(block) <= limit {
		return block
	}
	start, end := block[:limit/2], block[len(block)-limit/2:]
	return strings.ToValidUTF8(start+"\n"+indent+"[…]\n"+indent+end, "") // A cut may have split a character.
}
