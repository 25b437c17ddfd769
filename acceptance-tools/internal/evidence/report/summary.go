package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
)

// Summary counts each scenario once, by its worst state on any system.
type Summary struct {
	// GatingFailures counts those that failed in a pass which gates, and New those of them that the baseline did not fail.
	GatingFailures int `json:"gating_failures"`
	New            int `json:"new"`
	// WithoutResult counts those that gate, and lack a result that can be trusted.
	WithoutResult int `json:"without_result"`
	// FailingDrafts counts those that failed only in passes which do not gate.
	FailingDrafts int `json:"failing_drafts"`
	// Passed counts those that passed wherever they ran.
	Passed int `json:"passed"`
}

func (r Report) summarise() Summary {
	var s Summary
	systems := r.columns()
	for _, row := range r.Scenarios {
		switch r.worstTone(row, systems) {
		case bad:
			s.GatingFailures++
		case unknown:
			s.WithoutResult++
		case draft:
			s.FailingDrafts++
		case good:
			s.Passed++
		}
		if r.isNew(row) {
			s.New++
		}
	}
	return s
}

// Verdict says in a few words whether the report has passed. That of a build's own run names each pass instead.
func (r Report) Verdict() string {
	if r.isOwnRun && len(r.Legs) > 0 {
		outcomes := make([]string, len(r.Legs))
		for i, leg := range r.Legs {
			outcomes[i] = leg.title() + ": " + outcomeCell(leg).Text
		}
		return strings.Join(outcomes, "; ")
	}
	switch {
	case !r.OK:
		return "Acceptance: not passed"
	case r.StandIns:
		return "Acceptance: passed" + evidence.WithStandIns
	}
	return "Acceptance: passed"
}

// headline says what matters most, as in "4 gating failures, 3 new".
func (r Report) headline() cell {
	switch {
	case r.Summary.GatingFailures > 0:
		return cell{Text: r.countFailures(), Tone: bad}
	case !r.OK && r.Summary.FailingDrafts == 0 && slices.ContainsFunc(r.Scenarios, (*Row).hasRun):
		return cell{Text: "Incomplete, although all that ran has passed", Tone: unknown}
	case !r.OK:
		return cell{Text: "Incomplete", Tone: unknown}
	case !slices.ContainsFunc(r.Legs, func(leg Leg) bool { return leg.Gates }):
		return cell{Text: "No pass that gates has run", Tone: draft}
	default:
		return cell{Text: r.countSuccesses(), Tone: good}
	}
}

func (row *Row) hasRun() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(row.ByOS)), State.ran)
}

// isSelection reports whether all that ran was chosen by hand, and so is no gate: a trial, or a pass of -Ptags.
func (r Report) isSelection() bool {
	return r.isTrial || r.isOwnRun && len(r.Legs) == 1 && r.Legs[0].Pass == config.QuickPass
}

func (r Report) countFailures() string {
	if r.isSelection() {
		return fmt.Sprintf("%d of %d failed", r.Summary.GatingFailures, len(r.Legs[0].judged.Plan.Scenarios))
	}
	text := counted(r.Summary.GatingFailures, "gating failure")
	switch {
	case r.Baseline == nil:
		return text
	case r.Summary.New == 0:
		return text + ", none new"
	default:
		return fmt.Sprintf("%s, %d new", text, r.Summary.New)
	}
}

func (r Report) countSuccesses() string {
	passed, leftOut := 0, 0
	for _, row := range r.Scenarios {
		if row.gates() {
			passed++
		}
		if slices.ContainsFunc(r.Systems, func(system string) bool { return row.ByOS[system] == LeftOut }) {
			leftOut++
		}
	}
	noun := "gating scenario"
	if r.isSelection() {
		noun = "scenario"
	} else if !slices.ContainsFunc(r.Legs, func(leg Leg) bool { return leg.judged.Kind == evidence.Cucumber }) {
		noun = "check"
	}
	text := counted(passed, noun) + " passed"
	if r.StandIns {
		text += evidence.WithStandIns
	}
	if leftOut > 0 {
		text += fmt.Sprintf("; %d left out for lack of a tool", leftOut)
	}
	return text
}

// facts returns the date, what was tested, and the baseline.
func (r Report) facts() []string {
	var facts []string
	if !r.StartedAt.IsZero() {
		facts = append(facts, showTime(r.StartedAt))
	}
	if len(r.Legs) > 0 && !r.isTrial {
		facts = append(facts, "commit "+r.showCommits())
	}
	switch b := r.Baseline; {
	case b == nil:
	case b.StartedAt.IsZero():
		facts = append(facts, "the baseline has no pass")
	case b.From == fromHistory:
		facts = append(facts, fmt.Sprintf("baseline: the history up to %s, commit %s", showTime(b.StartedAt), shortCommit(b.Commit)))
	default:
		facts = append(facts, fmt.Sprintf("baseline: %s, commit %s", showTime(b.StartedAt), shortCommit(b.Commit)))
	}
	return facts
}

func (r Report) showCommits() string {
	commits := make([]string, len(r.Legs))
	for i, leg := range r.Legs {
		commits[i] = showCommit(leg.Commit, leg.Dirty)
	}
	slices.Sort(commits)
	return strings.Join(slices.Compact(commits), ", ")
}

func showCommit(commit string, dirty bool) string {
	if dirty {
		return shortCommit(commit) + " (dirty)"
	}
	return shortCommit(commit)
}

func shortCommit(commit string) string {
	return evidence.Subject{Commit: commit}.ShortCommit()
}

func showTime(at time.Time) string {
	return at.UTC().Format("2006-01-02 15:04 UTC")
}

// counted returns a text such as "1 night" or "2 nights".
func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
