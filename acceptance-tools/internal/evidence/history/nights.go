package history

import (
	"slices"
	"time"
)

// longestNight is how far apart the legs of a run without an id may start.
const longestNight = 12 * time.Hour

// night has its legs in the order in which they started.
type night []*leg

// takes reports whether a later leg on the same system is part of the same run.
func (n night) takes(l *leg) bool {
	first := n[0]
	if l.Commit != first.Commit || l.RunID != first.RunID {
		return false
	}
	isRepeated := slices.ContainsFunc(n, func(other *leg) bool {
		return other.Pass == l.Pass && (other.Shard == l.Shard || other.Shard.Count != l.Shard.Count)
	})
	return !isRepeated && (l.RunID != "" || l.StartedAt.Sub(first.StartedAt) < longestNight)
}

// nightsBySystem returns each system's kept nights, the oldest first.
func (h *History) nightsBySystem() map[string][]night {
	bySystem := map[string][]night{}
	for _, l := range h.legs {
		bySystem[l.OS] = withLeg(bySystem[l.OS], l)
	}
	for system, nights := range bySystem {
		bySystem[system] = last(keptNights, nights)
	}
	return bySystem
}

// withLeg adds a leg to the latest night that takes it, since runs may overlap, or else to a new one.
func withLeg(nights []night, l *leg) []night {
	recent := last(recentNights, nights)
	for i, n := range slices.Backward(recent) {
		if n.takes(l) {
			recent[i] = append(n, l)
			return nights
		}
	}
	return append(nights, night{l})
}

func last[T any](count int, items []T) []T {
	return items[max(0, len(items)-count):]
}

// prune keeps the file bounded. It drops old nights, the times of all but the recent legs, and each scenario that is in no
// recent leg.
func (h *History) prune() {
	isRecent := make([]bool, len(h.scenarios))
	var kept []*leg
	for _, nights := range h.nightsBySystem() {
		recent := recentLegs(nights)
		for _, l := range slices.Concat(nights...) {
			kept = append(kept, l)
			l.timed = l.timed && recent[l]
			for _, e := range l.entries {
				isRecent[e.scenario] = isRecent[e.scenario] || recent[l]
			}
		}
	}
	for _, l := range kept {
		l.entries = slices.DeleteFunc(l.entries, func(e entry) bool { return !isRecent[e.scenario] })
	}
	slices.SortFunc(kept, compareLegs)
	h.legs = kept
}

// recentLegs returns those of the last nights on which their pass had results. So a month of broken builds, or of other
// passes alone, makes the history forget nothing.
func recentLegs(nights []night) map[*leg]bool {
	recent := map[*leg]bool{}
	laterNights := map[string]int{} // By pass.
	for _, n := range slices.Backward(nights) {
		ran := map[string]bool{}
		for _, l := range n {
			recent[l] = laterNights[l.Pass] < recentNights
			if len(l.entries) > 0 {
				ran[l.Pass] = true
			}
		}
		for pass := range ran {
			laterNights[pass]++
		}
	}
	return recent
}
