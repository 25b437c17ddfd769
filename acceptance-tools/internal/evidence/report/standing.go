package report

import (
	"slices"
)

// Gap is a part of the night that no bundle has.
type Gap struct {
	OS string `json:"os"`
	// Pass is absent if the whole system is missing, and Shard, as in "2/4", if the whole pass is.
	Pass  string `json:"pass,omitempty"`
	Shard string `json:"shard,omitempty"`
	// Unseen counts the scenarios in all the missing shards of that pass. Only another system's legs can name them.
	Unseen int `json:"unseen,omitempty"`
}

// describe returns a text such as "shard 2/4 of gating on linux".
func (g Gap) describe() string {
	switch {
	case g.Pass == "":
		return "all of " + g.OS
	case g.Shard == "":
		return "the pass " + g.Pass + " on " + g.OS
	default:
		return "shard " + g.Shard + " of " + g.Pass + " on " + g.OS
	}
}

// describeUnseen returns "" for a gap whose size is not known.
func (g Gap) describeUnseen() string {
	if g.Unseen <= 0 {
		return ""
	}
	return "that pass has " + counted(g.Unseen, "more scenario") + " than its shards here"
}

// columns returns the systems that have a leg, and those that should have one.
func (r Report) columns() []string {
	systems := slices.Clone(r.Systems)
	for _, gap := range r.Missing {
		systems = append(systems, gap.OS)
	}
	slices.Sort(systems)
	return slices.Compact(systems)
}

// standing returns what a scenario is on a system. Every table and count takes its tone from here, so that they agree.
func (r Report) standing(row *Row, system string) cell {
	state := row.ByOS[system]
	shown, isPlanned := row.runs[system]
	switch {
	case state == absent && r.hasGaps[system] && row.gates():
		return cell{Text: "missing", Tone: unknown}
	case state == Passed:
		return cell{Text: string(state), Tone: good}
	case state == absent:
		return cell{Text: "-", Tone: idle}
	case !isPlanned:
		return cell{Text: string(state), Tone: idle}
	case !shown.leg.Gates && state.isFailure():
		return cell{Text: string(state), Tone: draft}
	case !shown.leg.Gates:
		return cell{Text: string(state), Tone: idle}
	case state.isFailure():
		return cell{Text: string(state), Tone: bad}
	default:
		return cell{Text: string(state), Tone: unknown}
	}
}

// gates reports whether the scenario is in a leg that gates, on any system.
func (row *Row) gates() bool {
	for _, shown := range row.runs {
		if shown.leg.Gates {
			return true
		}
	}
	return false
}

// worstTone returns the most alarming tone that a scenario has on any of the systems.
func (r Report) worstTone(row *Row, systems []string) tone {
	worst := unmarked
	for _, system := range systems {
		worst = worseTone(worst, r.standing(row, system).Tone)
	}
	return worst
}

// promiseStanding is standing for a promise.
func (r Report) promiseStanding(promise Promise, system string) cell {
	switch state := promise.ByOS[system]; state {
	case absent:
		return cell{Text: "missing", Tone: unknown}
	case Passed:
		return cell{Text: string(state), Tone: good}
	case Failed:
		if slices.ContainsFunc(promise.rows, func(row *Row) bool { return row.failsAGate(system) }) {
			return cell{Text: string(state), Tone: bad}
		}
		return cell{Text: string(state), Tone: draft}
	case NotRun, Incomplete:
		return cell{Text: string(state), Tone: unknown}
	default:
		return cell{Text: string(state), Tone: idle}
	}
}

// isNew reports whether the scenario fails a gate on some system, on which the baseline did not fail it.
func (r Report) isNew(row *Row) bool {
	return r.Baseline != nil && slices.ContainsFunc(r.Systems, func(system string) bool {
		return row.changeOn(system) == NewlyFails && row.failsAGate(system)
	})
}
