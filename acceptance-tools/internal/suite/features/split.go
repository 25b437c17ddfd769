package features

import (
	"strings"
	"sync"
	"unicode/utf8"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
)

// splitTags reads a line of tags that starts at a position. Every "@" starts a tag, even inside a word.
func splitTags(line string, at source.Position) ([]Tag, *source.Fault) {
	var tags []Tag
	rest := withoutComment(line)
	for rest != "" {
		end := len(rest)
		if next := strings.IndexByte(rest[1:], '@'); next >= 0 {
			end = 1 + next
		}
		name := strings.TrimRightFunc(rest[:end], isSpace)
		if strings.ContainsFunc(name, isSpace) {
			refusal := problem.New(ParseError, "the tag %s holds white space", Quote(name)).
				WithHint("every word on a line of tags starts with @")
			return nil, &source.Fault{Position: at, Problem: refusal}
		}
		if name != "@" {
			tags = append(tags, Tag{Position: at, Name: name})
		}
		at.Column += utf8.RuneCountInString(rest[:end])
		rest = rest[end:]
	}
	return tags, nil
}

// withoutComment cuts a line of tags at the first "#" that follows white space.
func withoutComment(line string) string {
	var previous rune
	for i, r := range line {
		if r == '#' && isSpace(previous) {
			return line[:i]
		}
		previous = r
	}
	return line
}

// appendCells appends the cells of a table row, given without its first bar. What follows the last bar is no cell.
func appendCells(cells []string, row string) []string {
	start := 0
	for i := 0; i < len(row); i++ {
		switch row[i] {
		case '\\':
			i++ // An escaped bar ends no cell.
		case '|':
			cells = append(cells, unescapeCell(strings.TrimFunc(row[start:i], isSpace)))
			start = i + 1
		}
	}
	return cells
}

var cellEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\n`, "\n", `\|`, "|", `\\`, `\`)
})

func unescapeCell(cell string) string {
	if !strings.Contains(cell, `\`) {
		return cell
	}
	return cellEscapes().Replace(cell)
}
