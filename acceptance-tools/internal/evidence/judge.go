package evidence

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// Codes of the problems that keep a pass from passing. All but ScenarioFailed make it incomplete.
const (
	ScenarioFailed  = "SCENARIO_FAILED"
	NoScenarios     = "NO_SCENARIOS"
	NotRun          = "NOT_RUN"
	RanTwice        = "RAN_TWICE"
	Unplanned       = "UNPLANNED"
	RunFailed       = "RUN_FAILED"
	RunnerFailed    = "RUNNER_FAILED"
	MissingResults  = "MISSING_RESULTS"
	EmptyResults    = "EMPTY_RESULTS"
	BrokenResults   = "BROKEN_RESULTS"
	StaleResults    = "STALE_RESULTS"
	ReportsDisagree = "REPORTS_DISAGREE"
	BadMetadata     = "BAD_METADATA"
)

// Judged is a pass whose results have been held against its plan.
type Judged struct {
	Record
	Plan Plan
	// Cases has the result of each of the plan's scenarios. One that did not run has no status.
	Cases []results.Case
}

// judgement decides by a pass's files and its runner's outcome alone, so it comes out the same on any machine.
type judgement struct {
	*reading
	problems
	record Record
	index  planIndex
}

func judge(record Record, r *reading) Judged {
	j := judgement{reading: r, record: record, index: indexOf(r.plan.Scenarios)}
	record.Results, record.Files = record.locations(), make(map[string]string, len(j.names))
	for _, name := range j.names {
		file := r.files[name]
		if file.digest != "" {
			record.Files[j.place(name)] = file.digest
		}
		if errors.Is(file.err, errEmpty) {
			j.add(EmptyResults, j.place(name), "the file is empty")
		} else if file.err != nil {
			j.add(BrokenResults, j.place(name), "the file is cut off or damaged: %v", file.err)
		}
	}
	j.metadata()
	main, cases := j.results()
	record.Scenarios = main.Counts()
	j.runner(record.Scenarios)

	record.Outcome = Passed
	if len(j.listed) > 0 {
		record.Outcome = Incomplete
	}
	for i, c := range cases {
		if c.Status != results.Passed && c.Status != "" {
			j.add(ScenarioFailed, r.plan.Scenarios[i].Place(), "%s: %s", c.Status, r.plan.Scenarios[i].Name)
		}
	}
	if record.Problems = j.list(); record.Outcome == Passed && len(record.Problems) > 0 {
		record.Outcome = Failed
	}
	return Judged{record, r.plan, cases}
}

func (j *judgement) place(name string) string {
	return j.record.Name + "/" + name
}

func (j *judgement) metadata() {
	required := []string{PlanFile}
	if j.record.Kind == Cucumber {
		required = append(required, environmentFile, executorFile)
	}
	for _, name := range required {
		if j.files[name] == nil {
			j.add(BadMetadata, j.place(name), "the file is missing")
			return
		}
	}
	if !j.plan.equal(j.record.Setup) || j.plan.Digest != j.record.PlanDigest || len(j.plan.LeftOut) != len(j.record.LeftOut) {
		j.add(BadMetadata, j.place(PlanFile), "the plan is not that of the run which %s records", FileName)
	}
	for _, line := range j.record.environment() {
		if j.record.Kind == Cucumber && !slices.Contains(strings.Split(j.environment, "\n"), line) {
			j.add(BadMetadata, j.place(environmentFile), "the file lacks %s", line)
		}
	}
	if j.plan.Runnable == 0 && j.record.Gates {
		j.add(NoScenarios, "", "the pass gates, and its filter (%s) leaves nothing to run", j.record.Tags)
	}
}

func (s Setup) equal(other Setup) bool {
	s.StartedAt, other.StartedAt = s.StartedAt.UTC(), other.StartedAt.UTC()
	return s == other
}

