package check

import (
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/problem"
	"acceptance/acceptance-tools/internal/regression"
	"acceptance/acceptance-tools/internal/source"
)

// checkRecords holds the standing checks, which people edit by hand, to the rules of `regression save`.
func (c *checker) checkRecords() {
	store := regression.StoreOf(c.config)
	entries, err := store.List()
	if err != nil {
		c.reportFaults([]source.Fault{source.ReadFault(store.Dir, err)})
	}
	for _, entry := range entries {
		for _, p := range entry.Problems {
			at := whole
			if line, err := strconv.Atoi(p.Place[strings.LastIndex(p.Place, ":")+1:]); err == nil {
				at = source.Position{Line: line, Column: 1}
			}
			c.report(entry.File, at, problem.Problem{Code: regression.BadRecord, Message: p.Message, Hint: p.Hint})
		}
	}
}
