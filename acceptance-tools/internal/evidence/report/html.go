package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/elements.js
	elementsScript string
	//go:embed page/details.js
	detailsScript string
	//go:embed page/list.js
	listScript string
)

// page is what page.html shows. Its script draws the scenarios, from Index and Chunks.
type page struct {
	Verdict  string
	Headline cell
	Facts    []string
	// Causes say what is missing, or cannot be trusted.
	Causes []string
	// Failures are the first few that gate, the new ones first. MoreFailures counts the others.
	Failures     []namedFailure
	MoreFailures int
	Legs         table
	Systems      []string
	Promises     []shownPromise
	Slowest      []shownTime
	// Caveats stand below the verdict, and Tables at the end.
	Caveats, Tables []table

	Index  pageIndex
	Chunks []string
	Style  template.CSS
	Script template.JS
}

type namedFailure struct {
	Anchor, Title, Where, Reason string
	Marks                        []cell
}

type shownPromise struct {
	ID        string
	Scenarios string
	States    []cell
}

type shownTime struct {
	Anchor, Title, System, Time string
	// Percent is its share of the longest time.
	Percent int64
}

// HTML returns the report as one page that loads nothing.
func (r Report) HTML() (string, error) {
	layout, err := template.New("page").Funcs(template.FuncMap{"printable": printable.Lines}).Parse(pageTemplate)
	if err != nil {
		return "", err
	}
	inNoPass := r.inNoPassTable()
	inNoPass.Title = "Scenarios in no pass" // The page counts the rows of each table itself.
	p := page{
		Verdict:  r.Verdict(),
		Headline: r.headline(),
		Facts:    r.facts(),
		Causes:   r.causes(),
		Legs:     r.legsTable(),
		Systems:  r.columns(),
		Promises: r.shownPromises(),
		Slowest:  r.shownTimes(),
		Tables:   withoutEmpty(r.agentsTable(), r.leftOutTable(), r.wipTable(), inNoPass),
		Caveats:  withoutEmpty(r.vanishedTable(), r.warningsTable()),
		Index:    r.index(),
		Style:    template.CSS(pageStyle),
		Script:   template.JS(elementsScript + detailsScript + listScript),
	}
	p.Failures, p.MoreFailures = r.namedFailures()
	if p.Chunks, err = r.chunks(); err != nil {
		return "", err
	}
	var out strings.Builder
	err = layout.Execute(&out, p)
	return out.String(), err
}

// causes returns the problems in words, without those that only say that a scenario has failed.
func (r Report) causes() []string {
	var causes []string
	for _, gap := range r.Missing {
		causes = append(causes, strings.TrimSuffix("Missing: "+gap.describe()+"; "+gap.describeUnseen(), "; "))
	}
	for _, leg := range r.Legs {
		if leg.Outcome == evidence.Incomplete {
			causes = append(causes, strings.Join(slices.Concat(
				[]string{fmt.Sprintf("Incomplete: %s on %s", leg.title(), leg.OS)}, inWords(leg.judged.CausesFirst())), "\n"))
		}
	}
	isSaid := func(p problem.Problem) bool {
		return p.Code == evidence.NotPassed || len(r.Missing) > 0 && slices.Contains([]string{MissingOS, MissingShard, evidence.MissingPass}, p.Code)
	}
	return append(causes, inWords(slices.DeleteFunc(slices.Clone(r.Problems), isSaid))...)
}

// inWords returns the first few problems without their codes.
func inWords(problems []problem.Problem) []string {
	const mostShown = 5
	var texts []string
	for _, p := range problems {
		if p.Code == evidence.ScenarioFailed {
			continue
		}
		text := p.Message
		if p.Place != "" {
			text = p.Place + ": " + text
		}
		if p.Hint != "" {
			text += " (" + p.Hint + ")"
		}
		texts = append(texts, text)
	}
	if more := len(texts) - mostShown; more > 0 {
		return append(texts[:mostShown], fmt.Sprintf("and %d more", more))
	}
	return texts
}

func (r Report) namedFailures() (named []namedFailure, more int) {
	const mostNamed = 10
	var fresh, known []*Row
	for _, row := range r.Scenarios {
		switch {
		case r.isNew(row):
			fresh = append(fresh, row)
		case r.worstTone(row, r.Systems) == bad:
			known = append(known, row)
		}
	}
	rows := slices.Concat(fresh, known)
	for _, row := range rows[:min(len(rows), mostNamed)] {
		systems := slices.DeleteFunc(slices.Clone(r.Systems), func(system string) bool { return !row.failsAGate(system) })
		named = append(named, namedFailure{
			Anchor: anchorOf(row.Planned),
			Title:  row.Title(),
			Where:  row.Place() + ", on " + strings.Join(systems, ", "),
			Reason: row.runs[systems[0]].reason(),
			Marks:  r.marksOf(row),
		})
	}
	return named, len(rows) - len(named)
}

// reason returns the start of why the run failed.
func (r run) reason() string {
	const mostCharacters = 160
	if r.Failure == nil {
		return ""
	}
	line, _, _ := strings.Cut(causeOf(*r.Failure, r.Transcript).message, "\n")
	if characters := []rune(line); len(characters) > mostCharacters {
		return string(characters[:mostCharacters]) + "…"
	}
	return strings.TrimSuffix(line, ":")
}

func (r Report) shownPromises() []shownPromise {
	systems := r.columns()
	shown := make([]shownPromise, len(r.Promises))
	for i, promise := range r.Promises {
		shown[i] = shownPromise{ID: promise.ID, Scenarios: counted(len(promise.rows), "scenario")}
		for _, system := range systems {
			shown[i].States = append(shown[i].States, r.promiseStanding(promise, system))
		}
	}
	return shown
}

func (r Report) shownTimes() []shownTime {
	shown := make([]shownTime, len(r.Slowest))
	for i, timing := range r.Slowest {
		shown[i] = shownTime{
			Anchor:  anchorOf(timing.scenario),
			Title:   timing.title(),
			System:  timing.OS,
			Time:    timing.showDuration(),
			Percent: 100 * timing.DurationMS / max(r.Slowest[0].DurationMS, 1),
		}
	}
	return shown
}

// vanishedTable has the changes for which the list of scenarios may have no row.
func (r Report) vanishedTable() table {
	return r.tableOfChanges("Vanished since the baseline", func(change Change) bool { return change.Kind == Vanished })
}
