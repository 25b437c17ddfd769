package list

import "acceptance/acceptance-tools/internal/base/source"

// Scenario is a plain scenario or one Examples row.
type Scenario struct {
	Place
	Name string `json:"name"`
	// Tags include the inherited ones.
	Tags []string `json:"tags"`
	// Gates is true when a pass that gates runs it.
	Gates bool `json:"gates"`
	// InNoPass is true when no pass at all runs it, so that it keeps no promise.
	InNoPass bool `json:"in_no_pass,omitempty"`
	// Suite is the folder of its suite, if the configuration lists suites.
	Suite string `json:"suite,omitempty"`

	promises []string
}

// Scenarios is the list of scenarios, ordered by suite, file and line.
type Scenarios struct {
	Header
	Scenarios []Scenario `json:"scenarios"`
}

// ScenariosOf lists the selected scenarios. One that several suites share is listed for each, since each runs it.
func ScenariosOf(selections []Selection) Scenarios {
	here := currentDir()
	listed := []Scenario{}
	var faults []source.Fault
	for _, selection := range selections {
		faults = append(faults, selection.Suite.Faults...)
		gates := selection.Passes.Gating()
		for _, scenario := range selection.Scenarios {
			listed = append(listed, Scenario{
				Place:    here.place(scenario.Path, scenario.Line),
				Name:     scenario.Name,
				Tags:     orEmpty(scenario.TagNames()),
				Gates:    gates.Run(scenario),
				InNoPass: !selection.Passes.Run(scenario),
				Suite:    selection.Folder,
				promises: scenario.Promises(),
			})
		}
	}
	return Scenarios{Header: headerOf(faults), Scenarios: listed}
}
