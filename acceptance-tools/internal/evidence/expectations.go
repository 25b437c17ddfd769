package evidence

import (
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
)

// Codes of the problems of a bundle that is not what was expected.
const (
	MissingPass    = "MISSING_PASS"
	IncompletePass = "INCOMPLETE_PASS"
	NotPassed      = "NOT_PASSED"
	WrongCommit    = "WRONG_COMMIT"
	WrongRun       = "WRONG_RUN"
)

// minCommitDigits is the shortest start of a commit's SHA that is taken to name it.
const minCommitDigits = 7

// Expectations are what a bundle must be, beyond whole and true. The zero value expects nothing more.
type Expectations struct {
	// RequiredPasses must be there, and must not be incomplete.
	RequiredPasses []string
	// RequirePassed makes it a problem if a required pass, or any that gates, did not pass.
	RequirePassed bool
	// Commit is the SHA that every pass must have run on, or its first digits.
	Commit string
	// Run is the CI run that every pass must be from: "id-attempt", or the id alone for any attempt.
	Run string
}

func (v *Verification) checkExpectations(expect Expectations) {
	for _, name := range expect.RequiredPasses {
		if _, found := v.Outcomes[name]; !found {
			v.add(MissingPass, "", "the bundle has no pass %s", name)
		}
	}
	for _, judged := range v.Passes {
		v.checkOutcome(judged.Record, expect)
		if expect.Commit != "" && !isCommit(judged.Commit, expect.Commit) {
			v.add(WrongCommit, "", "the pass %s ran on commit %s, not %s", judged.Name, judged.Commit, expect.Commit)
		}
		if expect.Run != "" && !isRun(judged.RunID, expect.Run) {
			v.add(WrongRun, "", "the pass %s is from the run %q, not %s", judged.Name, judged.RunID, expect.Run)
		}
	}
}

// checkOutcome adds a problem if the pass ended worse than expected. Any other incomplete pass gets a warning.
func (v *Verification) checkOutcome(record Record, expect Expectations) {
	required := slices.Contains(expect.RequiredPasses, record.Name)
	mustPass := expect.RequirePassed && (required || record.Gates)
	if record.Outcome == Failed && mustPass {
		v.add(NotPassed, "", "the pass %s failed", record.Name)
	}
	if record.Outcome == Incomplete {
		incomplete := problem.New(IncompletePass, "the pass %s is %s", record.Name, record.OutcomeWithCause())
		if required || mustPass {
			v.Problems = append(v.Problems, incomplete)
		} else {
			v.Warnings = append(v.Warnings, incomplete)
		}
	}
}

// isCommit reports whether expected is the recorded SHA or enough of its start, in upper or lower case.
func isCommit(recorded, expected string) bool {
	expected = strings.ToLower(expected)
	return len(expected) >= minCommitDigits && strings.HasPrefix(recorded, expected)
}

// isRun reports whether expected is the recorded "id-attempt", or its id. It may have "/", "." or ":" for the dash.
func isRun(recorded, expected string) bool {
	expected = strings.NewReplacer("/", "-", ".", "-", ":", "-").Replace(expected)
	return recorded == expected || strings.HasPrefix(recorded, expected+"-")
}
