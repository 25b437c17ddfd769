package list

import (
	"fmt"
	"io"
	"strings"

	"acceptance/acceptance-tools/internal/base/printable"
)

// String returns "file:line".
func (p Place) String() string {
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// writeLine writes one line, whatever line ends or escape codes an author put into the arguments.
func writeLine(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, printable.Line(strings.TrimRight(fmt.Sprintf(format, args...), " ")))
}

// standing says what the passes do with a scenario, or with the scenarios of a promise.
func standing(gates, inNoPass bool) string {
	switch {
	case gates:
		return "gates"
	case inNoPass:
		return "does not gate: no pass runs it"
	}
	return "does not gate"
}

// note returns what stands in parentheses after a scenario's name.
func (s Scenario) note() string {
	if s.Suite == "" {
		return standing(s.Gates, s.InNoPass)
	}
	return standing(s.Gates, s.InNoPass) + "; suite " + s.Suite
}

// WriteText writes a line for each scenario.
func (list Scenarios) WriteText(w io.Writer) {
	for _, scenario := range list.Scenarios {
		tags := strings.Join(scenario.Tags, " ")
		writeLine(w, "%s: %s (%s) %s", scenario.Place, scenario.Name, scenario.note(), tags)
	}
}

// WriteText writes each id, and its scenarios below it.
func (list Promises) WriteText(w io.Writer) {
	for _, promise := range list.Promises {
		writeLine(w, "%s (%s)", promise.ID, standing(promise.Gates, promise.InNoPass))
		for _, scenario := range promise.Scenarios {
			writeLine(w, "  %s: %s (%s)", scenario.Place, scenario.Name, scenario.note())
		}
	}
}

// WriteText writes a line for each definition.
func (list Steps) WriteText(w io.Writer) {
	for _, step := range list.Steps {
		keyword := strings.TrimPrefix(step.Keyword, "@")
		switch {
		case step.Standard:
			writeLine(w, "standard: %s %s (uses: %d)", keyword, step.Pattern, step.Uses)
		case keyword == "":
			writeLine(w, "%s: %s (uses: %d), of %s", step.Place, step.Pattern, step.Uses, step.Owner)
		default:
			writeLine(w, "%s: %s %s (uses: %d)", step.Place, keyword, step.Pattern, step.Uses)
		}
	}
}
