package evidence

import (
	"os"
	"path/filepath"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence/pass"
)

// A sweep has no tag expression, so its "tags" in plan.json and evidence.json say which checks it ran, as in
// "kind nightly", "id task:42" or "kind nightly in drafts". Bundles of release 0.1.0 hold that text, so it must stay.
// Only this file knows it: storedText writes it, and IsNarrowedSweep and Title read it.

// NarrowedSweep is the code of a sweep of some checks, where the whole one might be expected.
const NarrowedSweep = "NARROWED_SWEEP"

// SweepSelection says which standing checks a sweep runs.
type SweepSelection struct {
	// ID, if set, selects that one check, enabled or not.
	ID string
	// CheckKind otherwise selects the enabled checks of one kind: nightly or smoke.
	CheckKind string
	// OtherDir is the folder of the checks, unless that is the configured one.
	OtherDir string
}

// Pass returns the pass under which a sweep of the selection is recorded.
func (s SweepSelection) Pass() pass.Pass {
	return pass.Pass{Name: config.RegressionPass, Tags: s.storedText(), Gates: true}
}

func (s SweepSelection) storedText() string {
	text := "kind " + s.CheckKind
	if s.ID != "" {
		text = "id " + s.ID
	}
	if s.OtherDir != "" {
		text += " in " + s.OtherDir
	}
	return text
}

// Root returns the bundle that a sweep of the selection writes to. A narrowed sweep keeps out of one in which it would
// replace the night's results and fix tasks, or undo a signature.
func (s SweepSelection) Root(root string) string {
	if s.storedText() == wholeSweep || hasNothingToLose(root) {
		return root
	}
	return narrowedRoot(root)
}

// wholeSweep is the stored text of the sweep that runs each night.
const wholeSweep = "kind nightly"

func narrowedRoot(root string) string {
	return root + "-narrowed"
}

// hasNothingToLose reports whether the bundle is known to have no whole sweep and no signature.
func hasNothingToLose(root string) bool {
	if _, err := os.Lstat(filepath.Join(root, AttestationFile)); err == nil {
		return false
	}
	document, err := Read(root)
	if err != nil {
		return false
	}
	for _, record := range document.Passes {
		if record.Kind == Regression && !record.IsNarrowedSweep() {
			return false
		}
	}
	return true
}

// IsNarrowedSweep reports whether the pass is a smoke sweep, one by id, or one of another folder.
func (s Setup) IsNarrowedSweep() bool {
	return s.Kind == Regression && s.Tags != wholeSweep
}

// Title returns the pass's name for people. For a narrowed sweep, it adds which checks ran, as in
// "regression (only kind smoke)".
func (s Setup) Title() string {
	if s.IsNarrowedSweep() {
		return s.Name + " (only " + s.Tags + ")"
	}
	return s.Name
}
