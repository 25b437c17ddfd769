package history

import (
	"slices"
	"time"
)

// timesCompared is how many of a scenario's last times give its usual one.
const timesCompared = 5

// Durations returns how long each scenario usually takes on its slowest system, by its identity. That is the median of
// its last few times, so one night's timeout does not upset the shards.
func (h *History) Durations() map[string]time.Duration {
	durations := map[string]time.Duration{}
	for _, nights := range h.nightsBySystem() {
		times := map[int32][]uint32{}
		for _, l := range slices.Backward(slices.Concat(nights...)) {
			for _, e := range l.entries {
				if l.timed && e.result != NotRun && len(times[e.scenario]) < timesCompared {
					times[e.scenario] = append(times[e.scenario], e.durationMS)
				}
			}
		}
		for scenario, ofScenario := range times {
			slices.Sort(ofScenario)
			median := time.Duration(ofScenario[len(ofScenario)/2]) * time.Millisecond
			identity := h.scenarios[scenario]
			durations[identity] = max(durations[identity], median)
		}
	}
	return durations
}
