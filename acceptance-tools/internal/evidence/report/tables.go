package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/evidence/pass"
)

// table has the rows by id.
type table map[string]*Row

// weight says which of two legs' words on a scenario counts: a result over none, and a failure over all.
func weight(state string) int {
	if i := slices.Index([]string{"", manual, wip, leftOut, passed, unproven, notRun}, state); i >= 0 {
		return i
	}
	return 99
}

func isFailure(state string) bool {
	return weight(state) > weight(notRun)
}

func (t table) set(s pass.Planned, system, state string) {
	if t[s.ID] == nil {
		t[s.ID] = &Row{s, map[string]string{}}
	}
	row := t[s.ID]
	row.Reason = cmp.Or(row.Reason, s.Reason)
	if weight(state) > weight(row.ByOS[system]) {
		row.ByOS[system] = state
	}
}

// keeps says what a scenario does for its promises on one system. A @wip scenario keeps none, even if it passes.
func (row *Row) keeps(system string) string {
	switch state := row.ByOS[system]; {
	case row.Manual:
		return manual
	case row.Wip:
		return wip
	case isFailure(state):
		return failed
	default:
		return cmp.Or(state, notRun)
	}
}

func (r *Report) promises() []Promise {
	order := []string{"", passed, manual, wip, leftOut, unproven, notRun, failed}
	byID := map[string]map[string]string{}
	for _, row := range r.Scenarios {
		for _, id := range row.Promises {
			if byID[id] == nil {
				byID[id] = map[string]string{}
			}
			for _, system := range r.Systems {
				kept := row.keeps(system)
				if kept == passed && r.partial[system] {
					kept = unproven
				}
				byID[id][system] = order[max(slices.Index(order, byID[id][system]), slices.Index(order, kept))]
			}
		}
	}
	all := []Promise{}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		all = append(all, Promise{id, byID[id]})
	}
	return all
}

// wipEntries lists the @wip scenarios by owner, the oldest first.
func wipEntries(rows []*Row, now time.Time) []WipEntry {
	entries := []WipEntry{}
	for _, row := range rows {
		if row.Wip {
			entry := WipEntry{Owner: row.WipOwner, Since: row.WipSince, Name: row.Name, Place: row.Place()}
			if since, err := time.Parse(time.DateOnly, row.WipSince); err == nil {
				entry.AgeDays = new(int(now.Sub(since).Hours() / 24))
			}
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(a, b WipEntry) int { return cmp.Or(cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Since, b.Since)) })
	return entries
}

// Change is how a scenario differs from the baseline on one system.
type Change struct {
	// Kind is "vanished" also for a scenario that ran then and did not now.
	Kind string `json:"kind" jsonschema:"enum=newly fails,enum=fixed,enum=vanished"`
	Where
}

func changes(baseline, current Report) []Change {
	before, now := baseline.states(), current.states()
	found := []Change{}
	note := func(kind string, rows []*Row, applies func(before, now string) bool) {
		for _, row := range rows {
			for _, system := range current.Systems {
				if applies(before[row.ID][system], now[row.ID][system]) {
					found = append(found, Change{kind, Where{row.Name, row.Place(), system}})
				}
			}
		}
	}
	ran := func(state string) bool { return state == passed || state == unproven || isFailure(state) }
	note("newly fails", current.Scenarios, func(before, now string) bool { return isFailure(now) && !isFailure(before) })
	note("fixed", current.Scenarios, func(before, now string) bool { return isFailure(before) && now == passed })
	note("vanished", baseline.Scenarios, func(before, now string) bool { return before != "" && now == "" || ran(before) && !ran(now) })
	return found
}

func (r Report) states() map[string]map[string]string {
	states := map[string]map[string]string{}
	for _, row := range r.Scenarios {
		states[row.ID] = row.ByOS
	}
	return states
}
