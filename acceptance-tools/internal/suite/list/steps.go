package list

import (
	"iter"
	"slices"

	"acceptance/acceptance-tools/internal/suite/binding"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/glue"
)

// Step is a step definition.
type Step struct {
	Place
	// Keyword is as it is written: "@Given" for an annotation, "Given" for a lambda.
	Keyword string `json:"keyword"`
	Pattern string `json:"pattern"`
	// Owner is the qualified name of its class, followed by that of its method if it has one.
	Owner string `json:"owner"`
	// Uses counts the steps that it matches, those of a Background or an outline once for each scenario.
	Uses int `json:"uses"`
	// UsedAt are the lines of those steps, each once.
	UsedAt []Place `json:"used_at"`
}

// Steps is the list of step definitions, ordered by file and line.
type Steps struct {
	Header
	Steps []Step `json:"steps"`
}

// StepsOf lists every definition of the glue, with its uses in the selected scenarios.
func StepsOf(selection Selection, found *glue.Glue) Steps {
	here := currentDir()
	set := binding.Compile(found.Definitions, found.Types)
	steps := make([]Step, len(set.Definitions))
	entries := map[*binding.Definition]*Step{}
	for i, d := range set.Definitions {
		steps[i] = Step{
			Place:   here.place(d.Path, d.Line),
			Keyword: d.Keyword,
			Pattern: d.Pattern,
			Owner:   d.Owner,
			UsedAt:  []Place{},
		}
		entries[d] = &steps[i]
	}
	addUses(entries, set.Bind(selection.Suite.Features), selection, here)

	problems := selection.Suite.Problems()
	for _, fault := range slices.Concat(found.Faults, set.Faults) {
		problems = append(problems, fault.Placed())
	}
	return Steps{Header: headerOf(problems), Steps: steps}
}

// addUses fills in Uses and UsedAt of the entries, from the uses that are in a selected scenario.
func addUses(entries map[*binding.Definition]*Step, uses iter.Seq[binding.Use], selection Selection, here workingDir) {
	selected := map[*features.Scenario]bool{}
	for _, scenario := range selection.Scenarios {
		selected[scenario] = true
	}
	type entryLine struct {
		entry *Step
		line  *features.StepLine
	}
	listed := map[entryLine]bool{}
	for use := range uses {
		if !selected[use.Scenario] {
			continue
		}
		for _, d := range use.Matches {
			entry := entries[d]
			entry.Uses++
			if key := (entryLine{entry: entry, line: use.Step.StepLine}); !listed[key] {
				listed[key] = true
				entry.UsedAt = append(entry.UsedAt, here.place(use.Scenario.Path, use.Step.Line))
			}
		}
	}
}
