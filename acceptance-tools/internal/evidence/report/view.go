package report

import (
	"cmp"
	"fmt"
	"strings"
)

// section is a titled table of plain text, which each format escapes in its own way.
type section struct {
	Title  string
	Header []string
	Rows   [][]cell
}

type cell struct {
	Text string
	// Tone is good, bad or idle for a state, and empty for other text.
	Tone string
}

func state(word string) cell {
	switch word {
	case passed, "fixed":
		return cell{word, "good"}
	case wip, manual, leftOut, "":
		return cell{cmp.Or(word, "-"), "idle"}
	}
	return cell{word, "bad"}
}

func texts(values ...string) (cells []cell) {
	for _, value := range values {
		cells = append(cells, cell{Text: value})
	}
	return cells
}

func (s *section) add(parts ...[]cell) {
	var row []cell
	for _, part := range parts {
		row = append(row, part...)
	}
	s.Rows = append(s.Rows, row)
}

// Verdict is the report's first line.
func (r Report) Verdict() string {
	if r.OK {
		return "Acceptance: passed"
	}
	return "Acceptance: not passed"
}

// Overview returns the tables that come before the failures.
func (r Report) Overview() []section { //nolint:revive // Exported for the template.
	legs := section{Title: "Legs", Header: []string{"OS", "Pass", "Outcome", "Passed", "Commit", "CLI"}}
	for _, l := range r.Legs {
		name, outcome := l.judged.Title(), state(l.Outcome)
		if l.Shard.Count > 0 {
			name += " " + l.Shard.String()
		}
		if !l.Gates && outcome.Tone == "bad" {
			outcome.Tone = "idle"
		}
		commit := fmt.Sprintf("%.12s", l.Commit) + map[bool]string{true: " (dirty)"}[l.Dirty]
		legs.add(texts(l.OS, name), []cell{outcome}, texts(fmt.Sprintf("%d of %d", l.Scenarios.Passed, l.Scenarios.Total), commit, l.CLIVersion))
	}
	changed := section{Title: "Since the baseline", Header: []string{"Change", "Scenario", "Place", "OS"}}
	for _, c := range r.Changes {
		changed.add([]cell{state(c.Kind)}, texts(c.Name, c.Place, c.OS))
	}
	if r.Changes != nil && len(r.Changes) == 0 {
		changed.add(texts("none", "", "", ""))
	}
	return filled(legs, changed)
}

// Details returns the tables that follow the failures. The longest is last, where a size limit cuts least.
func (r Report) Details() []section { //nolint:revive // Exported for the template.
	byOS := func(states map[string]string) (cells []cell) {
		for _, system := range r.Systems {
			cells = append(cells, state(states[system]))
		}
		return cells
	}
	promised := section{Title: "Promises", Header: append([]string{"Promise"}, r.Systems...)}
	for _, p := range r.Promises {
		promised.add(texts(p.ID), byOS(p.ByOS))
	}
	unfinished := section{Title: "Work in progress", Header: []string{"Owner", "Days old", "Scenario", "Place"}}
	for _, w := range r.Wip {
		age := "unknown"
		if w.AgeDays != nil {
			age = fmt.Sprint(*w.AgeDays)
		}
		unfinished.add(texts(cmp.Or(w.Owner, "nobody"), age, w.Name, w.Place))
	}
	slowest := section{Title: "Slowest", Header: []string{"Time", "Scenario", "Place", "OS"}}
	for _, t := range r.Slowest {
		slowest.add(texts(fmt.Sprintf("%.1f s", float64(t.DurationMS)/1000), t.Name, t.Place, t.OS))
	}
	scenarios := section{Title: "Scenarios", Header: append(append([]string{"Scenario", "Place"}, r.Systems...), "Note")}
	for _, row := range r.Scenarios {
		note := strings.TrimSpace(map[bool]string{true: "@wip "}[row.Wip] + row.Reason)
		scenarios.add(texts(row.Name, row.Place()), byOS(row.ByOS), texts(note))
	}
	return filled(promised, unfinished, slowest, scenarios)
}

func filled(sections ...section) (kept []section) {
	for _, s := range sections {
		if len(s.Rows) > 0 {
			kept = append(kept, s)
		}
	}
	return kept
}

// Heading names the failure in one line.
func (f Failure) Heading() string {
	return fmt.Sprintf("%s (%s, %s, %s)", f.Name, f.Place, f.OS, f.Pass)
}

// Body is the failure's step, message and command output.
func (f Failure) Body() string {
	body := fmt.Sprintf("%s: %s\n%s", f.Status, f.Step, strings.TrimSpace(f.Message))
	for _, command := range f.Commands {
		body += "\n\n$ " + command.Line + "\n" + strings.TrimSpace(command.Output)
	}
	return body
}
