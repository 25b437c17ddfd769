package evidence

// Outcome is how a pass ended.
type Outcome string

// The outcomes, from best to worst. A pass gets the worst that applies to it.
const (
	// Passed means that every planned scenario ran once and passed, and that all reports agree.
	Passed Outcome = "passed"
	// Failed means that the results can be trusted, and that a scenario did not pass.
	Failed Outcome = "failed"
	// Incomplete means that the results are missing, or cannot be trusted.
	Incomplete Outcome = "incomplete"
)

// RunnerOutcome is how the runner's own process ended, whatever its reports say.
type RunnerOutcome string

// The outcomes of a runner, from best to worst. A pass keeps the worst that it has been told of.
const (
	RunnerSuccess RunnerOutcome = "success"
	RunnerFailure RunnerOutcome = "failure"
)
