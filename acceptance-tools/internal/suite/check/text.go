package check

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
)

// maxShownLine is the size in bytes of the longest source line that is shown.
const maxShownLine = 1000

// Codes of the terminal's styles.
const (
	bold  = "1"
	faint = "2"
	red   = "1;31"
	green = "1;32"
	amber = "1;33"
	cyan  = "1;36"
)

// palette is true when text may have colours.
type palette bool

func (p palette) paint(style, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// WriteText writes each finding with its source line, and then a summary.
func (r *Report) WriteText(w io.Writer, colour bool) error {
	out, p := bufio.NewWriter(w), palette(colour)
	styles := map[config.Severity]string{config.Error: red, config.Warning: amber, config.Info: cyan}
	var sources sourceLines
	for _, f := range r.Findings {
		fmt.Fprintf(out, "%s %s %s\n", p.paint(bold, features.Printable(f.place())+":"), p.paint(styles[f.Severity], string(f.Severity)+" "+f.Code+":"), features.Printable(f.Message))
		if line := []rune(sources.line(f)); len(line) >= f.Column && f.Column > 0 {
			number := fmt.Sprintf("%5d", f.Line)
			fmt.Fprintf(out, "%s %s\n", p.paint(faint, number+" |"), features.Printable(string(line)))
			fmt.Fprintf(out, "%s %s%s\n", p.paint(faint, blanked(number)+" |"), blanked(features.Printable(string(line[:f.Column-1]))), p.paint(styles[f.Severity], "^"))
		}
		if f.Hint != "" {
			fmt.Fprintf(out, "  hint: %s\n", features.Printable(f.Hint))
		}
		if f.Snippet != "" {
			fmt.Fprintf(out, "  to define it:\n    %s\n", strings.ReplaceAll(f.Snippet, "\n", "\n    "))
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, r.summary(p))
	return out.Flush()
}

func (f Finding) place() string {
	if f.Line == 0 {
		return f.File
	}
	return fmt.Sprintf("%s:%d", f.File, f.Line)
}

func (r *Report) summary(p palette) string {
	verdict := p.paint(green, "ok")
	if !r.OK {
		verdict = p.paint(red, "failed")
	}
	return fmt.Sprintf("%s: %s, %s, %d info; checked %s and %s in %s against %s", verdict,
		counted(r.count(config.Error), "error"), counted(r.count(config.Warning), "warning"), r.count(config.Info),
		counted(r.Counts.Scenarios, "scenario"), counted(r.Counts.Steps, "step"), counted(r.Counts.Files, "file"), counted(r.Counts.Definitions, "definition"))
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

// sourceLines holds the file of the latest finding.
type sourceLines struct {
	path  string
	lines []string
}

// line returns the line of a finding, or "" when it cannot be had or is too long.
func (s *sourceLines) line(f Finding) string {
	if f.Line == 0 {
		return ""
	}
	if s.path != f.path {
		data, _ := files.Read(f.path)
		text, _ := features.Decode(data)
		s.path, s.lines = f.path, slices.Collect(features.Lines(text))
	}
	if f.Line > len(s.lines) || len(s.lines[f.Line-1]) > maxShownLine {
		return ""
	}
	return strings.TrimRightFunc(s.lines[f.Line-1], unicode.IsSpace)
}
