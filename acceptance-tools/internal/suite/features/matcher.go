package features

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	gherkin "github.com/cucumber/gherkin/go/v28"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/cucumber"
)

var languageHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^#\s*language\s*:\s*([a-zA-Z_-]+)$`)
})

// matcher cuts a file into lines and tells the Gherkin parser what each one is, by Cucumber-JVM's rules.
type matcher struct {
	rest    string
	number  int
	dialect *cucumber.Dialect
	// fence is the delimiter of the doc string that is open.
	fence string
}

func (m *matcher) Scan() (*gherkin.Line, bool, error) {
	m.number++
	line := &gherkin.Line{LineNumber: m.number, AtEof: m.rest == ""}
	line.LineText, m.rest, _ = strings.Cut(m.rest, "\n")
	line.LineText = strings.TrimRightFunc(line.LineText, isSpace)
	line.TrimmedLineText = strings.TrimLeftFunc(line.LineText, isSpace)
	return line, line.AtEof, nil
}

func positionOf(line *gherkin.Line) source.Position {
	return source.Position{Line: line.LineNumber, Column: utf8.RuneCountInString(line.LineText[:line.Indent()]) + 1}
}

// token says that line is of a kind. The token's text is what follows keyword.
func token(kind gherkin.TokenType, line *gherkin.Line, keyword string) (bool, *gherkin.Token, error) {
	both := &struct {
		gherkin.Token
		at gherkin.Location
	}{at: gherkin.Location(positionOf(line))}
	both.Type, both.Keyword, both.Location = kind, keyword, &both.at
	both.Text = strings.TrimLeftFunc(line.TrimmedLineText[len(keyword):], isSpace)
	return true, &both.Token, nil
}

func startingWith(kind gherkin.TokenType, line *gherkin.Line, keywords ...string) (bool, *gherkin.Token, error) {
	for _, keyword := range keywords {
		if line.StartsWith(keyword) {
			return token(kind, line, keyword)
		}
	}
	return false, nil, nil
}

func (m *matcher) Reset() {}

func (m *matcher) MatchEOF(line *gherkin.Line) (bool, *gherkin.Token, error) {
	return line.AtEof, nil, nil
}

// MatchEmpty takes comments too, and MatchComment none: this parser's grammar ends a description at a comment, and
// Cucumber-JVM's does not.
func (m *matcher) MatchEmpty(line *gherkin.Line) (bool, *gherkin.Token, error) {
	return line.IsEmpty() || line.StartsWith("#"), nil, nil
}

func (m *matcher) MatchComment(*gherkin.Line) (bool, *gherkin.Token, error) {
	return false, nil, nil
}

func (m *matcher) MatchOther(line *gherkin.Line) (bool, *gherkin.Token, error) {
	if m.fence != "" || line.IsEmpty() || line.StartsWith("#") {
		return true, nil, nil
	}
	return token(gherkin.TokenTypeOther, line, "")
}

func (m *matcher) MatchLanguage(line *gherkin.Line) (bool, *gherkin.Token, error) {
	if !line.StartsWith("#") {
		return false, nil, nil
	}
	match := languageHeader().FindStringSubmatch(line.TrimmedLineText)
	if match == nil {
		return false, nil, nil
	}
	if dialect := cucumber.DialectOf(match[1]); dialect != nil {
		m.dialect = dialect
	}
	return token(gherkin.TokenTypeLanguage, line, strings.TrimSuffix(line.TrimmedLineText, match[1]))
}

func (m *matcher) MatchTagLine(line *gherkin.Line) (bool, *gherkin.Token, error) {
	if !line.StartsWith("@") {
		return false, nil, nil
	}
	return token(gherkin.TokenTypeTagLine, line, "")
}

func (m *matcher) MatchFeatureLine(line *gherkin.Line) (bool, *gherkin.Token, error) {
	return startingWith(gherkin.TokenTypeFeatureLine, line, m.dialect.Feature...)
}

func (m *matcher) MatchRuleLine(line *gherkin.Line) (bool, *gherkin.Token, error) {
	return startingWith(gherkin.TokenTypeRuleLine, line, m.dialect.Rule...)
}

func (m *matcher) MatchBackgroundLine(line *gherkin.Line) (bool, *gherkin.Token, error) {
	return startingWith(gherkin.TokenTypeBackgroundLine, line, m.dialect.Background...)
}

func (m *matcher) MatchScenarioLine(line *gherkin.Line) (bool, *gherkin.Token, error) {
	return startingWith(gherkin.TokenTypeScenarioLine, line, m.dialect.Scenario...)
}

func (m *matcher) MatchExamplesLine(line *gherkin.Line) (bool, *gherkin.Token, error) {
	return startingWith(gherkin.TokenTypeExamplesLine, line, m.dialect.Examples...)
}

func (m *matcher) MatchStepLine(line *gherkin.Line) (bool, *gherkin.Token, error) {
	return startingWith(gherkin.TokenTypeStepLine, line, m.dialect.Step...)
}

func (m *matcher) MatchTableRow(line *gherkin.Line) (bool, *gherkin.Token, error) {
	return startingWith(gherkin.TokenTypeTableRow, line, "|")
}

func (m *matcher) MatchDocStringSeparator(line *gherkin.Line) (bool, *gherkin.Token, error) {
	if m.fence != "" {
		closes := line.StartsWith(m.fence)
		if closes {
			m.fence = ""
		}
		return closes, nil, nil
	}
	opens, fence, err := startingWith(gherkin.TokenTypeDocStringSeparator, line, `"""`, "```")
	if opens {
		m.fence = fence.Keyword
	}
	return opens, fence, err
}

// splitTags reads a line of tags that starts at a position. Every "@" starts a tag, and " #" a comment.
func splitTags(text string, at source.Position) ([]Tag, *source.Fault) {
	var previous rune
	for i, r := range text {
		if r == '#' && isSpace(previous) {
			text = text[:i]
			break
		}
		previous = r
	}
	var tags []Tag
	for text != "" {
		end := len(text)
		if next := strings.IndexByte(text[1:], '@'); next >= 0 {
			end = next + 1
		}
		name := strings.TrimRightFunc(text[:end], isSpace)
		if strings.ContainsFunc(name, isSpace) {
			return nil, &source.Fault{Position: at, Problem: problem.New(ParseError, "the tag %s holds white space", Quote(name)).
				WithHint("every word on a line of tags starts with @")}
		}
		if name != "@" {
			tags = append(tags, Tag{Position: at, Name: name})
		}
		at.Column += utf8.RuneCountInString(text[:end])
		text = text[end:]
	}
	return tags, nil
}

// splitCells appends the cells of a table row, given without its first bar. What follows the last bar is no cell.
func splitCells(cells []string, row string) []string {
	start := 0
	for i := 0; i < len(row); i++ {
		switch row[i] {
		case '\\':
			i++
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
