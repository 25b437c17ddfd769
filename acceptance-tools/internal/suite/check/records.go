package check

import "acceptance/acceptance-tools/internal/base/source"

// BadRecord is the code of every fault in a standing check, whichever rule it breaks.
const BadRecord = "BAD_RECORD"

// reportRecords holds the standing checks, which people edit by hand, to the rules of `regression save`.
func (c *checker) reportRecords(faults []source.Fault) {
	for _, fault := range faults {
		fault.Problem.Code = BadRecord
		c.report(fault.Path, fault.Position, fault.Problem)
	}
}
