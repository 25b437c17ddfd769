package report

import (
	"maps"
	"slices"
)

// promisesOf returns each promise with its state on each system, sorted by id. It is never nil. On a system that has
// gaps no promise is Passed, since one of its scenarios may be among those that are missing.
func promisesOf(rows []*Row, systems []string, hasGaps map[string]bool) []Promise {
	byID := map[string]Promise{}
	for _, row := range rows {
		for _, id := range row.Promises {
			promise, seen := byID[id]
			if !seen {
				promise = Promise{ID: id, ByOS: map[string]State{}}
			}
			promise.rows = append(promise.rows, row)
			byID[id] = promise
			for _, system := range systems {
				state := row.stateForPromises(system)
				if state == Passed && hasGaps[system] {
					state = Incomplete
				}
				promise.ByOS[system] = laterIn(promisePrecedence, promise.ByOS[system], state)
			}
		}
	}
	promises := []Promise{}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		promises = append(promises, byID[id])
	}
	return promises
}

// stateForPromises returns the state that a promise would have on the system, if this were its only scenario.
// For a @wip scenario that is Wip, even if it passed.
func (row *Row) stateForPromises(system string) State {
	state := row.ByOS[system]
	switch {
	case row.Manual:
		return Manual
	case row.Wip:
		return Wip
	case state.isFailure():
		return Failed
	case state == absent:
		return NotRun
	default:
		return state
	}
}
