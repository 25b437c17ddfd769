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
	for _, entry := range regression.StoreOf(c.config).List() {
		for _, p := range entry.Problems {
			at := whole
			if line, err := strconv.Atoi(p.Place[strings.LastIndex(p.Place, ":")+1:]); err == nil {
				at = source.Position{Line: line, Column: 1}
			}
			c.report(entry.File, at, problem.Problem{Code: regression.BadRecord, Message: p.Message, Hint: p.Hint})
		}
	}
}
