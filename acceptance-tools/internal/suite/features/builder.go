package features

import (
	"slices"

	gherkin "github.com/cucumber/gherkin/go/v28"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/cucumber"
)

// builder fills in a Feature from the lines that the Gherkin parser has accepted. It stands in for the library's
// syntax tree, which holds much that nothing here needs.
type builder struct {
	feature *Feature
	fault   *source.Fault
	// last is the latest line that was more than description.
	last *gherkin.Token

	// tags wait for the title that they stand on.
	tags []Tag
	// inherited is what a scenario gets from its Feature and Rule, and ofFeature the Feature's part of it.
	inherited, ofFeature scope
	inRule               bool
	// steps is where the next step goes, and examples where the next row goes; each is nil where none can follow.
	steps    *[]*StepLine
	examples *Examples
	// width is the number of cells in the first row of the table that is being read.
	width int
	cells []string
	// inheritance counts the tags and steps that titles have inherited, each of which may have taken a copy.
	inheritance int
}

type scope struct {
	tags       []Tag
	background []*StepLine
}

func (b *builder) Reset()                                   {}
func (b *builder) StartRule(gherkin.RuleType) (bool, error) { return true, nil }
func (b *builder) EndRule(gherkin.RuleType) (bool, error)   { return true, nil }

// Build takes the next line; token is nil for one that says nothing.
func (b *builder) Build(token *gherkin.Token) (bool, error) {
	if token == nil || b.fault != nil {
		return true, nil
	}
	at := source.Position(*token.Location)
	switch token.Type {
	case gherkin.TokenTypeOther:
		b.feature.Prose = append(b.feature.Prose, Prose{Position: at, Text: token.Text, BeforeSteps: b.steps != nil})
		return true, nil
	case gherkin.TokenTypeLanguage:
		b.language(token.Text, at)
	case gherkin.TokenTypeTagLine:
		var tags []Tag
		tags, b.fault = splitTags(token.Text, at)
		b.tags = append(b.tags, tags...)
	case gherkin.TokenTypeStepLine:
		*b.steps = append(*b.steps, &StepLine{Position: at, Keyword: token.Keyword, Written: token.Text})
	case gherkin.TokenTypeDocStringSeparator:
		(*b.steps)[len(*b.steps)-1].Argument = DocString
	case gherkin.TokenTypeTableRow:
		b.row(token.Text, at)
	default:
		b.title(token, at)
	}
	b.last = token
	return true, nil
}

func (b *builder) language(code string, at source.Position) {
	b.feature.Language = code
	if cucumber.DialectOf(code) == nil {
		b.fault = &source.Fault{Position: at, Problem: problem.New(ParseError, "Cucumber knows no language %s", Quote(code)).
			WithHint(`write a code such as "en", "fr" or "zh-CN"`)}
	}
}

func (b *builder) title(token *gherkin.Token, at source.Position) {
	tags := b.tags
	b.feature.Tags = append(b.feature.Tags, tags...)
	b.tags, b.steps, b.examples = nil, nil, nil
	if b.inheritance += len(b.inherited.tags) + len(b.inherited.background); b.inheritance*itemSize > maxExpansion {
		b.fault = tooLarge(at)
	}
	switch token.Type {
	case gherkin.TokenTypeFeatureLine:
		b.feature.Name, b.inherited.tags = token.Text, tags
	case gherkin.TokenTypeRuleLine:
		if !b.inRule {
			b.ofFeature, b.inRule = b.inherited, true
		}
		b.inherited = scope{inherit(b.ofFeature.tags, tags), slices.Clip(b.ofFeature.background)}
	case gherkin.TokenTypeBackgroundLine:
		b.steps = &b.inherited.background
	case gherkin.TokenTypeScenarioLine:
		dialect := cucumber.DialectOf(b.feature.Language)
		declaration := &Declaration{
			Position: at, Name: token.Text, Outline: slices.Contains(dialect.Outline, token.Keyword),
			Tags: inherit(b.inherited.tags, tags), Background: b.inherited.background,
		}
		b.feature.Declarations = append(b.feature.Declarations, declaration)
		b.steps = &declaration.Steps
	default:
		outline := b.feature.Declarations[len(b.feature.Declarations)-1]
		b.examples = &Examples{Position: at, Tags: tags}
		outline.Examples = append(outline.Examples, b.examples)
	}
}

// inherit returns both lists in one, which may share its memory with the first.
func inherit(outer, own []Tag) []Tag {
	return append(slices.Clip(outer), own...)
}

func (b *builder) row(text string, at source.Position) {
	b.cells = splitCells(b.cells[:0], text)
	if b.last.Type != gherkin.TokenTypeTableRow {
		b.width = len(b.cells)
	}
	switch {
	case len(b.cells) != b.width:
		b.fault = &source.Fault{Position: at, Problem: problem.New(ParseError,
			"the number of cells is %d in this row, and %d in the table's first", len(b.cells), b.width).
			WithHint(`end every row with |, and write \| for a bar inside a cell`)}
	case b.examples != nil:
		b.examples.Rows = append(b.examples.Rows, Row{Line: at.Line, Cells: slices.Clone(b.cells)})
	default:
		(*b.steps)[len(*b.steps)-1].Argument = DataTable
	}
}
