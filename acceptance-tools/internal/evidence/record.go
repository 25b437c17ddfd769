package evidence

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence/bundle"
	"acceptance/acceptance-tools/internal/evidence/pass"
)

// Codes of the problems in recording a pass.
const (
	ForeignFolder = "FOREIGN_FOLDER"
	BadEvidence   = "BAD_EVIDENCE"
	NotFinished   = "NOT_FINISHED"
	NotPrepared   = "NOT_PREPARED"
)

func lockOf(root string) string {
	return filepath.Clean(root) + ".lock"
}

// update changes evidence.json under a lock, so that passes which finish at once lose nothing.
func update(root string, change func(*Document) error) error {
	if err := os.MkdirAll(root, 0o777); err != nil {
		return err
	}
	lock := flock.New(lockOf(root))
	if err := lock.Lock(); err != nil {
		return err
	}
	document, err := load(root)
	if err == nil {
		err = change(&document)
	}
	if err == nil {
		document.Subject = document.leading().Subject
		err = jsondoc.Write(filepath.Join(root, FileName), document)
	}
	return errors.Join(err, lock.Unlock())
}

func load(root string) (Document, error) {
	file := filepath.Join(root, FileName)
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return Document{SchemaVersion: jsondoc.Version, Passes: map[string]Record{}}, nil
	} else if err != nil {
		return Document{}, err
	}
	document, err := decode(files.Display(file), data)
	if err != nil && problem.From(err).Code == BadEvidence {
		return document, problem.From(err).WithHint("it is damaged or another program's; remove it, or name another root")
	}
	return document, err
}

func decode(name string, data []byte) (document Document, err error) {
	err = jsondoc.Decode(name, data, &document)
	if newer := jsondoc.CheckVersion(name, document.SchemaVersion); newer != nil {
		return document, newer
	}
	if err != nil {
		return document, problem.New(BadEvidence, "%s", problem.From(err).Message).At(name)
	}
	if document.SchemaVersion < 1 || document.Passes == nil {
		return document, problem.New(BadEvidence, "it has no schema_version or no passes").At(name)
	}
	return document, nil
}

func provisional(setup Setup, why problem.Problem) Record {
	return Record{Setup: setup, Outcome: Incomplete, Problems: []problem.Problem{publishable(why)}, Results: setup.locations(), Files: map[string]string{}}
}

func unfinished() problem.Problem {
	return problem.New(NotFinished, "the pass started, and its results were never read")
}

// Begin records the pass as incomplete, and only then empties its folder, which must be one that the tool made.
func Begin(root string, setup Setup) error {
	dir := filepath.Join(root, setup.Name)
	err := update(root, func(d *Document) error {
		if _, recorded := d.Passes[setup.Name]; !vacantOrOurs(dir, setup.Name) && (!recorded || !holdsOnlyResults(dir)) {
			return problem.New(ForeignFolder, "this is in the way of the pass, and acceptance-tools did not make it").
				At(files.Display(dir)).WithHint("move it, or name another root")
		}
		d.Passes[setup.Name] = provisional(setup, unfinished())
		return nil
	})
	if err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

func vacantOrOurs(dir, name string) bool {
	info, err := os.Lstat(dir)
	if err != nil || !info.IsDir() {
		return errors.Is(err, fs.ErrNotExist)
	}
	var plan Plan
	entries, err := os.ReadDir(dir)
	return err == nil && (len(entries) == 0 || jsondoc.Read(filepath.Join(dir, PlanFile), &plan) == nil && plan.Name == name && plan.Digest != "")
}

// holdsOnlyResults knows the folder of a recorded pass that has lost its plan, as when a removal was cut short.
func holdsOnlyResults(dir string) bool {
	names := []string{PlanFile, cucumber.JSONFile, cucumber.MessagesFile, SweepFile, cucumber.JUnitDir, cucumber.AllureDir, cucumber.SelectionFile, FixTaskDir}
	entries, err := os.ReadDir(dir)
	return err == nil && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return !slices.Contains(names, e.Name()) && !strings.HasPrefix(e.Name(), ".")
	})
}

// Abandon says why a pass that has begun cannot run.
func Abandon(root string, setup Setup, cause error) error {
	return update(root, func(d *Document) error {
		d.Passes[setup.Name] = provisional(setup, problem.From(cause))
		return nil
	})
}

// Announce writes the plan and the metadata of a pass that has begun.
func Announce(root string, setup Setup, planned pass.Plan) error {
	dir := filepath.Join(root, setup.Name)
	if err := jsondoc.Write(filepath.Join(dir, PlanFile), Plan{jsondoc.Version, setup, planned}); err != nil {
		return err
	}
	if setup.Kind == Cucumber {
		if err := setup.writeAllureMetadata(dir); err != nil {
			return err
		}
	}
	return update(root, func(d *Document) error {
		record := provisional(setup, unfinished())
		record.PlanDigest, record.LeftOut = planned.Digest, planned.LeftOut
		d.Passes[setup.Name] = record
		return nil
	})
}

// Complete judges whatever is in the pass's folder, and records it. For a pass that never began, it records fallback
// as incomplete.
func Complete(root string, fallback func() Setup, name string, runnerSucceeded bool) (judged Judged, err error) {
	err = update(root, func(d *Document) error {
		record, begun := d.Passes[name]
		if !begun {
			if !vacantOrOurs(filepath.Join(root, name), name) {
				return problem.New(NotPrepared, "the pass %s was not prepared, so what is in its folder belongs to no known run", name).
					WithHint("run `prepare` before the scenarios")
			}
			record = provisional(fallback(), problem.New(NotPrepared, "the pass was not prepared"))
		}
		if record.PlanDigest == "" { // It has the cause already, and nothing can have run.
			judged, d.Passes[name] = Judged{Record: record}, record
			return nil
		}
		folder, err := bundle.OpenPart(root, name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		// Asking again cannot turn a runner's failure into success.
		if record.FinishedAt = time.Now().UTC(); runnerSucceeded && record.RunnerOutcome != "failure" {
			record.RunnerOutcome = "success"
		} else {
			record.RunnerOutcome = "failure"
		}
		judged = judge(record, read(folder, record.Setup, false))
		d.Passes[name] = judged.Record
		return nil
	})
	return judged, err
}
