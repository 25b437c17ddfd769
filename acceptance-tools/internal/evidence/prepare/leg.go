package prepare

import (
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// Leg returns the leg that runs the shard "K/N" of a pass, or all of it for "". The shards are balanced by the times
// in the earlier bundles.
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

// longestDurations returns, by scenario id, the longest time that it took in any of the bundles. A bundle need not
// verify, as long as its passes can be read.
func longestDurations(bundles []string) (map[string]time.Duration, error) {
	longest := map[string]time.Duration{}
	for _, location := range bundles {
		verified := evidence.Verify(location, evidence.Expectations{}, results.StatusOnly)
		if len(verified.Passes) == 0 && !verified.OK {
			cause := verified.Problems[0]
			return nil, problem.New(cause.Code, "no durations can be read: %s", cause.Message).
				At(files.Display(location))
		}
		for _, judged := range verified.Passes {
			for position, c := range judged.Cases {
				if c.Ran() {
					id := judged.Plan.Scenarios[position].ID
					longest[id] = max(longest[id], c.Duration)
				}
			}
		}
	}
	return longest, nil
}
