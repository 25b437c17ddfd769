package pass

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/suite/features"
)

// Identity returns what the scenario is known by from one run to the next.
func (p Planned) Identity() string {
	return cmp.Or(p.Key, p.ID)
}

// Title returns the name, followed by the values of an Examples row.
func (p Planned) Title() string {
	if p.Example == "" {
		return p.Name
	}
	return p.Name + " [" + p.Example + "]"
}

// Describe returns each scenario of a whole suite as a plan lists it, with paths from dir. The id, "file#name#count",
// is a released format: it goes into the plan's digest.
func Describe(dir string, suite []*features.Scenario) []Planned {
	described := make([]Planned, len(suite))
	timesSeen, keys := map[string]int{}, Keys{}
	for i, scenario := range suite {
		file := files.Relative(dir, scenario.Path)
		fileAndName := file + "#" + scenario.Name
		timesSeen[fileAndName]++
		described[i] = Planned{
			ID:       fileAndName + "#" + strconv.Itoa(timesSeen[fileAndName]),
			File:     file,
			Line:     scenario.Line,
			Name:     scenario.Name,
			Promises: scenario.Promises(),
			Wip:      scenario.Wip(),
			WipOwner: scenario.WipOwner(),
			WipSince: scenario.WipSince(),
			Manual:   scenario.Manual(),
		}
		keys.Give(&described[i], scenario.Declaration.Name, rowOf(scenario))
	}
	return described
}

// rowOf returns the cells of the scenario's Examples row, or nil for a plain scenario.
func rowOf(scenario *features.Scenario) []results.Parameter {
	for _, examples := range scenario.Declaration.Examples {
		position, found := slices.BinarySearchFunc(examples.Rows, scenario.Line,
			func(row features.Row, line int) int { return cmp.Compare(row.Line, line) })
		if !found {
			continue
		}
		cells := make([]results.Parameter, len(examples.Header))
		for i, name := range examples.Header {
			cells[i] = results.Parameter{Name: name, Value: examples.Rows[position].Cells[i]}
		}
		return cells
	}
	return nil
}

// Keys counts the scenarios that nothing but their order tells apart.
type Keys map[string]int

// Give sets the Key and the Example of the next scenario of a suite. The title is its name as it is written.
// The key, "file#title#count" or "file#title#digest#count", is a released format: histories store it.
func (k Keys) Give(scenario *Planned, title string, row []results.Parameter) {
	key := scenario.File + "#" + title
	if len(row) > 0 {
		key += "#" + digestOfRow(row)
		scenario.Example = showRow(row)
	}
	k[key]++
	if key += "#" + strconv.Itoa(k[key]); key != scenario.ID {
		scenario.Key = key
	}
}

// digestOfRow covers the values and the names of their columns, but not the order of the columns.
func digestOfRow(row []results.Parameter) string {
	const keptBytes = 8
	byName := func(a, b results.Parameter) int { return cmp.Compare(a.Name, b.Name) }
	digest := sha256.New()
	for _, cell := range slices.SortedStableFunc(slices.Values(row), byName) {
		fmt.Fprintf(digest, "%d:%s%d:%s", len(cell.Name), cell.Name, len(cell.Value), cell.Value)
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:keptBytes])
}

func showRow(row []results.Parameter) string {
	const maxBytes = 200
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = cell.Name + ": " + cell.Value
	}
	text := strings.Join(cells, ", ")
	if len(text) > maxBytes {
		return strings.ToValidUTF8(text[:maxBytes], "") + "…"
	}
	return text
}
