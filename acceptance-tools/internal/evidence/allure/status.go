package allure

import (
	"strings"

	"acceptance/acceptance-tools/internal/evidence/results"
)

// itemOf returns a scenario or a step, with its status in Allure's words.
func itemOf(name string, outcome results.Outcome) item {
	it := item{
		Name:        name,
		Details:     details{Message: outcome.Message, Trace: outcome.StackTrace},
		Stage:       "finished",
		StartMillis: outcome.Started.UnixMilli(),
		StopMillis:  outcome.Ended.UnixMilli(),
	}
	switch outcome.Status {
	case results.Passed:
		it.Status = "passed"
	case results.Skipped, results.Pending:
		it.Status = "skipped"
	case results.Undefined, results.Ambiguous: // Allure has no status for these.
	case results.Failed:
		it.Status = "broken"
		if isAssertion(outcome.ErrorType) {
			it.Status = "failed"
		}
	default:
		it.Status = "broken"
		it.Stage = "interrupted"
		it.Details.Message = "the run was cut off before this had ended"
	}
	return it
}

// isAssertion reports whether a class extends AssertionError, for which Allure says failed instead of broken. The
// stream has only the class's name, so this goes by how assertion libraries name theirs.
func isAssertion(class string) bool {
	if strings.HasPrefix(class, "java.") {
		return class == "java.lang.AssertionError"
	}
	for _, mark := range []string{
		"AssertionError", "AssertionFailed", "ComparisonFailure", "MultipleFailuresError", "NotSatisfiedError",
		"org.mockito.exceptions.verification.", "com.codeborne.selenide.ex.",
	} {
		if strings.Contains(class, mark) {
			return true
		}
	}
	return false
}
