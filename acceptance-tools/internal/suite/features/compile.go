package features

import (
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
)

// maxExpansion bounds the memory that one file's scenarios may take: rows times steps grows much faster than the
// file does, and values that hold placeholders grow faster still.
const maxExpansion = 256 << 20

// itemSize is about what one step or tag of a scenario takes, beside its text.
const itemSize = 32

// compiler makes scenarios of declarations, within a budget of bytes.
type compiler struct {
	feature *Feature
	budget  int
}

func compile(feature *Feature) *source.Fault {
	c := compiler{feature: feature, budget: maxExpansion}
	for _, declaration := range feature.Declarations {
		if len(declaration.Examples) == 0 {
			c.add(declaration, declaration.Tags, nil, Row{Line: declaration.Line})
		}
		for _, examples := range declaration.Examples {
			c.addRows(declaration, examples)
		}
		if c.budget < 0 {
			return tooLarge(declaration.Position)
		}
	}
	return nil
}

func tooLarge(at source.Position) *source.Fault {
	return &source.Fault{Position: at, Problem: problem.New(files.TooLarge,
		"with Backgrounds, tags and Examples filled in, the file's scenarios pass the limit of %d MiB", maxExpansion>>20)}
}

func (c *compiler) addRows(declaration *Declaration, examples *Examples) {
	if len(examples.Rows) == 0 || c.budget < 0 {
		return
	}
	placeholders := make([]string, len(examples.Rows[0].Cells))
	for i, name := range examples.Rows[0].Cells {
		placeholders[i] = "<" + name + ">"
	}
	tags := inherit(declaration.Tags, examples.Tags)
	for _, row := range examples.Rows[1:] {
		c.add(declaration, tags, placeholders, row)
	}
}

func (c *compiler) add(declaration *Declaration, tags []Tag, placeholders []string, row Row) {
	count := len(declaration.Background) + len(declaration.Steps)
	if c.budget -= (count + len(tags)) * itemSize; c.budget < 0 {
		return
	}
	scenario := &Scenario{
		Path: c.feature.Path, Line: row.Line, Name: c.fill(declaration.Name, placeholders, row), Tags: tags, Declaration: declaration,
	}
	c.feature.Scenarios = append(c.feature.Scenarios, scenario)
	if len(declaration.Steps) == 0 {
		return
	}
	scenario.Steps = make([]Step, 0, count)
	for _, line := range declaration.Background {
		scenario.Steps = append(scenario.Steps, Step{line, line.Written})
	}
	for _, line := range declaration.Steps {
		scenario.Steps = append(scenario.Steps, Step{line, c.fill(line.Written, placeholders, row)})
	}
}

// fill replaces column after column, as Cucumber does, so a value may hold the placeholder of a later column.
func (c *compiler) fill(text string, placeholders []string, row Row) string {
	for i := 0; i < len(placeholders) && c.budget >= 0 && strings.Contains(text, "<"); i++ {
		count := strings.Count(text, placeholders[i])
		if c.budget -= len(text) + count*len(row.Cells[i]); count > 0 && c.budget >= 0 {
			text = strings.ReplaceAll(text, placeholders[i], row.Cells[i])
		}
	}
	return text
}
