package list

import (
	"fmt"
	"io"
	"strings"

	"acceptance/acceptance-tools/internal/suite/features"
)

// String returns "file:line".
func (p Place) String() string {
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// writeLine keeps each entry on one line, whatever its author wrote.
func writeLine(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, features.Printable(strings.TrimRight(fmt.Sprintf(format, args...), " ")))
}

func gatesWord(gates bool) string {
	if gates {
		return "gates"
	}
	return "does not gate"
}

// WriteText writes a line for each scenario.
func (list Scenarios) WriteText(w io.Writer) {
	for _, one := range list.Scenarios {
		writeLine(w, "%s: %s (%s) %s", one.Place, one.Name, gatesWord(one.Gates), strings.Join(one.Tags, " "))
	}
}

// WriteText writes each id, and its scenarios below it.
func (list Promises) WriteText(w io.Writer) {
	for _, promise := range list.Promises {
		writeLine(w, "%s (%s)", promise.ID, gatesWord(promise.Gates))
		for _, one := range promise.Scenarios {
			writeLine(w, "  %s: %s (%s)", one.Place, one.Name, gatesWord(one.Gates))
		}
	}
}

// WriteText writes a line for each definition.
func (list Steps) WriteText(w io.Writer) {
	for _, step := range list.Steps {
		writeLine(w, "%s: %s %s (uses: %d)", step.Place, strings.TrimPrefix(step.Keyword, "@"), step.Pattern, step.Uses)
	}
}
