package features

import (
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
)

const (
	mebibyte = 1 << 20
	// maxExpansion bounds the memory that one file's scenarios may take: rows times steps grows much faster than the
	// file does, and values that hold placeholders grow faster still.
	maxExpansion = 256 * mebibyte
	// itemSize is about how many bytes one step or tag of a scenario takes, beside its text.
	itemSize = 32
)

// expander makes the scenarios of a feature from its declarations.
type expander struct {
	feature *Feature
	// size estimates the bytes that they have taken so far.
	size int
}

// expand fills in feature.Scenarios. It returns a fault when they would take too much memory.
func expand(feature *Feature) *source.Fault {
	e := expander{feature: feature}
	for _, declaration := range feature.Declarations {
		if len(declaration.Examples) == 0 {
			e.addScenario(declaration, declaration.Tags, nil, Row{Line: declaration.Line})
		}
		for _, examples := range declaration.Examples {
			e.addRows(declaration, examples)
		}
		if e.overLimit() {
			return tooLarge(declaration.Position)
		}
	}
	return nil
}

func (e *expander) overLimit() bool {
	return e.size > maxExpansion
}

func tooLarge(at source.Position) *source.Fault {
	refusal := problem.New(files.TooLarge,
		"with Backgrounds, tags and Examples filled in, the file's scenarios pass the limit of %d MiB",
		maxExpansion/mebibyte)
	return &source.Fault{Position: at, Problem: refusal}
}

func (e *expander) addRows(declaration *Declaration, examples *Examples) {
	if len(examples.Rows) == 0 || e.overLimit() {
		return
	}
	placeholders := make([]string, len(examples.Header))
	for i, name := range examples.Header {
		placeholders[i] = "<" + name + ">"
	}
	tags := inherit(declaration.Tags, examples.Tags)
	for _, row := range examples.Rows {
		e.addScenario(declaration, tags, placeholders, row)
	}
}

// addScenario adds the scenario of one row. A plain scenario has no placeholders, and a row without cells.
func (e *expander) addScenario(declaration *Declaration, tags []Tag, placeholders []string, row Row) {
	stepCount := len(declaration.Background) + len(declaration.Steps)
	e.size += (stepCount + len(tags)) * itemSize
	if e.overLimit() {
		return
	}
	scenario := &Scenario{
		Path:        e.feature.Path,
		Line:        row.Line,
		Name:        e.fill(declaration.Name, placeholders, row),
		Tags:        tags,
		Declaration: declaration,
	}
	e.feature.Scenarios = append(e.feature.Scenarios, scenario)
	if len(declaration.Steps) == 0 {
		return // Cucumber does not even run the Background.
	}
	scenario.Steps = make([]Step, 0, stepCount)
	for _, line := range declaration.Background {
		scenario.Steps = append(scenario.Steps, Step{StepLine: line, Text: line.Written})
	}
	for _, line := range declaration.Steps {
		scenario.Steps = append(scenario.Steps, Step{StepLine: line, Text: e.fill(line.Written, placeholders, row)})
	}
}

// fill returns text with the row's values in place of the placeholders. It replaces column after column, as Cucumber
// does, so a value may hold the placeholder of a later column.
func (e *expander) fill(text string, placeholders []string, row Row) string {
	for column, placeholder := range placeholders {
		if e.overLimit() || !strings.Contains(text, "<") {
			break
		}
		value := row.Cells[column]
		count := strings.Count(text, placeholder)
		e.size += len(text) + count*len(value)
		if count > 0 && !e.overLimit() {
			text = strings.ReplaceAll(text, placeholder, value)
		}
	}
	return text
}
