package evidence_test

import (
	"os"
	"testing"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/testkit"
)

// The texts in this file are those that release 0.1.0 stores. A bundle that holds them must go on being understood.

func TestBadMetadataIsWordedAsReleased(t *testing.T) {
	l := preparePass(t, newProject(t), "gating")
	edit := func(name string, change func(string) string) {
		testkit.Write(t, l.file(name), change(testkit.Read(t, l.file(name))))
	}
	expectBadMetadata := func(want ...problem.Problem) {
		t.Helper()
		var found []problem.Problem
		for _, p := range l.complete(evidence.RunnerSuccess).Problems {
			if p.Code == evidence.BadMetadata {
				found = append(found, p)
			}
		}
		testkit.Equal(t, found, want)
		// The record admits these problems, so verification finds them equal after their way through JSON.
		testkit.Equal(t, codesOf(verifyGating(l.root).Problems), []string{evidence.IncompletePass})
	}

	edit(evidence.PlanFile, replaceFirst(`"gates": true`, `"gates": false`))
	edit(environmentFile, replaceFirst("acceptance.pass=gating", ""))
	expectBadMetadata(
		problem.New("BAD_METADATA", "the plan is not that of the run which evidence.json records").
			At("gating/plan.json"),
		problem.New("BAD_METADATA", "the file lacks acceptance.pass=gating").At("gating/"+environmentFile),
	)
	testkit.Must(t, os.Remove(l.file(executorFile)))
	expectBadMetadata(problem.New("BAD_METADATA", "the file is missing").At("gating/" + executorFile))
}

func TestASweepsSelectionIsStoredAsReleased(t *testing.T) {
	cases := []struct {
		selection   evidence.SweepSelection
		tags, title string
	}{
		{selection: evidence.SweepSelection{CheckKind: "nightly"}, tags: "kind nightly", title: "regression"},
		{selection: evidence.SweepSelection{CheckKind: "smoke"}, tags: "kind smoke", title: "regression (only kind smoke)"},
		{selection: evidence.SweepSelection{ID: "b", CheckKind: "nightly"}, tags: "id b", title: "regression (only id b)"},
	}
	for _, c := range cases {
		setup := evidence.Setup{Kind: evidence.Regression, Pass: c.selection.Pass()}
		testkit.Equal(t, setup.Tags, c.tags)
		testkit.Equal(t, setup.Title(), c.title)
	}
}
