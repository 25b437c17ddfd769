package setup

import (
	"fmt"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/setup/builds"
)

// Addition is lines to add to a file by hand.
type Addition struct {
	File  string `json:"file"`
	Lines string `json:"lines"`
	// Place says where the lines go.
	Place Place `json:"place,omitempty" jsonschema:"enum=top,enum=after_line,enum=replace_line,enum=end"`
	// Line is the one that after_line and replace_line mean. It counts from 1, in the file as init found it.
	Line int `json:"line,omitempty"`
	// Anchor is the text of that line, without the space around it.
	Anchor string `json:"anchor,omitempty"`
}

// Place is where in a file lines go.
type Place string

// The places. ReplaceLine is for a block that is written on one line; the new lines hold all of the old one.
const (
	Top         Place = "top"
	AfterLine   Place = "after_line"
	ReplaceLine Place = "replace_line"
	End         Place = "end"
)

// Instruction returns the sentence that goes before the lines.
func (a Addition) Instruction() string {
	switch a.Place {
	case Top:
		return fmt.Sprintf("Add to %s, at the top:", a.File)
	case AfterLine:
		return fmt.Sprintf("Add to %s, after line %d (`%s`):", a.File, a.Line, a.Anchor)
	case ReplaceLine:
		return fmt.Sprintf("Add to %s, in place of line %d (`%s`):", a.File, a.Line, a.Anchor)
	default:
		return fmt.Sprintf("Add to %s, at the end:", a.File)
	}
}

// Apply returns the text of the file with the addition made.
func (a Addition) Apply(text string) string {
	if text == "" {
		return a.Lines
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	lines := strings.SplitAfter(text, "\n")
	switch a.Place {
	case Top:
		const byteOrderMark = "\uFEFF"
		return a.Lines + "\n" + strings.TrimPrefix(text, byteOrderMark)
	case AfterLine:
		return strings.Join(slices.Insert(lines, a.Line, a.Lines), "")
	case ReplaceLine:
		return strings.Join(slices.Replace(lines, a.Line-1, a.Line, a.Lines), "")
	default:
		return text + "\n" + a.Lines
	}
}

func atEnd(file string, lines ...string) Addition {
	return Addition{File: file, Place: End, Lines: strings.Join(lines, "\n") + "\n"}
}

// atSpot returns the addition of lines at a spot, indented by that much more than the spot's own line, or not at all.
func atSpot(file string, spot builds.Spot, indent string, lines ...string) Addition {
	margin := ""
	if indent != "" {
		margin = spot.Before[:len(spot.Before)-len(strings.TrimLeft(spot.Before, " \t"))]
	}
	added := Addition{
		File:   file,
		Lines:  strings.Join(indented(margin+indent, lines), "\n") + "\n",
		Place:  AfterLine,
		Line:   spot.Line,
		Anchor: strings.TrimSpace(spot.Text),
	}
	switch {
	case spot.Line == 0:
		added.Place = Top
	case spot.After != "":
		added.Place = ReplaceLine
		added.Lines = spot.Before + "\n" + added.Lines + margin + indent + spot.After + "\n"
	}
	return added
}

// oneLevel is the indentation of a block's statements.
const oneLevel = "    "

func indented(indent string, lines []string) []string {
	var all []string
	for _, line := range lines {
		all = append(all, indent+line)
	}
	return all
}

// block returns the lines of a block of a Gradle script, or none if it would be empty.
func block(name string, lines ...string) []string {
	if len(lines) == 0 {
		return nil
	}
	return slices.Concat([]string{name + " {"}, indented(oneLevel, lines), []string{"}"})
}

// paragraphs joins those that are not empty, with an empty line between them.
func paragraphs(all ...[]string) []string {
	var lines []string
	for _, paragraph := range all {
		if len(lines) > 0 && len(paragraph) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, paragraph...)
	}
	return lines
}

// ask has the team make an addition. Suites that share a file ask once.
func (a *adoption) ask(added Addition) {
	if !slices.Contains(a.result.Additions, added) {
		a.result.Additions = append(a.result.Additions, added)
	}
}

// askOrWrite has the team make an addition to a file that exists. A missing file is written with those lines alone.
func (a *adoption) askOrWrite(added Addition, exists bool) {
	if exists {
		a.ask(added)
	} else {
		a.draft.add(added.File, added.Lines)
	}
}

// addToScript asks for the lines that an existing script lacks, and writes a missing one.
func (a *adoption) addToScript(script *builds.Script, head *Addition, end []string) {
	var additions []Addition
	if head != nil {
		additions = append(additions, *head)
	}
	if len(end) > 0 {
		additions = append(additions, atEnd(script.Path, end...))
	}
	for _, added := range additions {
		if script.Exists {
			a.ask(added)
		} else {
			a.draft.add(script.Path, added.Apply(a.draft.contents[script.Path]))
		}
	}
}
