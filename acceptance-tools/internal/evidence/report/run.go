package report

import (
	"time"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/trial"
)

// This file makes the reports that a build leaves of its own run.

// OfPass returns the report of a pass that has just ended. It also has the bundle's other passes, if they are known to
// have tested the same.
func OfPass(root string, ended evidence.Record, now time.Time) Report {
	verified := evidence.VerifyPasses(root, func(other evidence.Record) bool {
		hasSameCLI := other.CLIDigest == ended.CLIDigest && other.CLIVersion == ended.CLIVersion
		hasSameSource := other.Commit == ended.Commit && !other.Dirty && !ended.Dirty
		return other.Name == ended.Name || hasSameSource && (hasSameCLI || !other.HasPlan())
	})
	legs := legsOf(verified, root)
	sortLegs(legs)
	judged := judge(legs, Request{Passes: []string{ended.Name}})
	if !ended.Gates && !ended.OK() {
		judged.add(evidence.NotPassed, "", "the pass %s is %s", ended.Name, ended.OutcomeWithCause())
	}
	r := assemble(legs, verified.ProblemsIn(root), judged, now)
	r.isOwnRun = true
	return r.finished()
}

// OfTrial returns the report of a trial that has been judged.
func OfTrial(verdict trial.Verdict, now time.Time) Report {
	legs := []Leg{newLeg("", verdict.Judged)}
	judged := judgement{legs: legs, hasGaps: map[string]bool{}}
	judged.checkOutcomes()
	r := assemble(legs, nil, judged, now)
	r.isOwnRun, r.isTrial = true, true
	r.Promises = nil // A few of a promise's scenarios say nothing of it.
	if verdict.Repeat > 1 {
		r.tallies = map[string]trial.Tally{}
		for _, tally := range verdict.Tallies {
			r.tallies[tally.ID] = tally
		}
	}
	return r.finished()
}

// Unfinished returns the report that stands while a run is under way, and stays if that never ends.
func Unfinished(now time.Time) Report {
	cause := problem.New(evidence.NotRun, "the run has begun, and has not ended: it is under way, or the build's output says why it stopped")
	return Report{SchemaVersion: jsondoc.Version, Problems: []problem.Problem{cause}, StartedAt: now}
}
