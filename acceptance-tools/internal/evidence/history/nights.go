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
	isRepeated := slices.ContainsFunc(n, func(other *leg) bool { return other.Pass == l.Pass && other.Shard == l.Shard })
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

// prune keeps the file bounded: it drops old nights, the times of all but the recent ones, and each scenario that is in
// no recent night.
func (h *History) prune() {
	isRecent := make([]bool, len(h.scenarios))
	var kept []*leg
	for _, nights := range h.nightsBySystem() {
		kept = append(kept, slices.Concat(nights...)...)
		recent := last(recentNights, nights)
		for _, l := range slices.Concat(nights[:len(nights)-len(recent)]...) {
			l.timed = false
		}
		for _, l := range slices.Concat(recent...) {
			for _, e := range l.entries {
				isRecent[e.scenario] = true
			}
		}
	}
	for _, l := range kept {
		l.entries = slices.DeleteFunc(l.entries, func(e entry) bool { return !isRecent[e.scenario] })
	}
	slices.SortFunc(kept, compareLegs)
	h.legs = kept
}
