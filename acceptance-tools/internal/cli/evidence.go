package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"time"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// Verdict is how a pass ended.
type Verdict struct {
	SchemaVersion int `json:"schema_version"`
	// OK is false when the pass is incomplete, or gates and did not pass.
	OK        bool             `json:"ok"`
	Pass      string           `json:"pass"`
	Outcome   evidence.Outcome `json:"outcome" jsonschema:"enum=passed,enum=failed,enum=incomplete"`
	Scenarios results.Counts   `json:"scenarios"`
	// Commands are absent for a pass without a witness.
	Commands *evidence.CommandCounts `json:"commands,omitempty"`
	// Agents is absent if the pass has neither asked for one nor started one.
	Agents   *evidence.Agents  `json:"agents,omitempty"`
	Problems []problem.Problem `json:"problems"`
	Warnings []problem.Problem `json:"warnings,omitempty"`
	LeftOut  []pass.Planned    `json:"left_out,omitempty"`
	// InNoPass counts the suite's scenarios that no pass runs, the @manual ones included.
	InNoPass int `json:"in_no_pass,omitempty"`
	// Evidence is the path of evidence.json.
	Evidence string `json:"evidence"`
}

func init() {
	register(func() *command {
		return &command{
			name:      "evidence",
			summary:   "judge a pass's results, and complete evidence.json",
			details:   "Exits 1 when the pass is incomplete, or gates and did not pass.",
			examples:  []string{"evidence --pass gating --runner-outcome success"},
			flags:     append(passFlags(), runnerOutcomeFlag(), pageFlag(), rerunFlag(), formatFlag()),
			required:  []string{"runner-outcome"},
			documents: map[string]any{"evidence": evidence.Document{}, "verdict": Verdict{}},
			run:       completeEvidence,
		}
	})
}

func runnerOutcomeFlag() urfave.Flag {
	return choiceFlag("runner-outcome", "say that the test runner ended in",
		string(evidence.RunnerSuccess), string(evidence.RunnerFailure))
}

func completeEvidence(in *invocation) error {
	chosen, err := in.chosenPass()
	if err != nil {
		return err
	}
	runner := evidence.RunnerOutcome(in.String("runner-outcome"))
	observeSetup := func() evidence.Setup {
		subject, _ := evidence.Observe(in.Context.Context, chosen.config, chosen.root, chosen.pass.Name)
		return evidence.Setup{Kind: evidence.Cucumber, Pass: chosen.pass, Subject: subject, StartedAt: time.Now().UTC()}
	}
	stop := in.printStillRunning(func() string { return "reading the results" })
	judged, err := evidence.Complete(chosen.root, chosen.pass.Name, runner, observeSetup)
	stop()
	if err != nil {
		return err
	}
	if count := judged.OtherAllureFiles(); count > 0 {
		aside := files.Display(filepath.Join(chosen.root, judged.Name, evidence.OtherAllureDir))
		fmt.Fprintf(in.stderr, "warning: the pass's Allure results are made from Cucumber's messages, so what Allure's "+
			"API or another adapter wrote was set aside in %s (files: %d)\n", aside, count)
	}
	return in.showVerdict(chosen.config, judged.Record, chosen.root)
}

func verdictOf(record evidence.Record, root string) Verdict {
	return Verdict{
		SchemaVersion: jsondoc.Version,
		OK:            record.OK(),
		Pass:          record.Name,
		Outcome:       record.Outcome,
		Scenarios:     record.Scenarios,
		Commands:      record.Commands,
		Agents:        record.Agents,
		Problems:      record.Problems,
		Warnings:      record.Warnings,
		LeftOut:       record.LeftOut,
		InNoPass:      record.InNoPass,
		Evidence:      files.Display(filepath.Join(root, evidence.FileName)),
	}
}

// showVerdict prints how a pass ended, and fails the command unless the pass lets its build stay green.
func (in *invocation) showVerdict(c *config.Config, record evidence.Record, root string) error {
	for _, warning := range record.Warnings {
		fmt.Fprintln(in.stderr, "warning:", warning.Explain())
	}
	document := verdictOf(record, root)
	failures, link := in.reportOnPass(c, root, record)
	return in.showAndJudge(document, document.OK, func(w io.Writer) {
		fmt.Fprint(w, failures)
		describeProblems(w, record.CausesFirst())
		describeLeftOut(w, record.Kind, record.LeftOut)
		describeAgents(w, record.Agents)
		if record.InNoPass > 0 {
			fmt.Fprintln(w, "scenarios in no pass:", record.InNoPass)
		}
		if record.Commands != nil && record.CLIDigest != "" {
			fmt.Fprintf(w, "commands that reached the CLI: %d of %d\n", record.Commands.ReachedCLI, record.Commands.Total)
		}
		fmt.Fprintln(w, passSummary(record))
		fmt.Fprintln(w, "evidence:", document.Evidence)
		describeLink(w, link)
	})
}

func describeLeftOut(w io.Writer, kind evidence.Kind, leftOut []pass.Planned) {
	for _, scenario := range leftOut {
		if kind == evidence.Smoke {
			fmt.Fprintf(w, "not tried: %s: %s\n", scenario.Name, scenario.Reason)
		} else {
			fmt.Fprintf(w, "%s: left out: %s\n", printable.Line(scenario.Place()), printable.Line(scenario.Reason))
		}
	}
}

func describeAgents(w io.Writer, agents *evidence.Agents) {
	if agents == nil {
		return
	}
	if agents.Path != "" {
		fmt.Fprintln(w, "path:", agents.Path)
	}
	for _, agent := range agents.Tools {
		fmt.Fprintf(w, "%s: %s (%s), starts: %s\n", cmp.Or(agent.Role, "tool"), agent.Name, agent.Kind(), agent.StartsText())
	}
}

// passSummary returns a text such as "gating: failed (3 of 4 passed)".
func passSummary(record evidence.Record) string {
	counts := record.Scenarios
	summary := fmt.Sprintf("%s: %s (%d of %d passed)", record.Title(), record.Outcome, counts.Passed, counts.Total)
	if len(record.StandIns()) > 0 {
		summary += evidence.WithStandIns
	}
	return summary
}
