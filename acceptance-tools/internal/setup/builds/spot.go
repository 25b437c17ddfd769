package builds

import (
	"slices"
	"strings"
)

// Spot is a place in a file at which lines can be inserted.
type Spot struct {
	// Line is the line that holds the place, from 1. It is 0 for the top of the file.
	Line int
	// Text is the whole of that line.
	Text string
	// Before and After are the parts of that line around the place. After is "" if only a comment follows.
	Before, After string
}

// SpotAt returns the place at an offset in text.
func SpotAt(text string, offset int) Spot {
	if offset == 0 {
		return Spot{}
	}
	spot := Spot{Line: 1 + strings.Count(text[:offset], "\n")}
	spot.Before = text[strings.LastIndex(text[:offset], "\n")+1 : offset]
	rest, _, _ := strings.Cut(text[offset:], "\n")
	spot.Text = spot.Before + rest
	spot.After = strings.TrimLeft(rest, " \t;")
	if strings.HasPrefix(spot.After, "//") {
		spot.After = ""
	}
	return spot
}

// Inside returns the start of the first block that has these names, the outermost first, and whether there is one.
func (s *Script) Inside(names ...string) (Spot, bool) {
	blocks := s.blocks(names...)
	if len(blocks) == 0 {
		return Spot{}, false
	}
	return SpotAt(s.text, blocks[0].open), true
}

// Fills reports whether some statement lies in a block that has these names, or calls a method of it.
func (s *Script) Fills(names ...string) bool {
	prefix := strings.Join(names, ".") + "."
	return slices.ContainsFunc(s.statements, func(s statement) bool { return strings.HasPrefix(s.spelledOut(), prefix) })
}

// Top returns the place for the first statement: after the imports, or else after the comment that heads the file.
func (s *Script) Top() Spot {
	offset := len(capture(`(?s)\A(#![^\n]*|\s*/\*.*?\*/)`, s.text))
	for _, candidate := range s.statements {
		if !candidate.isImport() {
			break
		}
		offset = candidate.end
	}
	return SpotAt(s.text, offset)
}

func (s statement) isImport() bool {
	return pattern(`^(?:import\s|@file:)`).MatchString(s.text)
}

// ForPlugins returns the place for a new plugins block, and whether there is one. Groovy lets a buildscript block stand
// anywhere, but a plugins block neither before one nor after any other statement.
func (s *Script) ForPlugins() (spot Spot, allowed bool) {
	spot, allowed = s.Top(), true
	othersBefore := false
	for _, candidate := range s.statements {
		switch {
		case len(candidate.within) > 0 || candidate.isImport():
		case candidate.text == "buildscript":
			spot, allowed = SpotAt(s.text, candidate.end), s.Kotlin() || !othersBefore
		default:
			othersBefore = true
		}
	}
	return spot, allowed
}
