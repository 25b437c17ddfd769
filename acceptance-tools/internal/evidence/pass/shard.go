package pass

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
)

const maxShards = 1000

// Shard is one of the parts into which a pass is split. The zero value is the whole pass.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads "K/N". No text, and 1/1, mean the whole pass.
func ParseShard(text string) (Shard, error) {
	if text == "" || text == "1/1" {
		return Shard{}, nil
	}
	var shard Shard
	_, err := fmt.Sscanf(text, "%d/%d", &shard.Index, &shard.Count)
	wellFormed := err == nil && shard.String() == text // Sscanf alone would ignore what follows N.
	if !wellFormed || !shard.inRange() {
		return Shard{}, problem.New(BadShard, "%q is not a shard", text).
			WithHint("write K/N, with K from 1 to N and N at most %d", maxShards)
	}
	return shard, nil
}

// IsWhole reports whether the pass is not split.
func (s Shard) IsWhole() bool {
	return s == Shard{}
}

// Valid reports whether the shard can exist.
func (s Shard) Valid() bool {
	return s.IsWhole() || s.inRange()
}

func (s Shard) inRange() bool {
	return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxShards
}

// String returns "K/N".
func (s Shard) String() string {
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// assign returns the shard index of each scenario. It takes the longest scenario first, and gives each to the shard
// with the least work so far. Ties go to the earlier scenario and the lower shard, so every machine gets the same.
func assign(ids []string, shardCount int, known map[string]time.Duration) []int {
	durations := estimate(ids, known)
	longestFirst := make([]int, len(ids)) // Positions in ids.
	for i := range longestFirst {
		longestFirst[i] = i
	}
	slices.SortStableFunc(longestFirst, func(a, b int) int { return cmp.Compare(durations[b], durations[a]) })

	shardIndexes := make([]int, len(ids))
	loads := make([]time.Duration, shardCount)
	for _, position := range longestFirst {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += durations[position]
		shardIndexes[position] = lightest + 1 // Shards count from 1.
	}
	return shardIndexes
}

// estimate returns how long each scenario will take: its known duration, or else the mean of the known ones. None is
// under a millisecond, so that without any durations the shards get equal numbers of scenarios.
func estimate(ids []string, known map[string]time.Duration) []time.Duration {
	var sum, mean time.Duration
	knownCount := 0
	for _, id := range ids {
		if duration, ok := known[id]; ok {
			sum += duration
			knownCount++
		}
	}
	if knownCount > 0 {
		mean = sum / time.Duration(knownCount)
	}
	durations := make([]time.Duration, len(ids))
	for i, id := range ids {
		duration, ok := known[id]
		if !ok {
			duration = mean
		}
		durations[i] = max(duration, time.Millisecond)
	}
	return durations
}
