package trial

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// lastTrialFile lies beside the trial's folder, so that it outlives a trial which is refused or cut short.
const lastTrialFile = "trial-failures.json"

// lastTrial is what Judge leaves for LastFailures.
type lastTrial struct {
	StartedAt time.Time      `json:"started_at"`
	Failed    []pass.Planned `json:"failed"`
}

// LastFailures returns the scenarios that failed in the last run: the last trial in the folder parent, or else the
// passes that began after it, on the last one's commit. It fails if there is none.
func LastFailures(c *config.Config, parent string) ([]pass.Planned, error) {
	var trial lastTrial
	if err := jsondoc.Read(filepath.Join(parent, lastTrialFile), &trial); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	root, last, err := lastPass(c)
	switch {
	case err != nil:
		return nil, err
	case last.StartedAt.After(trial.StartedAt):
		failed, err := failedInBundle(root, func(judged evidence.Judged) bool {
			return judged.Commit == last.Commit && judged.StartedAt.After(trial.StartedAt)
		})
		if err != nil {
			return nil, err
		}
		return requireSome(failed, fmt.Sprintf("the last run, the pass %s, whose outcome is %s", last.Name, last.Outcome))
	case trial.StartedAt.IsZero():
		return nil, problem.New(NoneSelected, "no run has left its results here").
			WithHint("run a pass or a trial first, or name a bundle with --from")
	default:
		return requireSome(trial.Failed, "the last run, which was a trial")
	}
}

// lastPass returns the pass of scenarios that began last and got as far as its plan, with its bundle.
func lastPass(c *config.Config) (string, evidence.Record, error) {
	var last evidence.Record
	var lastRoot string
	for _, root := range []string{c.Root, pass.QuickRoot(c.Root)} {
		document, err := evidence.Read(root)
		if err != nil {
			return "", evidence.Record{}, err
		}
		for _, record := range document.Passes {
			if record.Kind == evidence.Cucumber && record.HasPlan() && record.StartedAt.After(last.StartedAt) {
				last, lastRoot = record, root
			}
		}
	}
	return lastRoot, last, nil
}

// FailuresIn returns the scenarios that failed in any pass of the bundles. It fails if there is none.
func FailuresIn(bundles []string) ([]pass.Planned, error) {
	var failed []pass.Planned
	for _, location := range bundles {
		ofBundle, err := failedInBundle(location, func(evidence.Judged) bool { return true })
		if err != nil {
			return nil, err
		}
		failed = append(failed, ofBundle...)
	}
	where := "any of the bundles"
	if len(bundles) == 1 {
		where = files.Display(bundles[0])
	}
	return requireSome(failed, where)
}

// failedInBundle returns the failures in those of a bundle's passes of scenarios that count.
func failedInBundle(location string, counts func(evidence.Judged) bool) ([]pass.Planned, error) {
	passes, err := evidence.PassesIn(location, results.WithSteps)
	var failed []pass.Planned
	for _, judged := range passes {
		if judged.Kind == evidence.Cucumber && counts(judged) {
			failed = append(failed, failedIn(judged)...)
		}
	}
	return failed, err
}

func failedIn(judged evidence.Judged) []pass.Planned {
	var failed []pass.Planned
	for position, c := range judged.Cases {
		if c.Ran() && c.Status != results.Passed {
			failed = append(failed, judged.Plan.Scenarios[position])
		}
	}
	return failed
}

func requireSome(failed []pass.Planned, where string) ([]pass.Planned, error) {
	if len(failed) == 0 {
		return nil, problem.New(NoneSelected, "no scenario has failed in %s", where)
	}
	return failed, nil
}
