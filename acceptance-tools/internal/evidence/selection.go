package evidence

import (
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence/pass"
)

// A sweep has no tag expression, so its "tags" in plan.json and evidence.json say which checks it ran, as in
// "kind nightly" or "id task:42". Bundles of release 0.1.0 hold that text, so it must stay. Only this file knows it:
// storedText writes it, and Title reads it.

// SweepSelection says which standing checks a sweep runs.
type SweepSelection struct {
	// ID, if set, selects that one check, enabled or not.
	ID string
	// CheckKind otherwise selects the enabled checks of one kind: nightly or smoke.
	CheckKind string
}

// Pass returns the pass under which a sweep of the selection is recorded.
func (s SweepSelection) Pass() pass.Pass {
	return pass.Pass{Name: config.RegressionPass, Tags: s.storedText(), Gates: true}
}

func (s SweepSelection) storedText() string {
	if s.ID != "" {
		return "id " + s.ID
	}
	return "kind " + s.CheckKind
}

// Title returns the pass's name for people. For any sweep but the usual one, it adds which checks ran, as in
// "regression (only kind smoke)".
func (s Setup) Title() string {
	usual := SweepSelection{CheckKind: "nightly"}
	if s.Kind == Regression && s.Tags != usual.storedText() {
		return s.Name + " (only " + s.Tags + ")"
	}
	return s.Name
}
