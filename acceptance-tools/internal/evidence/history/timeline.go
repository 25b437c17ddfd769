package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/evidence"
)

// Night says when a night was, and what it tested.
type Night struct {
	StartedAt time.Time `json:"started_at"`
	Commit    string    `json:"commit_sha"`
	Dirty     bool      `json:"dirty,omitempty"`
	RunURL    string    `json:"run_url,omitempty"`
}

// Timeline is the nights of one system up to tonight, which is the run that is being reported on.
type Timeline struct {
	numbers map[string]int32
	nights  []Night
	// tonight is the position of the first night that has one of tonight's legs, or is an earlier attempt at its run.
	tonight int
	// results has, for each night, the result of each scenario by its number. So has durationsMS, for the recent ones.
	results     [][]Result
	durationsMS [][]uint32
	// disagreed marks each scenario that has both passed and failed on one subject.
	disagreed []bool
	// lastFailureGated marks each scenario whose last failure before tonight was in a pass that gates.
	lastFailureGated []bool
}

// Track is how one scenario has fared on one system.
type Track struct {
	// Results and DurationsMS have an item for each of the timeline's recent nights.
	Results     []Result
	DurationsMS []uint32
	// Before is its last result before tonight.
	Before Result
	// FailedAGateBefore says that this is a failure, in a pass that gates.
	FailedAGateBefore bool
	// FailingSince is the first night of the failures with which it ends, and LastPassed the night before those on which
	// it passed. Each is nil if there is none.
	FailingSince, LastPassed *Night
	Flaky                    Flakiness
}

// Letters returns the results as the file writes them, with "-" for Absent.
func (t Track) Letters() string {
	letters := make([]byte, len(t.Results))
	for i, result := range t.Results {
		letters[i] = cmp.Or(byte(result), '-')
	}
	return string(letters)
}

// Count returns on how many of the recent nights it had the result.
func (t Track) Count(result Result) int {
	return strings.Count(t.Letters(), string(result))
}

// UpTo adds tonight's passes, whether the history has them or not, and drops all later legs. It returns a timeline for
// each of tonight's systems.
func (h *History) UpTo(tonight []evidence.Judged) map[string]*Timeline {
	isTonights, isTonightsRun := map[*leg]bool{}, map[string]bool{}
	for _, judged := range tonight {
		l := h.legOf(judged)
		h.put(l)
		isTonights[l], isTonightsRun[l.ciRun()] = true, l.ciRun() != ""
	}
	for len(h.legs) > 0 && !isTonights[h.legs[len(h.legs)-1]] {
		h.legs = h.legs[:len(h.legs)-1]
	}
	timelines := map[string]*Timeline{}
	for system, nights := range h.nightsBySystem() {
		first := slices.IndexFunc(nights, func(n night) bool {
			return slices.ContainsFunc(n, func(l *leg) bool { return isTonights[l] || isTonightsRun[l.ciRun()] })
		})
		if first >= 0 {
			timelines[system] = h.timelineOf(nights, first)
		}
	}
	return timelines
}

func (h *History) timelineOf(nights []night, tonight int) *Timeline {
	count := len(h.scenarios)
	recent := last(recentNights, nights)
	t := &Timeline{numbers: h.numbers, tonight: tonight, disagreed: disagreements(recent, count)}
	t.lastFailureGated = lastFailuresGated(nights[:tonight], count)
	for _, n := range nights {
		t.nights = append(t.nights, Night{StartedAt: n[0].StartedAt, Commit: n[0].Commit, Dirty: n[0].Dirty, RunURL: n[0].RunURL})
		results := make([]Result, count)
		for _, l := range n {
			for _, e := range l.entries {
				results[e.scenario] = worseOf(results[e.scenario], e.result)
			}
		}
		t.results = append(t.results, results)
	}
	for _, n := range recent {
		durations := make([]uint32, count)
		for _, l := range n {
			for _, e := range l.entries {
				durations[e.scenario] = max(durations[e.scenario], e.durationMS)
			}
		}
		t.durationsMS = append(t.durationsMS, durations)
	}
	return t
}

func lastFailuresGated(nights []night, scenarios int) []bool {
	gated, nightOfFailure := make([]bool, scenarios), make([]int, scenarios)
	for position, n := range nights {
		for _, l := range n {
			for _, e := range l.entries {
				if e.result == Failed {
					gated[e.scenario] = l.Gates || gated[e.scenario] && nightOfFailure[e.scenario] == position
					nightOfFailure[e.scenario] = position
				}
			}
		}
	}
	return gated
}

// Recent returns the last nights, the oldest first.
func (t *Timeline) Recent() []Night {
	return last(recentNights, t.nights)
}

// LastNight returns the night before tonight, or nil if there is none.
func (t *Timeline) LastNight() *Night {
	if t.tonight == 0 {
		return nil
	}
	return &t.nights[t.tonight-1]
}

// Track returns that of the scenario with an identity, and whether any night knows of it.
func (t *Timeline) Track(identity string) (Track, bool) {
	number, isKnown := t.numbers[identity]
	if !isKnown {
		return Track{}, false
	}
	all := make([]Result, len(t.results))
	for i, results := range t.results {
		all[i] = results[number]
	}
	track := Track{Results: slices.Clone(last(recentNights, all)), Before: lastOf(all[:t.tonight])}
	track.FailedAGateBefore = track.Before == Failed && t.lastFailureGated[number]
	for _, durations := range t.durationsMS {
		track.DurationsMS = append(track.DurationsMS, durations[number])
	}
	track.FailingSince, track.LastPassed = t.streakOf(all)
	track.Flaky = flakinessOf(track.Results, t.disagreed[number])
	return track, slices.ContainsFunc(all, func(r Result) bool { return r != Absent })
}

// lastOf returns the last decisive result. Without one, it says whether the scenario has ever run.
func lastOf(results []Result) Result {
	for _, result := range slices.Backward(results) {
		if result.isDecisive() {
			return result
		}
	}
	if slices.Contains(results, Incomplete) {
		return Incomplete
	}
	return Absent
}

// streakOf passes over the nights that say nothing of the scenario.
func (t *Timeline) streakOf(results []Result) (failingSince, lastPassed *Night) {
	for i, result := range slices.Backward(results) {
		switch {
		case result == Failed:
			failingSince = &t.nights[i]
		case result == Passed && failingSince != nil:
			return failingSince, &t.nights[i]
		case result == Passed:
			return nil, nil
		}
	}
	return failingSince, nil
}
