// Package list lists what a suite holds: its scenarios, its step definitions with their uses, and its promises.
package list

import (
	"maps"
	"os"
	"slices"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/suite/binding"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/glue"
)

// Selection is the part of a suite to list.
type Selection struct {
	Suite *features.Suite
	// Scenarios are some or all of the suite's, in its order.
	Scenarios []*features.Scenario
	// Gates says whether a scenario's failure fails a build.
	Gates func(*features.Scenario) bool
}

// Header starts every list.
type Header struct {
	SchemaVersion int `json:"schema_version"`
	// OK is false when there are problems, and so the list may lack something.
	OK bool `json:"ok"`
	// Problems say what could not be read.
	Problems []problem.Problem `json:"problems"`
}

// Unread returns the problems.
func (h Header) Unread() []problem.Problem {
	return h.Problems
}

func headerOf(problems []problem.Problem) Header {
	return Header{jsondoc.Version, len(problems) == 0, append([]problem.Problem{}, problems...)}
}

// Place is a line of a file, whose path is relative to the working directory.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// placer returns a function that makes places of absolute paths.
func placer() func(path string, line int) Place {
	here, _ := os.Getwd() // Without it, paths stay absolute.
	return func(path string, line int) Place { return Place{files.Relative(here, path), line} }
}

// Scenario is a plain scenario or one Examples row.
type Scenario struct {
	Place
	Name string `json:"name"`
	// Tags include the inherited ones.
	Tags []string `json:"tags"`
	// Gates is true when a pass that gates runs it.
	Gates bool `json:"gates"`
}

// Scenarios is the list of scenarios, ordered by file and line.
type Scenarios struct {
	Header
	Scenarios []Scenario `json:"scenarios"`
}

// ListScenarios lists the selected scenarios.
func (s Selection) ListScenarios() Scenarios {
	list, at := Scenarios{headerOf(s.Suite.Problems()), []Scenario{}}, placer()
	for _, one := range s.Scenarios {
		list.Scenarios = append(list.Scenarios, Scenario{at(one.Path, one.Line), one.Name, append([]string{}, one.TagNames()...), s.Gates(one)})
	}
	return list
}

// Promise is an id with the scenarios that name it.
type Promise struct {
	ID string `json:"id"`
	// Gates is true when any of its scenarios gates.
	Gates     bool       `json:"gates"`
	Scenarios []Scenario `json:"scenarios"`
}

// Promises is the list of promises, ordered by id.
type Promises struct {
	Header
	Promises []Promise `json:"promises"`
}

// ListPromises lists the promises that the selected scenarios name.
func (s Selection) ListPromises() Promises {
	scenarios, byID := s.ListScenarios(), map[string]Promise{}
	for i, one := range scenarios.Scenarios {
		for _, id := range s.Scenarios[i].Promises() {
			byID[id] = Promise{id, byID[id].Gates || one.Gates, append(byID[id].Scenarios, one)}
		}
	}
	list := Promises{scenarios.Header, []Promise{}}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		list.Promises = append(list.Promises, byID[id])
	}
	return list
}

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

// ListSteps lists every definition of the glue, with its uses in the selected scenarios.
func (s Selection) ListSteps(found *glue.Glue) Steps {
	set, at := binding.Compile(found.Definitions, found.Types), placer()
	steps, entries := make([]Step, len(set.Definitions)), map[*binding.Definition]*Step{}
	for i, d := range set.Definitions {
		steps[i], entries[d] = Step{at(d.Path, d.Line), d.Keyword, d.Pattern, d.Owner, 0, []Place{}}, &steps[i]
	}
	selected := map[*features.Scenario]bool{}
	for _, one := range s.Scenarios {
		selected[one] = true
	}
	type use struct {
		entry *Step
		line  *features.StepLine
	}
	listed := map[use]bool{}
	for step := range set.Bind(s.Suite.Features) {
		for _, d := range step.Matches {
			if entry := entries[d]; selected[step.Scenario] {
				if entry.Uses++; !listed[use{entry, step.Step.StepLine}] {
					listed[use{entry, step.Step.StepLine}] = true
					entry.UsedAt = append(entry.UsedAt, at(step.Scenario.Path, step.Step.Line))
				}
			}
		}
	}
	problems := s.Suite.Problems()
	for _, fault := range slices.Concat(found.Faults, set.Faults) {
		problems = append(problems, fault.Placed())
	}
	return Steps{headerOf(problems), steps}
}
