package evidence

import (
	"errors"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence/pass"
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
	SubjectChanged  = "SUBJECT_CHANGED"
	ResultsChanged  = "RESULTS_CHANGED"
	// EnvironmentOverwritten is the cause of a BadMetadata problem with environment.properties.
	EnvironmentOverwritten = "ENVIRONMENT_OVERWRITTEN"
)

// Judged is a pass whose results have been compared with its plan.
type Judged struct {
	Record
	Plan Plan
	// Cases has a result for each of Plan.Scenarios, at the same position. It is zero if the scenario did not run.
	Cases []results.Case
}

// judgement is the work of judging one pass. Each of its check methods adds what it finds to problems.
type judgement struct {
	record   Record
	folder   *passFolder
	index    planIndex
	problems problemList
}

// judge returns the record with its outcome, counts, problems and digests worked out. It goes only by the record and
// the pass's files, so it comes out the same on any machine.
func judge(record Record, folder *passFolder) Judged {
	j := newJudgement(record, folder)
	counts, cases := j.checkTheRun()
	if record.WritesAllure && j.problems.isEmpty() {
		// The tool's own results confirm nothing, and for an incomplete pass they would only repeat what is wrong. They
		// are compared so that a bundle cannot show in Allure what its stream does not say.
		j.compareReport(cucumber.AllureDir, j.index.fromConfigDir(), cases)
	}
	trustworthy := j.problems.isEmpty()
	j.checkScenarios(cases)

	switch {
	case !trustworthy:
		record.Outcome = Incomplete
	case !j.problems.isEmpty():
		record.Outcome = Failed
	default:
		record.Outcome = Passed
	}
	record.Scenarios = counts
	record.CucumberVersion = folder.stream.Version
	record.Problems = j.problems.all()
	record.Counters, record.Commands = Counters{}, nil
	if record.Rules >= currentRules {
		record.Counters = countersOf(record.Outcome, counts)
	}
	if record.Witness {
		record.Commands = countCommands(folder.journal)
	}
	record.Agents = agentsOf(record, folder)
	record.Warnings = warningsOf(record, folder)
	record.Results = record.resultPaths()
	record.Files = folder.digests()
	addKeys(folder.plan.Scenarios, cases)
	return Judged{Record: record, Plan: folder.plan, Cases: cases}
}

// addKeys gives each Examples row that has a transcript its key, which the plans of releases up to 0.5.0 lack.
func addKeys(planned []pass.Planned, cases []results.Case) {
	keys := pass.Keys{}
	for position, c := range cases {
		if t := c.Transcript; t != nil && len(t.Parameters) > 0 && planned[position].Key == "" {
			keys.Give(&planned[position], t.Title, t.Parameters)
		}
	}
}

func newJudgement(record Record, folder *passFolder) *judgement {
	return &judgement{record: record, folder: folder, index: folder.planIndex(record)}
}

// checkTheRun finds all that keeps the runner's results from being trusted. It returns the counts, and the cases in the
// plan's order.
func (j *judgement) checkTheRun() (results.Counts, []results.Case) {
	j.checkChanges()
	j.checkFiles()
	j.checkEnvironmentWasKept()
	j.checkMetadata()
	counts, cases := j.checkReports()
	j.checkRunner(counts)
	if j.record.Rules >= currentRules {
		counts = results.FailTheStepless(cases, counts)
	}
	j.checkWitness(cases)
	return counts, cases
}

// checkChanges requires that the pass ended on the subject on which it began.
func (j *judgement) checkChanges() {
	for _, change := range j.record.Changes {
		if change.What == ChangedResults {
			j.problems.addProblem(problem.New(ResultsChanged, "%s", change.Detail).WithHint("run the whole pass again"))
		} else {
			j.problems.addProblem(problem.New(SubjectChanged, "while the pass ran, %s", change.Detail).
				WithHint("run it again, and have neither a step nor anything else change what it tests"))
		}
	}
}

// addAboutFile adds a problem with a file or a subfolder of the pass's folder.
func (j *judgement) addAboutFile(code, name, format string, args ...any) {
	j.problems.add(code, j.record.pathInBundle(name), format, args...)
}

