package trial

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// Verdict is how a trial ended.
type Verdict struct {
	SchemaVersion int `json:"schema_version"`
	// OK says that every selected scenario which this machine can run has passed each time, and that nothing else failed.
	OK bool `json:"ok"`
	// Planned is how many were to run, and Passed how many passed each time.
	Planned  int               `json:"planned"`
	Passed   int               `json:"passed"`
	Problems []problem.Problem `json:"problems"`
	// LeftOut are the selected scenarios that need a tool which the machine lacks.
	LeftOut   []pass.Planned `json:"left_out"`
	Snapshots []Snapshot     `json:"snapshots"`
	// Repeat is how often each scenario was to run. It is absent for once.
	Repeat int `json:"repeat,omitempty"`
	// Tallies has one for each scenario that was to run.
	Tallies []Tally `json:"tallies,omitempty"`

	// Judged is the trial in the form of a pass. Of each scenario's runs it has the first that failed.
	Judged evidence.Judged `json:"-"`
}

// Tally counts a scenario's runs.
type Tally struct {
	pass.Planned
	// Runs counts those that have a result, and Failed those of them that did not pass.
	Runs   int `json:"runs"`
	Failed int `json:"failed"`

	shown results.Case
}

// Judge holds the runner's results against the trial that Begin has left in the folder parent.
func Judge(c *config.Config, parent string, runner evidence.RunnerOutcome) (Verdict, error) {
	var planned plan
	err := jsondoc.Read(filepath.Join(parent, Name, planFile), &planned)
	if errors.Is(err, fs.ErrNotExist) {
		return Verdict{}, problem.New(problem.Usage, "no trial was prepared in %s", files.Display(parent)).
			WithHint("run `trial prepare` first")
	}
	if err != nil {
		return Verdict{}, err
	}
	now, err := snapshotsIn(c.Dir, planned.Snapshots.Folders)
	if err != nil {
		return Verdict{}, err
	}
	verdict := Verdict{
		SchemaVersion: jsondoc.Version,
		Planned:       len(planned.Scenarios),
		Problems:      []problem.Problem{},
		LeftOut:       planned.LeftOut,
		Snapshots:     now.writtenSince(planned.Snapshots),
	}
	verdict.judgeFeatures(planned.Features, digestsOf(c, planned.Scenarios))
	verdict.judgeRounds(parent, planned)
	if len(verdict.Problems) == 0 && runner != evidence.RunnerSuccess {
		verdict.add(problem.New(evidence.RunnerFailed, "the runner failed, although no scenario did"))
	}
	verdict.OK = len(verdict.Problems) == 0
	verdict.Judged = verdict.asPass(planned)
	last := lastTrial{StartedAt: planned.StartedAt, Failed: failedIn(verdict.Judged)}
	return verdict, jsondoc.Write(filepath.Join(parent, lastTrialFile), last)
}

func (v *Verdict) add(p problem.Problem) {
	v.Problems = append(v.Problems, p)
}

// judgeFeatures requires that no file has changed, since the runner knows a scenario only by its line.
func (v *Verdict) judgeFeatures(before, now map[string]string) {
	for _, file := range slices.Sorted(maps.Keys(before)) {
		if now[file] != before[file] {
			v.add(problem.New(evidence.SubjectChanged, "the file changed while the trial ran, so a result may be another scenario's").
				At(file).WithHint("run it again"))
		}
	}
}

func (v *Verdict) judgeRounds(parent string, planned plan) {
	rounds := max(planned.Repeat, 1)
	if rounds > 1 {
		v.Repeat = rounds
	}
	for _, scenario := range planned.Scenarios {
		v.Tallies = append(v.Tallies, Tally{Planned: scenario})
	}
	read := 0
	for read < rounds && v.countRound(filepath.Join(RoundDir(parent, read+1), cucumber.MessagesFile), planned.Scenarios) {
		read++
	}
	for _, tally := range v.Tallies {
		v.judgeTally(tally, read)
		if tally.Runs == rounds && tally.Failed == 0 {
			v.Passed++
		}
	}
}

// countRound adds one round to the tallies. It reports whether the runner got as far as that.
func (v *Verdict) countRound(path string, planned []pass.Planned) bool {
	file, err := os.Open(path)
	if err != nil {
		v.add(problem.New(evidence.MissingResults, "the runner wrote no results here").At(files.Display(path)))
		return false
	}
	defer func() { _ = file.Close() }() // It was only read.
	stream, err := results.ReadMessages(file, results.WithSteps)
	if err != nil || !stream.Finished {
		v.add(problem.New(evidence.BrokenResults, "the stream is cut off or damaged: the run never finished").
			At(files.Display(path)))
	} else if cause := stream.FailureOutsideScenarios(); cause != "" {
		outside := problem.New(evidence.RunnerFailed, "the run failed outside any scenario: %s", results.Clip(cause))
		if !slices.Contains(v.Problems, outside) {
			v.add(outside)
		}
	}
	results.FailTheStepless(stream.Cases, results.Counts{})
	for position, c := range evidence.InPlanOrder(planned, stream) {
		v.Tallies[position].count(c)
	}
	return true
}

func (t *Tally) count(c results.Case) {
	if !c.Ran() {
		return
	}
	if t.Failed == 0 {
		t.shown = c
	}
	t.Runs++
	if c.Status != results.Passed {
		t.Failed++
	}
}

func (v *Verdict) judgeTally(tally Tally, rounds int) {
	if tally.Runs < rounds {
		v.add(problem.New(evidence.NotRun, "this was selected, but did not run: %s", tally.Name).At(tally.Place()))
	}
	if tally.Failed == 0 {
		return
	}
	failed := problem.New(evidence.ScenarioFailed, "%s: %s", tally.shown.Status, tally.Name).At(tally.Place())
	if tally.shown.Stepless {
		failed = failed.WithHint("%s", results.NoSteps)
	}
	v.add(failed)
}

func (v *Verdict) asPass(planned plan) evidence.Judged {
	var judged evidence.Judged
	judged.Setup = evidence.Setup{
		Kind:      evidence.Cucumber,
		Pass:      pass.Pass{Name: Name, Gates: true},
		Subject:   planned.Subject,
		StartedAt: planned.StartedAt,
	}
	judged.Plan.Scenarios, judged.Plan.LeftOut = planned.Scenarios, planned.LeftOut
	judged.Scenarios = results.Counts{Total: v.Planned, Passed: v.Passed}
	judged.Problems, judged.Warnings = v.Problems, planned.Warnings
	for _, tally := range v.Tallies {
		judged.Cases = append(judged.Cases, tally.shown)
	}
	switch {
	case v.OK:
		judged.Outcome = evidence.Passed
	case slices.ContainsFunc(v.Problems, func(p problem.Problem) bool { return p.Code != evidence.ScenarioFailed }):
		judged.Outcome = evidence.Incomplete
	default:
		judged.Outcome = evidence.Failed
	}
	return judged
}
