package prepare

import (
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/history"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// Leg returns the leg that runs the shard "K/N" of a pass, or all of it for "". The shards are balanced by the times
// in the earlier bundles or histories.
func Leg(c *config.Config, p pass.Pass, shardText string, earlierBundles []string) (pass.Leg, error) {
	shard, err := pass.ParseShard(shardText)
	if err != nil {
		return pass.Leg{}, err
	}
	durations, err := longestDurations(earlierBundles)
	if err != nil {
		return pass.Leg{}, err
	}
	return pass.Leg{Pass: p, Shard: shard, Declared: c.Passes, Dir: c.Dir, Durations: durations}, nil
}

// longestDurations returns, by each scenario's identity, the longest time that any of the bundles or histories gives.
func longestDurations(locations []string) (map[string]time.Duration, error) {
	longest := map[string]time.Duration{}
	for _, location := range locations {
		read := durationsInBundle
		if history.IsAt(location) {
			read = durationsInHistory
		}
		durations, err := read(location)
		if err != nil {
			return nil, err
		}
		for identity, duration := range durations {
			longest[identity] = max(longest[identity], duration)
		}
	}
	return longest, nil
}

func durationsInHistory(file string) (map[string]time.Duration, error) {
	earlier, err := history.Load(file)
	if err != nil {
		return nil, err
	}
	return earlier.Durations(), nil
}

func durationsInBundle(location string) (map[string]time.Duration, error) {
	passes, err := evidence.PassesIn(location, results.StatusOnly)
	if err != nil {
		cause := problem.From(err)
		return nil, problem.New(cause.Code, "no durations can be read: %s", cause.Message).At(files.Display(location))
	}
	longest := map[string]time.Duration{}
	for _, judged := range passes {
		for position, c := range judged.Cases {
			if c.Ran() {
				identity := judged.Plan.Scenarios[position].Identity()
				longest[identity] = max(longest[identity], c.Duration)
			}
		}
	}
	return longest, nil
}
