package report

import (
	"time"

	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/history"
)

// Track is how a scenario has fared on one system.
type Track struct {
	// Results has a letter for each of the system's nights: p for passed, f for any failure, i for passed in an incomplete
	// leg, n for not run, and - for not planned.
	Results string `json:"results"`
	// DurationsMS has its time on each of those nights, or 0.
	DurationsMS []uint32 `json:"durations_ms"`
	// FailingSince is the first night of the failures with which the history ends. LastPassed is the last night before
	// those on which it passed. Either may lie before the nights that are listed.
	FailingSince *history.Night `json:"failing_since,omitempty"`
	LastPassed   *history.Night `json:"last_passed,omitempty"`

	flaky history.Flakiness
}

// describeFailures says since when the scenario fails. It must have a FailingSince.
func (t Track) describeFailures() string {
	text := "failing since " + showNight(*t.FailingSince)
	if t.LastPassed == nil {
		return text + ", with no earlier pass in the history"
	}
	return text + "; last passed " + showNight(*t.LastPassed)
}

func showNight(night history.Night) string {
	return night.StartedAt.UTC().Format(time.DateOnly) + " at commit " + showCommit(night.Commit, night.Dirty)
}

// Flaky is a scenario whose results on one system do not follow from what it tests. It still fails its pass.
type Flaky struct {
	Where
	// Why is "same commit" if it has both passed and failed on one commit and CLI. It is "flipping" if it has changed
	// between the two at least 4 times in its last 14 results.
	Why history.Flakiness `json:"why" jsonschema:"enum=same commit,enum=flipping"`
	// Runs counts the listed nights on which it passed or failed, and Failed those on which it failed.
	Runs   int `json:"runs"`
	Failed int `json:"failed"`
}

var statesOfResults = map[history.Result]State{history.Passed: Passed, history.Failed: Failed, history.Incomplete: Incomplete}

// addHistory gives each row its tracks. A report without a baseline gets the earlier nights for one.
func (r *Report) addHistory(earlier *history.History) {
	tonight := make([]evidence.Judged, len(r.Legs))
	for i, leg := range r.Legs {
		tonight[i] = leg.judged
	}
	timelines := earlier.UpTo(tonight)
	r.Nights, r.Flaky = map[string][]history.Night{}, []Flaky{}
	for system, timeline := range timelines {
		r.Nights[system] = timeline.Recent()
	}
	if r.Baseline == nil {
		r.Baseline = lastNightOf(timelines, r.Systems)
	}
	isBaseline := r.Baseline != nil && r.Baseline.From == fromHistory
	for _, row := range r.Scenarios {
		row.History = map[string]Track{}
		if isBaseline {
			row.Baseline = map[string]State{}
		}
		for _, system := range r.Systems {
			track := r.addTrack(row, system, timelines[system])
			if isBaseline && track.Before != history.Absent {
				row.Baseline[system], row.failedAGateBefore[system] = statesOfResults[track.Before], track.FailedAGateBefore
			}
		}
	}
	if isBaseline {
		r.listChanges()
	}
}

// addTrack also returns the track, which is zero if no night knows of the scenario.
func (r *Report) addTrack(row *Row, system string, timeline *history.Timeline) history.Track {
	if timeline == nil { // Tonight is older than all the nights that the history keeps.
		return history.Track{}
	}
	track, isKnown := timeline.Track(row.Identity())
	if !isKnown {
		return history.Track{}
	}
	row.History[system] = Track{
		Results:      track.Letters(),
		DurationsMS:  track.DurationsMS,
		FailingSince: track.FailingSince,
		LastPassed:   track.LastPassed,
		flaky:        track.Flaky,
	}
	if track.Flaky != "" {
		failed := track.Count(history.Failed)
		r.Flaky = append(r.Flaky,
			Flaky{Where: whereOf(row.Planned, system), Why: track.Flaky, Runs: failed + track.Count(history.Passed), Failed: failed})
	}
	return track
}

// lastNightOf returns the latest night before tonight on any system, or nil if there is none.
func lastNightOf(timelines map[string]*history.Timeline, systems []string) *Baseline {
	var latest *Baseline
	for _, system := range systems {
		if timelines[system] == nil {
			continue
		}
		night := timelines[system].LastNight()
		if night != nil && (latest == nil || night.StartedAt.After(latest.StartedAt)) {
			latest = &Baseline{From: fromHistory, StartedAt: night.StartedAt, Commit: night.Commit}
		}
	}
	return latest
}
