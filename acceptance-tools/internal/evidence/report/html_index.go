package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/evidence/history"
	"acceptance/acceptance-tools/internal/evidence/pass"
)

// pageIndex is what the page's script needs to list, filter and sort the scenarios.
type pageIndex struct {
	Systems []string `json:"systems"`
	// Nights has those of each of Systems.
	Nights       [][]shownNight `json:"nights"`
	Groups       []group        `json:"groups"`
	Rows         []listedRow    `json:"rows"`
	RowsPerChunk int            `json:"rowsPerChunk"`
}

type shownNight struct {
	Title string `json:"title"`
	URL   string `json:"url,omitempty"`
}

// group is a set of scenarios that the reader can choose to see alone.
type group struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Tone  tone   `json:"tone"`
}

type listedRow struct {
	Anchor   string   `json:"anchor"`
	Name     string   `json:"name"`
	Example  string   `json:"example,omitempty"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Promises []string `json:"promises,omitempty"`
	Marks    []cell   `json:"marks,omitempty"`
	// Groups has the name of each that it is in, and Alarm its place in the order "worst first".
	Groups []string `json:"groups"`
	Alarm  int      `json:"alarm"`
	// On has an item for each system.
	On []listedState `json:"on"`
}

type listedState struct {
	cell
	MS int64 `json:"ms,omitempty"`
	// Nights is the Results of its Track.
	Nights string `json:"nights,omitempty"`
}

// anchorOf returns the name in a scenario's link, which is the same in every night's report.
func anchorOf(scenario pass.Planned) string {
	const keptBytes = 6
	digest := sha256.Sum256([]byte(scenario.Identity()))
	return hex.EncodeToString(digest[:keptBytes])
}

// The groups that are not named after a tone.
const (
	newGroup   = "new"
	fixedGroup = "fixed"
	flakyGroup = "flaky"
)

func (r Report) groups() []group {
	failures, drafts := "Gating failures", "Failing drafts"
	if r.isSelection() {
		failures = "Failures"
	}
	if slices.ContainsFunc(r.Failures, func(f Failure) bool { return !f.Gates && !f.scenario.Wip }) {
		drafts = "Failures that do not gate"
	}
	return []group{
		{string(bad), failures, bad},
		{newGroup, "New", bad},
		{string(unknown), "Without a result", unknown},
		{flakyGroup, "Flaky", draft},
		{string(draft), drafts, draft},
		{fixedGroup, "Fixed", good},
		{string(good), "Passed", good},
		{string(idle), "Not run by a gate", idle},
	}
}

func (r Report) index() pageIndex {
	systems := append([]string{}, r.columns()...)
	index := pageIndex{Systems: systems, Groups: r.groups(), Rows: []listedRow{}, RowsPerChunk: rowsPerChunk}
	for _, system := range systems {
		index.Nights = append(index.Nights, showNights(r.Nights[system]))
	}
	for _, row := range r.Scenarios {
		worst := r.worstTone(row, systems)
		listed := listedRow{
			Anchor:   anchorOf(row.Planned),
			Name:     row.Name,
			Example:  row.Example,
			File:     row.File,
			Line:     row.Line,
			Promises: row.Promises,
			Marks:    r.marksOf(row),
			Groups:   append(r.otherGroupsOf(row), string(worst)),
			Alarm:    slices.Index(tones, worst),
		}
		for _, system := range systems {
			listed.On = append(listed.On, listedState{
				cell:   r.standing(row, system),
				MS:     row.runs[system].Duration.Milliseconds(),
				Nights: row.History[system].Results,
			})
		}
		index.Rows = append(index.Rows, listed)
	}
	return index
}

func showNights(nights []history.Night) []shownNight {
	shown := make([]shownNight, len(nights))
	for i, night := range nights {
		shown[i].Title = showNight(night)
		if strings.HasPrefix(night.RunURL, "https://") || strings.HasPrefix(night.RunURL, "http://") {
			shown[i].URL = night.RunURL
		}
	}
	return shown
}

// otherGroupsOf returns the groups that a scenario is in, besides that of its worst tone.
func (r Report) otherGroupsOf(row *Row) []string {
	var groups []string
	if r.isNew(row) {
		groups = append(groups, newGroup)
	}
	if r.isFixed(row) {
		groups = append(groups, fixedGroup)
	}
	if r.isFlaky(row) {
		groups = append(groups, flakyGroup)
	}
	return groups
}

// isFixed reports whether a failure of the baseline is gone, and the scenario now passes wherever it should.
func (r Report) isFixed(row *Row) bool {
	return slices.ContainsFunc(r.Systems, func(system string) bool { return row.changeOn(system) == Fixed }) &&
		r.worstTone(row, r.columns()) == good
}

func (r Report) isFlaky(row *Row) bool {
	tally := r.tallies[row.ID]
	return 0 < tally.Failed && tally.Failed < tally.Runs ||
		slices.ContainsFunc(r.Systems, func(system string) bool { return row.History[system].flaky != "" })
}

// marksOf returns the short labels that stand beside a scenario's name.
func (r Report) marksOf(row *Row) []cell {
	var marks []cell
	if change := r.changeMarkOf(row); change.Text != "" {
		marks = append(marks, change)
	}
	if r.baselineNeverRan(row) {
		marks = append(marks, cell{Text: "not in the baseline", Tone: idle})
	}
	if tally, isRepeated := r.tallies[row.ID]; isRepeated {
		marks = append(marks, cell{Text: fmt.Sprintf("failed %d of %d", tally.Failed, tally.Runs), Tone: idle})
	}
	if r.isFlaky(row) {
		marks = append(marks, cell{Text: "flaky", Tone: draft})
	}
	if row.Wip {
		marks = append(marks, cell{Text: "draft", Tone: idle})
	}
	return marks
}

func (r Report) changeMarkOf(row *Row) cell {
	switch {
	case r.Baseline == nil:
		return cell{}
	case r.isNew(row):
		return cell{Text: "new", Tone: bad}
	case r.isFixed(row):
		return cell{Text: "fixed", Tone: good}
	case r.worstTone(row, r.Systems) == bad:
		return cell{Text: "failed before", Tone: idle}
	case row.ranInBaseline() && slices.ContainsFunc(r.Systems, func(system string) bool { return row.changeOn(system) == NewlyFails }):
		return cell{Text: "newly fails", Tone: draft}
	default:
		return cell{}
	}
}