// results holds the main report against the plan, and the other reports against the main one.
func (j *judgement) results() (main results.Run, cases []results.Case) {
	mainFile := cucumber.MessagesFile
	if j.record.Kind == Regression {
		mainFile = SweepFile
	}
	main, whole := j.load(mainFile, func(name string) bool { return name == mainFile })
	cases = j.againstPlan(main, whole)
	if junit, ok := j.load(cucumber.JUnitDir, isJUnit); ok && whole {
		if got, want := junit.Counts(), main.Counts(); got.Total != want.Total || got.Passed != want.Passed {
			j.add(ReportsDisagree, j.place(cucumber.JUnitDir), "%d of %d passed here, but %d of %d in %s", got.Passed, got.Total, want.Passed, want.Total, mainFile)
		}
	}
	if j.record.Kind == Regression {
		return main, cases
	}
	if whole {
		j.ending(main.Counts())
	}
	if report, ok := j.load(cucumber.JSONFile, func(name string) bool { return name == cucumber.JSONFile }); ok && whole {
		j.agree(cucumber.JSONFile, report, cases, func(s results.Status) results.Status { return s })
	}
	if report, ok := j.load(cucumber.AllureDir, isAllureResult); ok && whole {
		j.agree(cucumber.AllureDir, report, cases, func(s results.Status) results.Status {
			return map[bool]results.Status{true: results.Passed, false: "not passed"}[s == results.Passed]
		})
	}
	return main, cases
}

// load returns a report, and whether it can be relied on. A leg with nothing to run needs none.
func (j *judgement) load(name string, belongs func(string) bool) (results.Run, bool) {
	run, found, whole := j.report(belongs)
	if !found && len(j.plan.Scenarios) > 0 {
		j.add(MissingResults, j.place(name), "the runner wrote no results here")
	}
	// Reports keep milliseconds.
	if !run.Started.IsZero() && run.Started.Before(j.record.StartedAt.Truncate(time.Millisecond)) {
		j.add(StaleResults, j.place(name), "these results are from %s, before the pass was prepared", run.Started.UTC().Format(time.RFC3339))
	}
	return run, whole
}

func (j *judgement) againstPlan(main results.Run, whole bool) []results.Case {
	cases := make([]results.Case, len(j.plan.Scenarios))
	for _, c := range main.Cases {
		switch i, place := j.index.find(c); {
		case i < 0:
			j.add(Unplanned, place, "this scenario ran, but is not in the plan")
		case cases[i].Status != "":
			j.add(RanTwice, place, "this scenario ran more than once")
		default:
			cases[i] = c
		}
	}
	for i, c := range cases {
		if c.Status == "" && (whole || len(main.Cases) > 0) {
			j.add(NotRun, j.plan.Scenarios[i].Place(), "this was planned, but did not run: %s", j.plan.Scenarios[i].Name)
		}
	}
	return cases
}

// agree compares another report with the main one, after coarse has removed the differences that it cannot show.
func (j *judgement) agree(name string, report results.Run, cases []results.Case, coarse func(results.Status) results.Status) {
	seen := make([]bool, len(cases))
	for _, c := range report.Cases {
		i, place := j.index.find(c)
		switch {
		case i < 0 || seen[i] || cases[i].Status == "":
			j.add(ReportsDisagree, place, "%s has a result too many for this scenario", name)
			continue
		case coarse(c.Status) != coarse(cases[i].Status):
			j.add(ReportsDisagree, place, "%s says %s, but %s says %s", name, coarse(c.Status), cucumber.MessagesFile, cases[i].Status)
		}
		seen[i] = true
	}
	for i, c := range cases {
		if !seen[i] && c.Status != "" {
			j.add(ReportsDisagree, j.plan.Scenarios[i].Place(), "%s lacks this scenario", name)
		}
	}
}

// explained reports whether a scenario accounts for a run that failed. A skipped one fails no run.
func explained(counts results.Counts) bool {
	return counts.Total > counts.Passed+counts.Skipped
}

func (j *judgement) ending(counts results.Counts) {
	switch {
	case !j.stream.Finished:
		j.add(BrokenResults, j.place(cucumber.MessagesFile), "the stream is cut off: the run never finished")
	case j.stream.Cause != "" || !j.stream.Success && !explained(counts):
		cause, _, _ := strings.Cut(cmp.Or(j.stream.Cause, "it gives no cause"), "\n")
		j.add(RunFailed, j.place(cucumber.MessagesFile), "the run failed outside its scenarios: %.300s", cause)
	}
}

func (j *judgement) runner(counts results.Counts) {
	if j.record.RunnerOutcome != "success" && !explained(counts) {
		j.add(RunnerFailed, "", "the runner failed, although no scenario did")
	}
}
