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

// writeLine writes one line, whatever line ends or escape codes an author put into the arguments.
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
	for _, scenario := range list.Scenarios {
		tags := strings.Join(scenario.Tags, " ")
		writeLine(w, "%s: %s (%s) %s", scenario.Place, scenario.Name, gatesWord(scenario.Gates), tags)
	}
}

// WriteText writes each id, and its scenarios below it.
func (list Promises) WriteText(w io.Writer) {
	for _, promise := range list.Promises {
		writeLine(w, "%s (%s)", promise.ID, gatesWord(promise.Gates))
		for _, scenario := range promise.Scenarios {
			writeLine(w, "  %s: %s (%s)", scenario.Place, scenario.Name, gatesWord(scenario.Gates))
		}
	}
}

// WriteText writes a line for each definition.
func (list Steps) WriteText(w io.Writer) {
	for _, step := range list.Steps {
		writeLine(w, "%s: %s %s (uses: %d)", step.Place, strings.TrimPrefix(step.Keyword, "@"), step.Pattern, step.Uses)
	}
}
