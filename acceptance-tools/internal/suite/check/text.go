package check

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
)

// maxShownLine is the size in bytes of the longest source line that is shown.
const maxShownLine = 1000

// Colouring says whether text has a terminal's escape codes.
type Colouring int

// The colourings.
const (
	Plain Colouring = iota
	Coloured
)

// style is the parameter of a terminal's escape code.
type style string

const (
	bold  style = "1"
	faint style = "2"
	red   style = "1;31"
	green style = "1;32"
	amber style = "1;33"
	cyan  style = "1;36"
)

func styleOf(severity config.Severity) style {
	switch severity {
	case config.Error:
		return red
	case config.Warning:
		return amber
	default:
		return cyan
	}
}

func (c Colouring) paint(s style, text string) string {
	if c == Plain {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// WriteText writes each finding with its source line, and then a summary.
func (r *Report) WriteText(w io.Writer, colouring Colouring) error {
	out := bufio.NewWriter(w)
	var sources sourceLines
	for _, f := range r.Findings {
		place := colouring.paint(bold, printable.Line(placeText(f.File, f.Line))+":")
		label := colouring.paint(styleOf(f.Severity), string(f.Severity)+" "+f.Code+":")
		fmt.Fprintf(out, "%s %s %s\n", place, label, printable.Line(f.Message))
		writeExcerpt(out, f, sources.line(f), colouring)
		for _, note := range f.notes() {
			fmt.Fprintf(out, "  %s\n", printable.Line(note))
		}
		if f.Hint != "" {
			fmt.Fprintf(out, "  hint: %s\n", printable.Line(f.Hint))
		}
		if f.Snippet != "" {
			fmt.Fprintf(out, "  to define it:\n    %s\n", strings.ReplaceAll(f.Snippet, "\n", "\n    "))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, r.summary(colouring))
	return out.Flush()
}

// writeExcerpt writes a finding's source line, and a caret under its column. It writes nothing when the line has no
// such column.
func writeExcerpt(out io.Writer, f Finding, line string, colouring Colouring) {
	shown := printable.Line(line)
	characters := []rune(shown)
	if f.Column < 1 || f.Column > len(characters) {
		return
	}
	number := fmt.Sprintf("%5d", f.Line)
	fmt.Fprintf(out, "%s %s\n", colouring.paint(faint, number+" |"), shown)
	indent := blanked(string(characters[:f.Column-1]))
	caret := colouring.paint(styleOf(f.Severity), "^")
	fmt.Fprintf(out, "%s %s%s\n", colouring.paint(faint, blanked(number)+" |"), indent, caret)
}

// placeText returns "file:line", or the file alone if the line is 0.
func placeText(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// summary returns the last line of a report: the verdict, the findings by severity, and what was checked.
func (r *Report) summary(colouring Colouring) string {
	verdict := colouring.paint(green, "ok")
	if !r.OK {
		verdict = colouring.paint(red, "failed")
	}
	found := fmt.Sprintf("%s, %s, %d info",
		counted(r.count(config.Error), "error"), counted(r.count(config.Warning), "warning"), r.count(config.Info))
	checked := fmt.Sprintf("%s and %s in %s against %s",
		counted(r.Counts.Scenarios, "scenario"), counted(r.Counts.Steps, "step"),
		counted(r.Counts.Files, "file"), counted(r.Counts.Definitions, "definition"))
	if len(r.Suites) > 0 {
		checked += ", in " + counted(len(r.Suites), "suite")
	}
	if r.Counts.InNoPass > 0 {
		checked += "; no pass runs " + counted(r.Counts.InNoPass, "scenario")
	}
	return verdict + ": " + found + "; checked " + checked
}

// blanked returns white space that takes as many of a terminal's columns as text does. Tabs stay tabs, since their
// width is the terminal's choice.
func blanked(text string) string {
	pieces := strings.Split(text, "\t")
	for i, piece := range pieces {
		pieces[i] = strings.Repeat(" ", uniseg.StringWidth(piece))
	}
	return strings.Join(pieces, "\t")
}

// sourceLines caches the lines of one file. That is enough, since findings are ordered by file.
type sourceLines struct {
	path  string
	lines []string
}

// textOf returns a file as the check read it. One that cannot be read or decoded has a finding that says so, and here
// just lacks lines.
func textOf(path string) string {
	if !strings.EqualFold(filepath.Ext(path), ".feature") {
		data, _ := source.ReadText(path)
		return string(data)
	}
	data, _ := files.Read(path)
	text, _ := features.Decode(data)
	return text
}

// line returns the line of a finding, or "" when it cannot be had or is too long.
func (s *sourceLines) line(f Finding) string {
	if f.isAboutWholeFile() {
		return ""
	}
	if s.path != f.path {
		s.path = f.path
		s.lines = slices.Collect(features.Lines(textOf(f.path)))
	}
	if f.Line > len(s.lines) {
		return ""
	}
	line := s.lines[f.Line-1]
	if len(line) > maxShownLine {
		return ""
	}
	return strings.TrimRightFunc(line, unicode.IsSpace)
}
