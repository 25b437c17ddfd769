package pass

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
)

const maxShards = 1000

// Shard is one of the legs over which a pass is spread. The zero value is the whole pass.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads "K/N". No text, and 1/1, mean the whole pass.
func ParseShard(text string) (Shard, error) {
	var s Shard
	if text == "" || text == "1/1" {
		return s, nil
	}
	_, err := fmt.Sscanf(text, "%d/%d", &s.Index, &s.Count)
	if err != nil || s.String() != text || !s.Valid() || s.Count == 0 {
		return Shard{}, problem.New(BadShard, "%q is no shard", text).WithHint("write K/N, with K from 1 to N and N at most %d", maxShards)
	}
	return s, nil
}

// Valid reports whether the shard can exist.
func (s Shard) Valid() bool {
	return s == Shard{} || 1 <= s.Index && s.Index <= s.Count && s.Count <= maxShards
}

func (s Shard) String() string {
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// deal returns each scenario's shard index. The longest goes first, each to the shard with the least so far. A
// scenario without a known duration counts as the mean of the others.
func deal(ids []string, shards int, known map[string]time.Duration) []int {
	costs, order := make([]time.Duration, len(ids)), make([]int, len(ids))
	var sum, timed time.Duration
	for _, id := range ids {
		if cost, ok := known[id]; ok {
			sum, timed = sum+cost, timed+1
		}
	}
	for i, id := range ids {
		cost, ok := known[id]
		if !ok {
			cost = sum / max(timed, 1)
		}
		costs[i], order[i] = max(cost, time.Millisecond), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(costs[b], costs[a]) })
	dealt, loads := make([]int, len(ids)), make([]time.Duration, shards)
	for _, i := range order {
		lightest := slices.Index(loads, slices.Min(loads))
		loads[lightest] += costs[i]
		dealt[i] = lightest + 1
	}
	return dealt
}
