package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// Verdict is how a pass ended.
type Verdict struct {
	SchemaVersion int `json:"schema_version"`
	// OK is false when the pass is incomplete, or gates and did not pass.
	OK        bool              `json:"ok"`
	Pass      string            `json:"pass"`
	Outcome   string            `json:"outcome" jsonschema:"enum=passed,enum=failed,enum=incomplete"`
	Scenarios results.Counts    `json:"scenarios"`
	Problems  []problem.Problem `json:"problems"`
	LeftOut   []pass.Planned    `json:"left_out,omitempty"`
	// Evidence is the path of evidence.json.
	Evidence string `json:"evidence"`
}

func init() {
	register(func() *command {
		return &command{
			name: "evidence", summary: "judge a pass's results, and complete evidence.json",
			details:   "Exits 1 when the pass is incomplete, or gates and did not pass.",
			examples:  []string{"evidence --pass gating --runner-outcome success"},
			flags:     passFlags(choiceFlag("runner-outcome", "say that the test runner ended in", "success", "failure"), formatFlag()),
			required:  []string{"runner-outcome"},
			documents: map[string]any{"evidence": evidence.Document{}, "verdict": Verdict{}},
			run:       completeEvidence,
		}
	})
}

func completeEvidence(in *invocation) error {
	c, p, root, err := in.pass()
	if err != nil {
		return err
	}
	unprepared := func() evidence.Setup {
		return evidence.Setup{Kind: evidence.Cucumber, Pass: p, Subject: evidence.Observe(c.Dir, root), StartedAt: time.Now().UTC()}
	}
	stop := in.liveness(func() string { return "reading the results" })
	judged, err := evidence.Complete(root, unprepared, p.Name, in.String("runner-outcome") == "success")
	if stop(); err != nil {
		return err
	}
	return in.showVerdict(judged.Record, root)
}

func verdictOf(r evidence.Record, root string) Verdict {
	return Verdict{jsondoc.Version, r.OK(), r.Name, r.Outcome, r.Scenarios, r.Problems, r.LeftOut, files.Display(filepath.Join(root, evidence.FileName))}
}

func (in *invocation) showVerdict(r evidence.Record, root string) error {
	v := verdictOf(r, root)
	return cmp.Or(in.show(v, func(w io.Writer) {
		for _, p := range v.Problems {
			fmt.Fprintln(w, p.Explain())
		}
		for _, s := range v.LeftOut {
			fmt.Fprintf(w, "%s: left out: %s\n", s.Place(), s.Reason)
		}
		fmt.Fprintf(w, "%s: %s (%d of %d passed)\nevidence: %s\n", r.Title(), v.Outcome, v.Scenarios.Passed, v.Scenarios.Total, v.Evidence)
	}), verdict(v.OK))
}
