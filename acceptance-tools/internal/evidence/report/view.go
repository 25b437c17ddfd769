package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/evidence/history"
)

// This file has the tables that the formats for people show.

// overview returns the tables that come before the failures.
func (r Report) overview() []table {
	return withoutEmpty(r.legsTable(), r.agentsTable(), r.leftOutTable(), r.warningsTable(),
		r.changesTable(), r.draftChangesTable(), r.flakyTable())
}

// details returns the tables that follow the failures. The longest is last, so that a size limit cuts only that one.
func (r Report) details() []table {
	return withoutEmpty(r.promisesTable(), r.wipTable(), r.inNoPassTable(), r.slowestTable(), r.scenariosTable())
}

func withoutEmpty(tables ...table) []table {
	return slices.DeleteFunc(tables, func(t table) bool { return len(t.Rows) == 0 })
}

func (r Report) legsTable() table {
	t := table{Title: "Legs", Header: []string{"OS", "Pass", "Outcome", "Passed", "Commit", "CLI"}}
	for _, leg := range r.Legs {
		passed := fmt.Sprintf("%d of %d", leg.Scenarios.Passed, leg.Scenarios.Total)
		t.addRow(textCell(leg.OS), textCell(leg.title()), outcomeCell(leg),
			textCell(passed), textCell(showCommit(leg.Commit, leg.Dirty)), textCell(leg.CLIVersion))
	}
	for _, gap := range r.Missing {
		t.addRow(textCell(gap.OS), textCell(strings.TrimSpace(cmp.Or(gap.Pass, "all")+" "+gap.Shard)),
			cell{Text: "missing", Tone: unknown}, textCell("-"), textCell("-"), textCell("-"))
	}
	slices.SortStableFunc(t.Rows, func(a, b []cell) int { return cmp.Compare(a[0].Text, b[0].Text) })
	return t
}

func (r Report) warningsTable() table {
	t := table{Title: "Warnings", Header: []string{"OS", "Pass", "Warning"}}
	for _, warning := range r.Warnings {
		t.addRow(textCell(""), textCell(""), textCell(warning.Explain()))
	}
	for _, leg := range r.Legs {
		for _, warning := range leg.Warnings {
			t.addRow(textCell(leg.OS), textCell(leg.title()), textCell(warning.Explain()))
		}
	}
	return t
}

func (r Report) changesTable() table {
	t := r.tableOfChanges("Since the baseline", func(change Change) bool { return !change.Draft })
	if r.Baseline != nil && len(t.Rows) == 0 {
		t.addRow(textCell("none"), textCell(""), textCell(""), textCell(""))
	}
	return t
}

func (r Report) draftChangesTable() table {
	return r.tableOfChanges("Drafts since the baseline", func(change Change) bool { return change.Draft })
}

func (r Report) tableOfChanges(title string, includes func(Change) bool) table {
	t := table{Title: title, Header: []string{"Change", "Scenario", "Place", "OS"}}
	for _, change := range r.Changes {
		if includes(change) {
			t.addRow(changeCell(change), textCell(change.title()), textCell(change.Place), textCell(change.OS))
		}
	}
	return t
}

func (r Report) flakyTable() table {
	t := table{Title: "Flaky", Header: []string{"Scenario", "Place", "OS", "Failed", "Why"}}
	for _, flaky := range r.Flaky {
		t.addRow(textCell(flaky.title()), textCell(flaky.Place), textCell(flaky.OS),
			textCell(fmt.Sprintf("%d of %s", flaky.Failed, counted(flaky.Runs, "night"))), textCell(explainFlakiness(flaky.Why)))
	}
	return t
}

func explainFlakiness(why history.Flakiness) string {
	if why == history.SameSubject {
		return "it has both passed and failed on the same commit and CLI"
	}
	return "it keeps flipping between passing and failing"
}

func (r Report) promisesTable() table {
	systems := r.columns()
	t := table{Title: "Promises", Header: slices.Concat([]string{"Promise"}, systems)}
	for _, promise := range r.Promises {
		cells := []cell{textCell(promise.ID)}
		for _, system := range systems {
			cells = append(cells, r.promiseStanding(promise, system))
		}
		t.addRow(cells...)
	}
	return t
}

func (r Report) wipTable() table {
	t := table{Title: "Work in progress", Header: []string{"Owner", "Days old", "Scenario", "Place"}}
	for _, entry := range r.Wip {
		owner := cmp.Or(entry.Owner, "nobody")
		age := "unknown"
		if entry.AgeDays != nil {
			age = strconv.Itoa(*entry.AgeDays)
		}
		t.addRow(textCell(owner), textCell(age), textCell(entry.Name), textCell(entry.Place))
	}
	return t
}

func (r Report) inNoPassTable() table {
	title := fmt.Sprintf("Scenarios in no pass: %d", r.InNoPass)
	t := table{Title: title, Header: []string{"Scenario", "Place", "Why", "Promises"}}
	for _, row := range rowsInNoPass(r.Scenarios) {
		why := Unselected
		if row.Manual {
			why = Manual
		}
		t.addRow(textCell(row.Title()), textCell(row.Place()), cell{Text: string(why), Tone: idle}, textCell(strings.Join(row.Promises, ", ")))
	}
	return t
}

func (r Report) slowestTable() table {
	t := table{Title: "Slowest", Header: []string{"Time", "Scenario", "Place", "OS"}}
	for _, timing := range r.Slowest {
		t.addRow(textCell(timing.showDuration()), textCell(timing.title()), textCell(timing.Place), textCell(timing.OS))
	}
	return t
}

func (r Report) scenariosTable() table {
	systems := r.columns()
	t := table{Title: "Scenarios", Header: slices.Concat([]string{"Scenario", "Place"}, systems, []string{"Note"})}
	for _, row := range r.Scenarios {
		cells := []cell{textCell(row.Title()), textCell(row.Place())}
		var notes []string
		if row.Wip {
			notes = append(notes, "@wip")
		}
		if row.Reason != "" {
			notes = append(notes, row.Reason)
		}
		for _, system := range systems {
			cells = append(cells, r.standing(row, system))
			if track := row.History[system]; track.FailingSince != nil {
				notes = append(notes, system+": "+track.describeFailures())
			}
		}
		if r.baselineNeverRan(row) {
			notes = append(notes, "the baseline never ran it")
		}
		t.addRow(append(cells, textCell(strings.Join(notes, "; ")))...)
	}
	return t
}
