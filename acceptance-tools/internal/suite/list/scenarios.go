package list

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

// ScenariosOf lists the selected scenarios.
func ScenariosOf(selection Selection) Scenarios {
	here := currentDir()
	listed := make([]Scenario, len(selection.Scenarios))
	for i, scenario := range selection.Scenarios {
		listed[i] = Scenario{
			Place: here.place(scenario.Path, scenario.Line),
			Name:  scenario.Name,
			Tags:  orEmpty(scenario.TagNames()),
			Gates: selection.Gates(scenario),
		}
	}
	return Scenarios{Header: headerOf(selection.Suite.Problems()), Scenarios: listed}
}
