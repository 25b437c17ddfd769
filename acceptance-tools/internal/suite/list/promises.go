package list

import (
	"maps"
	"slices"
)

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

// PromisesOf lists the promises that the selected scenarios name.
func PromisesOf(selection Selection) Promises {
	scenarios := ScenariosOf(selection)
	byID := map[string]Promise{}
	for i, listed := range scenarios.Scenarios {
		for _, id := range selection.Scenarios[i].Promises() {
			promise := byID[id]
			promise.ID = id
			promise.Gates = promise.Gates || listed.Gates
			promise.Scenarios = append(promise.Scenarios, listed)
			byID[id] = promise
		}
	}
	promises := []Promise{}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		promises = append(promises, byID[id])
	}
	return Promises{Header: scenarios.Header, Promises: promises}
}
