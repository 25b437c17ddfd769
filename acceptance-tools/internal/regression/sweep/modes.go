package sweep

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/driver/checkpoint"
	"acceptance/acceptance-tools/internal/driver/probe"
	"acceptance/acceptance-tools/internal/driver/sandbox"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/regression/records"
)

// modes has an entry for each of regression.Modes.
func modes() map[string]func(*trial) {
	return map[string]func(*trial){
		records.ModeCommand: (*trial).command, records.ModeCheckout: (*trial).checkout, records.ModeRun: (*trial).agent,
	}
}

func (t *trial) command() {
	t.inSandbox("command", func(box *sandbox.Sandbox) {
		t.succeeds(box, step{check: "command", role: "the command", argv: t.record.Argv, expect: t.record.Expect})
	})
}

func (t *trial) checkout() {
	t.inSandbox("clone", func(box *sandbox.Sandbox) {
		if !t.clone(box, t.record.Checkout.RepoRef, t.record.Checkout.Branch) {
			return
		}
		// Each negative case plants in a copy of the clone as it is now. The copy goes when the sandbox does.
		prepared := filepath.Join(box.Dir, "prepared")
		if slices.ContainsFunc(t.record.Checks, func(c records.Check) bool { return c.ID != "" }) {
			if _, err := checkpoint.Save(box, prepared); !t.ok("prepare", err) {
				return
			}
		}
		for _, check := range t.record.Checks {
			if t.ctx.Err() != nil && len(t.failures) > 0 {
				return
			}
			if check.ID == "" {
				t.criterion(box, check)
			} else {
				t.inSandbox(check.ID, func(copied *sandbox.Sandbox) { t.negative(copied, prepared, check) })
			}
		}
	})
}

func (t *trial) criterion(box *sandbox.Sandbox, check records.Check) {
	if !t.succeeds(box, step{check: check.CriterionID, role: "the check", argv: check.Argv, expect: check.Expect}) {
		number, _ := strconv.Atoi(strings.TrimPrefix(check.CriterionID, "AC")) // The record's rules have checked it.
		t.failures[len(t.failures)-1].Criterion = t.record.AcceptanceCriteria[number-1]
	}
}

func (t *trial) agent() {
	run := t.record.Run
	status, err := probe.One(t.ctx, t.config, run.Agent, probe.Limits{SignIn: probe.SignInLimit})
	if !t.ok("agent", err) {
		return
	}
	if !status.Usable {
		t.fail(results.CheckFailure{Check: "agent", Message: run.Agent + " cannot be used: " + status.Reason})
		return
	}
	t.inSandbox("agent", func(box *sandbox.Sandbox) {
		if !t.clone(box, run.RepoRef, run.Branch) {
			return
		}
		said, ok := t.run(box, step{check: "agent", role: run.Agent, argv: probe.Prompt(t.config.Probe.Tools[run.Agent], run.Prompt)})
		if ok && len(run.Judges) > 0 && said.Truncated {
			ok = t.fail(results.CheckFailure{Check: "agent", Message: run.Agent + " printed too much for its judges to see all of it"})
		}
		for i, judge := range run.Judges {
			if ok {
				t.succeeds(box, step{check: "judge " + strconv.Itoa(i+1), role: "the judge", argv: judge, stdin: said.Stdout})
			}
		}
	}, run.Agent)
}
