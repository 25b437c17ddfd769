package report

import (
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/evidence"
)

// table is a titled table of plain text, which each format escapes in its own way. Its fields and those of cell are
// exported for page.html.
type table struct {
	Title  string
	Header []string
	Rows   [][]cell
}

func (t *table) addRow(cells ...cell) {
	t.Rows = append(t.Rows, cells)
}

type cell struct {
	Text string `json:"text"`
	Tone tone   `json:"tone"`
}

// tone is how a cell is marked. Its value is the name of a CSS class of the page.
type tone string

// The tones.
const (
	// unmarked is for text that is no state.
	unmarked tone = ""
	// idle is for a state that is no success, but does not fail the build either.
	idle tone = "idle"
	good tone = "good"
	// draft is for a failure in a pass that does not gate.
	draft tone = "draft"
	// unknown is for what gates, and lacks a result that can be trusted.
	unknown tone = "unknown"
	// bad is for a failure in a pass that gates.
	bad tone = "bad"
)

// tones go from the one that says least to the most alarming.
var tones = []tone{unmarked, idle, good, draft, unknown, bad}

func worseTone(a, b tone) tone {
	return tones[max(slices.Index(tones, a), slices.Index(tones, b))]
}

func textCell(text string) cell {
	return cell{Text: text, Tone: unmarked}
}

func outcomeCell(leg Leg) cell {
	text := string(leg.Outcome)
	if leg.hadStandIns() {
		text += evidence.WithStandIns
	}
	switch {
	case leg.Outcome == evidence.Passed:
		return cell{Text: text, Tone: good}
	case !leg.Gates:
		return cell{Text: text, Tone: draft}
	case leg.Outcome == evidence.Incomplete:
		return cell{Text: text, Tone: unknown}
	default:
		return cell{Text: text, Tone: bad}
	}
}

func changeCell(change Change) cell {
	c := cell{Text: string(change.Kind), Tone: bad}
	switch {
	case change.Kind == Fixed:
		c.Tone = good
	case change.Draft:
		c.Tone = draft
	case change.Kind == Vanished:
		c.Tone = unknown
	}
	if change.NeverRan {
		c.Text = "fails, and the baseline never ran it"
	}
	return c
}

// oneLine returns printable text, with each run of white space turned into a single space.
func oneLine(text string) string {
	return strings.Join(strings.Fields(printable.Lines(text)), " ")
}
