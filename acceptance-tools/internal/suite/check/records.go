package check

import "acceptance/acceptance-tools/internal/base/source"

// BadRecord is the code of every fault in a standing check, whichever rule it breaks.
const BadRecord = "BAD_RECORD"

// reportRecords reports the faults of the standing checks. People edit their records by hand, which may break the rules
// that `regression save` keeps.
func (c *checker) reportRecords(faults []source.Fault) {
	for _, fault := range faults {
		fault.Problem.Code = BadRecord
		c.report(fault.Path, fault.Position, fault.Problem)
	}
}
