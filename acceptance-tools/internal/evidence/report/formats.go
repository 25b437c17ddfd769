package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"strings"
	"text/tabwriter"
	"unicode"
)

// maxMarkdown keeps within the 1 MiB that GitHub shows of a job summary.
const maxMarkdown = 900 << 10

// printable replaces what a terminal would obey instead of showing.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return '\uFFFD'
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(printable(text)), " ")
}

// Text returns the report for a terminal or a log. Users' text never starts a line, where CI would look for commands.
func (r Report) Text() string {
	var out strings.Builder
	tables := func(sections []section) {
		for _, s := range sections {
			table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
			fmt.Fprintf(table, "%s\n| %s\n", s.Title, strings.Join(s.Header, "\t"))
			for _, row := range s.Rows {
				fmt.Fprintf(table, "| %s\n", joinCells(row, "\t", func(c cell) string { return oneLine(c.Text) }))
			}
			fmt.Fprintln(table)
			_ = table.Flush() // A strings.Builder never fails.
		}
	}
	tables(r.Overview())
	for _, f := range r.Failures {
		fmt.Fprintf(&out, "Failure: %s\n| %s\n\n", oneLine(f.Heading()), strings.ReplaceAll(printable(f.Body()), "\n", "\n| "))
	}
	tables(r.Details())
	for _, p := range r.Problems {
		fmt.Fprintf(&out, "Problem: %s\n", oneLine(p.Explain()))
	}
	return out.String() + r.Verdict() + "\n"
}

func joinCells(row []cell, separator string, show func(cell) string) string {
	shown := make([]string, len(row))
	for i, c := range row {
		shown[i] = show(c)
	}
	return strings.Join(shown, separator)
}

// inline escapes every character that Markdown, or GitHub's mentions, links and emoji, could act on.
func inline(text string) string {
	var escaped strings.Builder
	for _, r := range oneLine(text) {
		if strings.ContainsRune("\\`*_[]<>&|~#@$!:", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// Markdown returns the report for a GitHub job summary.
func (r Report) Markdown() string {
	var out strings.Builder
	cut := false
	add := func(format string, args ...any) { // Whole blocks or none, so that no fence is left open.
		block := fmt.Sprintf(format, args...)
		if cut = cut || out.Len()+len(block) > maxMarkdown; !cut {
			out.WriteString(block)
		}
	}
	marks := map[string]string{"good": "✅ ", "bad": "❌ "}
	tables := func(sections []section) {
		for _, s := range sections {
			add("\n## %s\n\n| %s |\n|%s\n", s.Title, joinCells(texts(s.Header...), " | ", func(c cell) string { return inline(c.Text) }), strings.Repeat(" --- |", len(s.Header)))
			for _, row := range s.Rows {
				add("| %s |\n", joinCells(row, " | ", func(c cell) string { return marks[c.Tone] + inline(c.Text) }))
			}
		}
	}
	add("# %s\n", r.Verdict())
	for _, p := range r.Problems {
		add("\n- Problem: %s\n", inline(p.Explain()))
	}
	tables(r.Overview())
	if len(r.Failures) > 0 {
		add("\n## Failures\n")
	}
	for _, f := range r.Failures {
		body, fence := printable(f.Body()), "```"
		for strings.Contains(body, fence) {
			fence += fence
		}
		add("\n### %s\n\n%s\n%s\n%s\n", inline(f.Heading()), fence, body, fence)
	}
	tables(r.Details())
	if cut {
		out.WriteString("\n**The rest is too long for a job summary. The HTML report has it.**\n")
	}
	return out.String()
}

//go:embed page.html
var page string

// HTML returns the report as one page that loads nothing.
func (r Report) HTML() (string, error) {
	parsed, err := template.New("page").Parse(page)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = parsed.Execute(&out, r)
	return out.String(), err
}
