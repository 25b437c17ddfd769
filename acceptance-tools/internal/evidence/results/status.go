package results

import (
	"slices"
	"strings"
)

// Status is how a step or a scenario ended.
type Status string

// The statuses, which are Cucumber's.
const (
	Passed    Status = "passed"
	Skipped   Status = "skipped"
	Pending   Status = "pending"
	Undefined Status = "undefined"
	Ambiguous Status = "ambiguous"
	Failed    Status = "failed"
)

var bestToWorst = []Status{Passed, Skipped, Pending, Undefined, Ambiguous, Failed}

// statusOf returns the status that a report's word names, in upper or lower case. An unknown word means Failed.
func statusOf(word string) Status {
	for _, status := range bestToWorst {
		if strings.EqualFold(word, string(status)) {
			return status
		}
	}
	return Failed
}

func (s Status) worseThan(other Status) bool {
	return slices.Index(bestToWorst, s) > slices.Index(bestToWorst, other)
}