// checkFiles requires that every file could be read and parsed.
func (j *judgement) checkFiles() {
	for _, file := range j.folder.files {
		if errors.Is(file.err, errEmpty) {
			j.addAboutFile(EmptyResults, file.name, "the file is empty")
		} else if file.err != nil {
			j.addAboutFile(BrokenResults, file.name, "the file is cut off or damaged: %v", file.err)
		}
	}
}

// checkEnvironmentWasKept names the cause if environment.properties has lost what Announce wrote. Without a plan of this
// run, more than that file was lost, and the cause is another.
func (j *judgement) checkEnvironmentWasKept() {
	lost := j.record.lostFromEnvironment(j.folder.environment)
	if len(lost) == 0 || !j.folder.plan.matches(j.record) {
		return
	}
	keys := make([]string, len(lost))
	for i, entry := range lost {
		keys[i] = entry.key
	}
	overwritten := problem.New(EnvironmentOverwritten,
		"a hook, or something else in the run, changed or dropped %s, which the pass had written", strings.Join(keys, ", "))
	j.problems.addProblem(overwritten.At(j.record.pathInBundle(environmentFile)).
		WithHint("have it load the file, add keys of its own, and store it; or append to the file"))
}

// checkMetadata requires that the files which Announce wrote are there and are this run's, and that a pass which gates
// has something to run.
//
// The text and the place of a BadMetadata problem must never change. Verify accepts such a problem only if
// evidence.json holds an equal one, so other words would reject the bundles that earlier releases stored.
// Do not place such a problem with AtLine: evidence.json does not keep Line, so the stored problem would not be equal.
func (j *judgement) checkMetadata() {
	required := []string{PlanFile}
	if j.record.Kind == Cucumber {
		required = append(required, environmentFile, executorFile)
	}
	for _, name := range required {
		if !j.folder.has(name) {
			j.addAboutFile(BadMetadata, name, "the file is missing")
			return
		}
	}
	if !j.folder.plan.matches(j.record) {
		j.addAboutFile(BadMetadata, PlanFile, "the plan is not that of the run which %s records", FileName)
	}
	for _, lost := range j.record.lostFromEnvironment(j.folder.environment) {
		j.addAboutFile(BadMetadata, environmentFile, "the file lacks %s", lost.line())
	}
	switch {
	case j.folder.plan.Runnable > 0:
	case j.record.Kind == Smoke:
		j.problems.add(NoScenarios, "", "no agent could be tried")
	case j.record.Gates:
		j.problems.add(NoScenarios, "", "the pass gates, and its filter (%s) leaves nothing to run", j.record.Tags)
	}
}

// matches reports whether the plan and the record were written for the same run.
func (p Plan) matches(record Record) bool {
	sameCounts := len(p.LeftOut) == len(record.LeftOut) && len(p.InNoPass) == record.InNoPass
	return p.sameSetup(record.Setup) && p.Digest == record.PlanDigest && sameCounts
}

// checkRunner requires that the runner succeeded, unless a scenario accounts for its failure.
func (j *judgement) checkRunner(counts results.Counts) {
	if j.record.RunnerOutcome != RunnerSuccess && !counts.FailTheRun() {
		j.problems.add(RunnerFailed, "", "the runner failed, although no scenario did")
	}
}

// checkScenarios requires that each scenario which ran has passed.
func (j *judgement) checkScenarios(cases []results.Case) {
	for position, c := range cases {
		if !c.Ran() || c.Status == results.Passed {
			continue
		}
		planned := j.folder.plan.Scenarios[position]
		failed := problem.New(ScenarioFailed, "%s: %s", c.Status, planned.Name).At(planned.Place())
		if c.Stepless {
			failed = failed.WithHint("%s", results.NoSteps)
		}
		if j.record.Kind == Smoke && c.Failure != nil {
			failed = failed.WithHint("%s", c.Failure.Message)
		}
		j.problems.addProblem(failed)
	}
}
