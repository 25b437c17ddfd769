package report

// ChangeKind is a way in which a scenario differs from the baseline.
type ChangeKind string

// The kinds of change, in the order in which a report lists them.
const (
	NewlyFails ChangeKind = "newly fails"
	Fixed      ChangeKind = "fixed"
	Vanished   ChangeKind = "vanished"
)

// Change is how a scenario differs from the baseline on one system.
type Change struct {
	// Kind is "vanished" also for a scenario that is still there, but ran in the baseline and does not now.
	Kind ChangeKind `json:"kind" jsonschema:"enum=newly fails,enum=fixed,enum=vanished"`
	Where
}

// changesBetween returns how the current rows differ from the baseline's on the systems. It is never nil.
func changesBetween(baseline, current []*Row, systems []string) []Change {
	before := statesByID(baseline)
	now := statesByID(current)
	find := func(kind ChangeKind, rows []*Row, applies func(before, now State) bool) []Change {
		var found []Change
		for _, row := range rows {
			for _, system := range systems {
				if applies(before[row.ID][system], now[row.ID][system]) {
					found = append(found, Change{Kind: kind, Where: whereOf(row.Planned, system)})
				}
			}
		}
		return found
	}
	changes := []Change{}
	changes = append(changes, find(NewlyFails, current, newlyFails)...)
	changes = append(changes, find(Fixed, current, isFixed)...)
	changes = append(changes, find(Vanished, baseline, hasVanished)...) // These may have no current row.
	return changes
}

func newlyFails(before, now State) bool {
	return !before.isFailure() && now.isFailure()
}

func isFixed(before, now State) bool {
	return before.isFailure() && now == Passed
}

func hasVanished(before, now State) bool {
	removed := before != absent && now == absent
	noLongerRuns := before.ran() && !now.ran()
	return removed || noLongerRuns
}

// statesByID returns each row's ByOS, by the row's id.
func statesByID(rows []*Row) map[string]map[string]State {
	states := map[string]map[string]State{}
	for _, row := range rows {
		states[row.ID] = row.ByOS
	}
	return states
}
