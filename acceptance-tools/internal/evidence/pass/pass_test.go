package pass

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestParseShard(t *testing.T) {
	for text, want := range map[string]Shard{"": {}, "1/1": {}, "2/16": {2, 16}} {
		got, err := ParseShard(text)
		testkit.Must(t, err)
		testkit.Equal(t, got, want)
	}
	for _, text := range []string{"0/2", "3/2", "0/0", "1", "1/2/3", "a/b", "-1/2", "1/1001", "1/2 "} {
		_, err := ParseShard(text)
		testkit.Code(t, err, BadShard)
	}
}

func TestShardsCoverEveryScenarioOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "Feature: F\n"
		for _, tags := range rapid.SliceOfN(rapid.SampledFrom([]string{"", "", "@wip", "@manual", "@needs:x"}), 0, 30).Draw(t, "tags") {
			text += tags + "\nScenario: Same name\nGiven a step\n"
		}
		feature, _ := features.Parse("a.feature", []byte(text))
		leg := Leg{Pass: Pass{Tags: "not @wip and not @manual"}, Shard: Shard{Count: rapid.IntRange(1, 8).Draw(t, "shards")}}
		leg.Lacks = func(s *features.Scenario) string { return strings.Join(s.Needs(), "") }
		seen, digests := map[string]int{}, map[string]bool{}
		for leg.Shard.Index = 1; leg.Shard.Index <= leg.Shard.Count; leg.Shard.Index++ {
			plan, _, err := leg.Plan(feature.Scenarios)
			if err != nil || plan.Runnable != strings.Count(text, "\n\nScenario") {
				t.Fatalf("%d runnable, %v", plan.Runnable, err)
			}
			digests[plan.Digest] = true
			for _, s := range slices.Concat(plan.Scenarios, plan.LeftOut) {
				if seen[s.ID]++; seen[s.ID] > 1 {
					t.Fatalf("%s was dealt twice", s.ID)
				}
			}
		}
		if want := strings.Count(text, "\n\nScenario") + strings.Count(text, "@needs"); len(seen) != want || len(digests) != 1 {
			t.Fatalf("%d of %d dealt, from %d plans", len(seen), want, len(digests))
		}
	})
}

func TestTheSlowestOf16ShardsIsNearTheIdeal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var ids []string
	var total time.Duration
	actual, known := map[string]time.Duration{}, map[string]time.Duration{}
	for i := range 10_000 {
		id := fmt.Sprint(i)
		ids, actual[id] = append(ids, id), time.Duration(math.Exp(1.5*random.NormFloat64())*float64(time.Second))
		if total += actual[id]; i%100 != 0 { // Some are new since the earlier run.
			known[id] = actual[id]
		}
	}
	slowest := func(known map[string]time.Duration) float64 {
		loads := make([]time.Duration, 16)
		for i, shard := range deal(ids, 16, known) {
			loads[shard-1] += actual[ids[i]]
		}
		return float64(slices.Max(loads)) / float64(total/16)
	}
	t.Logf("slowest shard against the ideal: %.4f with durations, %.4f without", slowest(known), slowest(nil))
	if slowest(known) > 1.05 || slowest(nil) <= 1.05 {
		t.Error("durations must bring the slowest shard within 5%, on a suite that is uneven enough to need them")
	}
}
