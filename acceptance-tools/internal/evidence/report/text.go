package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"acceptance/acceptance-tools/internal/base/printable"
)

// margin starts each line of users' text. Without it, CI could take such a line for a command, as in "::error::".
const margin = "| "

// Text returns the report for a terminal or a log.
func (r Report) Text() string {
	var out strings.Builder
	for _, t := range r.overview() {
		t.writeText(&out)
	}
	for _, failure := range r.Failures {
		r.writeFailure(&out, failure)
	}
	for _, t := range r.details() {
		t.writeText(&out)
	}
	for _, p := range r.Problems {
		fmt.Fprintf(&out, "Problem: %s\n", oneLine(p.Explain()))
	}
	fmt.Fprintf(&out, "%s (%s)\n", r.headline().Text, oneLine(strings.Join(r.facts(), "; ")))
	fmt.Fprintln(&out, r.Verdict())
	return out.String()
}

// FailuresOf returns the failures of one pass for a build's console, or "" if it has none.
func (r Report) FailuresOf(pass string) string {
	const mostShown = 50
	var out strings.Builder
	failures := slices.DeleteFunc(slices.Clone(r.Failures), func(failure Failure) bool { return failure.Pass != pass })
	for _, failure := range failures[:min(len(failures), mostShown)] {
		r.writeFailure(&out, failure)
	}
	if more := len(failures) - mostShown; more > 0 {
		fmt.Fprintf(&out, "Only the report shows the other %d.\n\n", more)
	}
	return out.String()
}

func (r Report) writeFailure(out *strings.Builder, failure Failure) {
	body := margin + strings.ReplaceAll(printable.Lines(failure.Body()), "\n", "\n"+margin)
	fmt.Fprintf(out, "Failure: %s\n%s\n%s\n\n", oneLine(failure.Heading()), body, r.rerunHint(failure))
}

func (r Report) rerunHint(failure Failure) string {
	return "Run it again: " + r.rerunLine(failure.kind, failure.scenario)
}

// writeText writes the table in aligned columns, and an empty line after it.
func (t table) writeText(out *strings.Builder) {
	const minWidth, tabWidth, padding, flags = 0, 0, 2, 0
	columns := tabwriter.NewWriter(out, minWidth, tabWidth, padding, ' ', flags)
	fmt.Fprintln(columns, t.Title)
	fmt.Fprintln(columns, margin+strings.Join(t.Header, "\t"))
	for _, row := range t.Rows {
		texts := make([]string, len(row))
		for i, c := range row {
			texts[i] = oneLine(c.Text)
		}
		fmt.Fprintln(columns, margin+strings.Join(texts, "\t"))
	}
	fmt.Fprintln(columns)
	_ = columns.Flush() // A strings.Builder never fails.
}
