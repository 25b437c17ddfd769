package report

import (
	"fmt"
	"strings"

	"acceptance/acceptance-tools/internal/base/printable"
)

// maxMarkdownBytes keeps within the 1 MiB that GitHub shows of a job summary.
const maxMarkdownBytes = 900 << 10

// Markdown returns the report for a GitHub job summary. What does not fit into one is left out.
func (r Report) Markdown() string {
	var page markdownPage
	page.addBlock("# %s\n", r.Verdict())
	page.addBlock("\n**%s** (%s)\n", escapeMarkdown(r.headline().Text), escapeMarkdown(strings.Join(r.facts(), "; ")))
	for _, p := range r.Problems {
		page.addBlock("\n- Problem: %s\n", escapeMarkdown(p.Explain()))
	}
	for _, t := range r.overview() {
		page.addTable(t)
	}
	if len(r.Failures) > 0 {
		page.addBlock("\n## Failures\n")
	}
	for _, failure := range r.Failures {
		page.addBlock("\n### %s\n\n%s\n", escapeMarkdown(failure.Heading()), codeBlock(failure.Body()+"\n\n"+r.rerunHint(failure)))
	}
	for _, t := range r.details() {
		page.addTable(t)
	}
	if page.full {
		page.text.WriteString("\n**The rest is too long for a job summary. The HTML report has it.**\n")
	}
	return page.text.String()
}

// markdownPage collects blocks of Markdown, until one does not fit.
type markdownPage struct {
	text strings.Builder
	// full says that a block did not fit. That block and all later ones are left out.
	full bool
}

// addBlock adds all of a block or none of it, so that no code fence is left open.
func (p *markdownPage) addBlock(format string, args ...any) {
	block := fmt.Sprintf(format, args...)
	if p.text.Len()+len(block) > maxMarkdownBytes {
		p.full = true
	}
	if !p.full {
		p.text.WriteString(block)
	}
}

func (p *markdownPage) addTable(t table) {
	header := make([]string, len(t.Header))
	for i, heading := range t.Header {
		header[i] = escapeMarkdown(heading)
	}
	rule := "|" + strings.Repeat(" --- |", len(header))
	p.addBlock("\n## %s\n\n| %s |\n%s\n", t.Title, strings.Join(header, " | "), rule)
	for _, row := range t.Rows {
		texts := make([]string, len(row))
		for i, c := range row {
			texts[i] = c.markdown()
		}
		p.addBlock("| %s |\n", strings.Join(texts, " | "))
	}
}

func (c cell) markdown() string {
	switch c.Tone {
	case good:
		return "✅ " + escapeMarkdown(c.Text)
	case bad:
		return "❌ " + escapeMarkdown(c.Text)
	case unknown:
		return "❓ " + escapeMarkdown(c.Text)
	case draft:
		return "🚧 " + escapeMarkdown(c.Text)
	default:
		return escapeMarkdown(c.Text)
	}
}

// escapeMarkdown returns text as one line, with a backslash before every character that Markdown, or GitHub's
// mentions, links and emoji, could act on.
func escapeMarkdown(text string) string {
	const special = "\\`*_[]<>&|~#@$!:"
	var escaped strings.Builder
	for _, r := range oneLine(text) {
		if strings.ContainsRune(special, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// codeBlock returns text between two fences, which are longer than any run of backticks in it.
func codeBlock(text string) string {
	text = printable.Lines(text)
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "\n" + text + "\n" + fence
}
