package report

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// margin starts each line of users' text. Without it, CI could take such a line for a command, as in "::error::".
const margin = "| "

// Text returns the report for a terminal or a log.
func (r Report) Text() string {
	var out strings.Builder
	for _, t := range r.Overview() {
		t.writeText(&out)
	}
	for _, failure := range r.Failures {
		body := margin + strings.ReplaceAll(printable(failure.Body()), "\n", "\n"+margin)
		fmt.Fprintf(&out, "Failure: %s\n%s\n\n", oneLine(failure.Heading()), body)
	}
	for _, t := range r.Details() {
		t.writeText(&out)
	}
	for _, p := range r.Problems {
		fmt.Fprintf(&out, "Problem: %s\n", oneLine(p.Explain()))
	}
	fmt.Fprintln(&out, r.Verdict())
	return out.String()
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
