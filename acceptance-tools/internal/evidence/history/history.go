// Package history keeps how each scenario fared on earlier nights, in one small file, and says what follows from that:
// since when it fails, whether it is flaky, and how long it takes. Nothing here has a say in any verdict.
//
// A night is the legs that one run gave on one system.
package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

const (
	// keptNights is how many nights of each system a file holds.
	keptNights = 365
	// recentNights are those that are shown, and have times.
	recentNights = 30
)

// History is the content of a file.
type History struct {
	// scenarios has each one's identity, and numbers the position of each identity there.
	scenarios []string
	numbers   map[string]int32
	legs      []*leg
}

// Leg says which run of a pass, or of a shard, some results are from.
type Leg struct {
	OS        string     `json:"os"`
	Pass      string     `json:"pass"`
	Gates     bool       `json:"gates"`
	Shard     pass.Shard `json:"shard,omitzero"`
	StartedAt time.Time  `json:"started_at"`
	Commit    string     `json:"commit_sha"`
	Dirty     bool       `json:"dirty,omitempty"`
	// CLI is the digest of the CLI's content, or else the checksum of its wheel, or else its version.
	CLI      string `json:"cli"`
	StandIns bool   `json:"stand_ins,omitempty"`
	RunID    string `json:"run_id,omitempty"`
	RunURL   string `json:"run_url,omitempty"`
}

// ciRun returns the id of the CI run without its attempt, or "" if there is none.
func (l Leg) ciRun() string {
	id, _, _ := strings.Cut(l.RunID, "-")
	return id
}

type leg struct {
	Leg
	entries []entry
	// timed says that the entries have their durations.
	timed bool
}

// entry is what a leg says of one scenario.
type entry struct {
	scenario   int32
	durationMS uint32
	result     Result
}

// Result is what became of a scenario. Its value is the letter that stands for it in the file.
type Result byte

// The results.
const (
	// Absent is a scenario that no leg of the night planned.
	Absent Result = 0
	Passed Result = 'p'
	// Incomplete is a scenario that passed, but in a leg that is incomplete.
	Incomplete Result = 'i'
	// NotRun is a scenario that was planned, and has no result.
	NotRun Result = 'n'
	// Failed is a scenario that ran, and has any status but passed.
	Failed Result = 'f'
)

var bestToWorst = []Result{Absent, Passed, Incomplete, NotRun, Failed}

func worseOf(a, b Result) Result {
	if a == Absent || slices.Index(bestToWorst, b) > slices.Index(bestToWorst, a) {
		return b
	}
	return a
}

// isDecisive reports whether the result says how the scenario does.
func (r Result) isDecisive() bool {
	return r == Passed || r == Failed
}

func newHistory() *History {
	return &History{numbers: map[string]int32{}}
}

// numberOf returns the number of a scenario, after adding it if need be.
func (h *History) numberOf(identity string) int32 {
	number, isKnown := h.numbers[identity]
	if !isKnown {
		number = int32(len(h.scenarios))
		h.scenarios = append(h.scenarios, identity)
		h.numbers[identity] = number
	}
	return number
}

// legOf returns the leg of a judged pass. It adds the scenarios to the history, but not the leg.
func (h *History) legOf(judged evidence.Judged) *leg {
	l := &leg{timed: true, Leg: Leg{
		OS:        judged.OS,
		Pass:      judged.Title(),
		Gates:     judged.Gates,
		Shard:     judged.Shard,
		StartedAt: judged.StartedAt.UTC(),
		Commit:    judged.Commit,
		Dirty:     judged.Dirty,
		CLI:       cmp.Or(judged.CLIDigest, judged.CLISHA256, judged.CLIVersion),
		StandIns:  len(judged.StandIns()) > 0,
		RunID:     judged.RunID,
		RunURL:    judged.RunURL,
	}}
	for position, c := range judged.Cases {
		l.entries = append(l.entries, entry{
			scenario:   h.numberOf(judged.Plan.Scenarios[position].Identity()),
			durationMS: uint32(max(c.Duration.Milliseconds(), 0)),
			result:     resultOf(c, judged.Outcome),
		})
	}
	return l
}

func resultOf(c results.Case, outcome evidence.Outcome) Result {
	switch {
	case !c.Ran():
		return NotRun
	case c.Status != results.Passed:
		return Failed
	case outcome == evidence.Incomplete:
		return Incomplete
	default:
		return Passed
	}
}

// compareLegs puts the earlier leg first. It gives 0 only for two records of the same run.
func compareLegs(a, b *leg) int {
	return cmp.Or(a.StartedAt.Compare(b.StartedAt), cmp.Compare(a.OS, b.OS), cmp.Compare(a.Pass, b.Pass),
		cmp.Compare(a.Shard.Index, b.Shard.Index), cmp.Compare(a.Commit, b.Commit))
}

// put adds a leg in its place in time, or replaces the record of the same run. It reports whether the leg is new.
func (h *History) put(l *leg) bool {
	position, isKnown := slices.BinarySearchFunc(h.legs, l, compareLegs)
	if isKnown {
		h.legs[position] = l
	} else {
		h.legs = slices.Insert(h.legs, position, l)
	}
	return !isKnown
}
