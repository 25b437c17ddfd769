package evidence

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence/bundle"
	"acceptance/acceptance-tools/internal/evidence/pass"
)

// Codes of the problems in recording a pass.
const (
	ForeignFolder = "FOREIGN_FOLDER"
	NotFinished   = "NOT_FINISHED"
	NotPrepared   = "NOT_PREPARED"
)

// Begin records the pass as incomplete, and only then empties its folder, which must be one that the tool made.
func Begin(root string, setup Setup) error {
	dir := filepath.Join(root, setup.Name)
	err := update(root, func(document *Document) error {
		if !document.mayRemove(dir, setup.Name) {
			return problem.New(ForeignFolder, "this is in the way of the pass, and acceptance-tools did not make it").
				At(files.Display(dir)).WithHint("move it, or name another root")
		}
		document.Passes[setup.Name] = startedRecord(setup)
		return nil
	})
	if err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

// Abandon records why a pass that has begun cannot run.
func Abandon(root string, setup Setup, cause error) error {
	return save(root, incompleteRecord(setup, problem.From(cause)))
}

// Announce writes the plan and the Allure metadata of a pass that has begun. The pass stays incomplete.
func Announce(root string, setup Setup, planned pass.Plan) error {
	dir := filepath.Join(root, setup.Name)
	plan := Plan{SchemaVersion: jsondoc.Version, Setup: setup, Plan: planned}
	if err := jsondoc.Write(filepath.Join(dir, PlanFile), plan); err != nil {
		return err
	}
	if setup.Kind == Cucumber {
		if err := setup.writeAllureMetadata(dir); err != nil {
			return err
		}
	}
	record := startedRecord(setup)
	record.PlanDigest = planned.Digest
	record.LeftOut = planned.LeftOut
	record.InNoPass = len(planned.InNoPass)
	return save(root, record)
}

// Complete judges whatever is in the folder of the named pass, and records the outcome. Only for a pass that never
// began does it call observeSetup, and then it records that pass as incomplete.
func Complete(root, name string, runner RunnerOutcome, observeSetup func() Setup) (Judged, error) {
	var judged Judged
	err := update(root, func(document *Document) (err error) {
		record, begun := document.Passes[name]
		switch {
		case !begun:
			judged.Record, err = unpreparedRecord(root, name, observeSetup)
		case !record.HasPlan(): // Nothing can have run, and the record already says why.
			judged.Record = record
		default:
			judged, err = finish(root, name, record, runner)
		}
		if err != nil {
			return err
		}
		document.Passes[name] = judged.Record
		return nil
	})
	return judged, err
}

// finish notes in the record how and when the runner ended, writes the Allure results if the runner does not, and
// judges the pass.
func finish(root, name string, record Record, runner RunnerOutcome) (Judged, error) {
	record.FinishedAt = time.Now().UTC()
	record.Rules = currentRules
	// Complete may be called again for the same pass. A runner's failure that is already recorded stays.
	if record.RunnerOutcome != RunnerFailure {
		record.RunnerOutcome = runner
	}
	b, err := openPassFolder(root, name)
	if err != nil {
		return Judged{}, err
	}
	if !record.WritesAllure {
		return judgeWithTheAdapter(root, b, record)
	}
	folder, err := readAndWriteAllure(root, b, record)
	if err != nil {
		return Judged{}, err
	}
	return judge(record, folder), nil
}

// openPassFolder takes a missing folder for an empty one.
func openPassFolder(root, name string) (*bundle.Bundle, error) {
	folder, err := bundle.OpenSubfolder(root, name)
	if errors.Is(err, fs.ErrNotExist) {
		return folder, nil
	}
	return folder, err
}

// unpreparedRecord returns the record of a pass that never began, or an error if its folder is not the tool's.
func unpreparedRecord(root, name string, observeSetup func() Setup) (Record, error) {
	if !isVacantOrHasPlan(filepath.Join(root, name), name) {
		unknownRun := problem.New(NotPrepared,
			"the pass %s was not prepared, so what is in its folder belongs to no known run", name)
		return Record{}, unknownRun.WithHint("run `prepare` before the scenarios")
	}
	return incompleteRecord(observeSetup(), problem.New(NotPrepared, "the pass was not prepared")), nil
}

// startedRecord returns the record that stands from Begin until Abandon or Complete replaces it.
func startedRecord(setup Setup) Record {
	return incompleteRecord(setup, problem.New(NotFinished, "the pass started, and its results were never read"))
}

func incompleteRecord(setup Setup, cause problem.Problem) Record {
	return Record{
		Setup:    setup,
		Outcome:  Incomplete,
		Problems: []problem.Problem{hideFolders(cause)},
		Results:  setup.resultPaths(),
		Files:    map[string]string{},
	}
}
