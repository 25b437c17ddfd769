package list

import (
	"maps"
	"slices"
)

// Promise is an id with the scenarios that name it.
type Promise struct {
	ID string `json:"id"`
	// Gates is true when any of its scenarios gates.
	Gates bool `json:"gates"`
	// InNoPass is true when no pass runs any of its scenarios, so that nothing keeps it.
	InNoPass  bool       `json:"in_no_pass,omitempty"`
	Scenarios []Scenario `json:"scenarios"`
}

// Promises is the list of promises, ordered by id.
type Promises struct {
	Header
	Promises []Promise `json:"promises"`
}

// PromisesOf lists the promises that the selected scenarios name.
func PromisesOf(selections []Selection) Promises {
	scenarios := ScenariosOf(selections)
	byID := map[string]Promise{}
	for _, listed := range scenarios.Scenarios {
		for _, id := range listed.promises {
			promise, isKnown := byID[id]
			if !isKnown {
				promise = Promise{ID: id, InNoPass: true}
			}
			promise.InNoPass = promise.InNoPass && listed.InNoPass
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
