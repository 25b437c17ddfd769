package results

import (
	"fmt"
	"slices"
	"strings"
)

// sources keeps what the feature files say, by the id of each node.
type sources struct {
	// scenarios has each scenario and each Examples row.
	scenarios map[string]Source
	// keywords has that of each step.
	keywords map[string]string
}

func (s sources) addDocument(document gherkinNode) {
	if feature := document.Feature; feature != nil {
		around := Source{Feature: feature.Name, Descriptions: [3]string{feature.Description}}
		s.addChildren(feature.Children, around, map[string]int{})
	}
}

// addChildren adds those of a feature or a rule. titles counts the scenarios that the file has had so far.
func (s sources) addChildren(children []gherkinNode, around Source, titles map[string]int) {
	for _, child := range children {
		source := around
		switch {
		case child.Background != nil:
			s.addKeywords(child.Background.Steps)
		case child.Rule != nil:
			source.Rule = child.Rule.Name
			source.Descriptions[1] = child.Rule.Description
			s.addChildren(child.Rule.Children, source, titles)
		case child.Scenario != nil:
			scenario := child.Scenario
			source.Descriptions[2] = scenario.Description
			source.Title = scenario.Name
			source.Namesakes = titles[scenario.Name]
			source.Line = scenario.Location.Line
			titles[scenario.Name]++
			s.scenarios[scenario.ID] = source
			s.addKeywords(scenario.Steps)
			s.addRows(scenario.Examples, source)
		}
	}
}

func (s sources) addKeywords(steps []gherkinNode) {
	for _, step := range steps {
		s.keywords[step.ID] = step.Keyword
	}
}

func (s sources) addRows(tables []gherkinNode, scenario Source) {
	timesSeen := map[string]int{}
	for _, table := range tables {
		names := table.TableHeader.values()
		for _, row := range table.TableBody {
			source := scenario
			source.Line = row.Location.Line
			values := row.values()
			for i := range min(len(names), len(values)) {
				source.Parameters = append(source.Parameters, Parameter{Name: names[i], Value: values[i]})
			}
			byName := func(a, b Parameter) int { return strings.Compare(a.Name, b.Name) }
			// To Allure, rows are equal whatever the order of their columns.
			key := fmt.Sprintf("%q", slices.SortedStableFunc(slices.Values(source.Parameters), byName))
			source.EqualRows = timesSeen[key]
			timesSeen[key]++
			s.scenarios[row.ID] = source
		}
	}
}
