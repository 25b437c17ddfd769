package check

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/binding"
	"acceptance/acceptance-tools/internal/suite/features"
)

// maxNamedRows is how many Examples rows a message names; the finding's own list has them all.
const maxNamedRows = 10

// brokenStep is a written step that fails in one way, in one scenario or in many.
type brokenStep struct {
	code string
	// Use is the first that gates, or else the first.
	binding.Use
	gates bool
	rows  []int
}

// checkSteps reports each written step once for each way in which it fails, and returns the definitions in use.
func (c *checker) checkSteps(set *binding.Set, uses iter.Seq[binding.Use], condemned map[*binding.Definition]bool) map[*binding.Definition]bool {
	type key struct {
		line *features.StepLine
		code string
	}
	used, known := map[*binding.Definition]bool{}, map[key]*brokenStep{}
	var broken []*brokenStep
	for use := range uses {
		for _, d := range use.Matches {
			used[d] = true
		}
		code := c.verdict(&use, condemned)
		if code == "" {
			continue
		}
		step := known[key{use.Step.StepLine, code}]
		if step == nil {
			step = &brokenStep{code: code, Use: use}
			known[key{use.Step.StepLine, code}], broken = step, append(broken, step)
		}
		if !step.gates && c.gates.Run(use.Scenario) {
			step.Use, step.gates = use, true
		}
		if declaration := use.Scenario.Declaration; len(declaration.Examples) > 0 && use.Step.Line > declaration.Line {
			step.rows = append(step.rows, use.Scenario.Line)
		}
	}
	c.reportSteps(set, broken)
	return used
}

// verdict returns the code of what is wrong with a step, or "". It leaves in the use only the matches that are sure.
func (c *checker) verdict(use *binding.Use, condemned map[*binding.Definition]bool) string {
	if len(use.Matches) == 0 {
		if lacksExamples(use.Scenario.Declaration) && strings.Contains(use.Step.Text, "<") && c.fails(NoExamples) {
			return ""
		}
		return UnboundStep
	}
	doubtful := func(d *binding.Definition) bool { return d.Faulty || condemned[d] }
	if slices.ContainsFunc(use.Matches, doubtful) {
		if use.Matches = slices.DeleteFunc(slices.Clone(use.Matches), doubtful); len(use.Matches) < 2 {
			return ""
		}
	}
	switch d := use.Matches[0]; {
	case len(use.Matches) > 1:
		return AmbiguousStep
	case d.ParametersKnown && d.Parameters != arguments(d, use.Step):
		return ArityMismatch
	}
	return ""
}

func arguments(d *binding.Definition, step features.Step) int {
	if step.Argument == features.NoArgument {
		return d.Expression.Arguments
	}
	return d.Expression.Arguments + 1
}

func (c *checker) reportSteps(set *binding.Set, broken []*brokenStep) {
	hints := c.unboundHints(set, broken)
	for _, step := range broken {
		subject := "the step " + features.Quote(step.Step.Text) + rowsNote(step.rows)
		var mistake problem.Problem
		var snippet string
		switch step.code {
		case UnboundStep:
			mistake, snippet = problem.New(UnboundStep, "no definition matches %s", subject), snippetFor(step.Use)
			mistake.Hint = hints[step]
		case AmbiguousStep:
			mistake = problem.New(AmbiguousStep, "%s matches %s", subject, named(step.Matches...)).WithHint("narrow the patterns until only one matches")
		default:
			mistake = arityMismatch(subject, step.Use)
		}
		finding := whereItGates(step.gates, c.finding(step.Scenario.Path, step.Step.Position, mistake))
		finding.Snippet, finding.Rows = snippet, step.rows
		c.add(finding)
	}
}

// whereItGates makes a finding information when no scenario that it concerns gates.
func whereItGates(gates bool, finding Finding) Finding {
	if !gates && finding.Severity != config.Off {
		finding.Severity = config.Info
	}
	return finding
}

func arityMismatch(subject string, use binding.Use) problem.Problem {
	d := use.Matches[0]
	mistake := problem.New(ArityMismatch, "%s gives %s, but %s takes %d", subject, counted(arguments(d, use.Step), "argument"), named(d), d.Parameters)
	if use.Step.Argument != features.NoArgument {
		return mistake.WithHint("the pattern gives %d, and the %s is one more", d.Expression.Arguments, use.Step.Argument)
	}
	return mistake.WithHint("each parameter or outermost group of the pattern is one argument, and a data table or a doc string is one more")
}

func named(definitions ...*binding.Definition) string {
	var names []string
	for _, d := range definitions {
		names = append(names, fmt.Sprintf("%s at %s", d, d.FileAndLine()))
	}
	return strings.Join(names, " and ")
}

func rowsNote(rows []int) string {
	var lines []string
	for _, row := range rows[:min(len(rows), maxNamedRows)] {
		lines = append(lines, strconv.Itoa(row))
	}
	switch {
	case len(rows) == 0:
		return ""
	case len(rows) == 1:
		return " (Examples row on line " + lines[0] + ")"
	case len(rows) > maxNamedRows:
		return fmt.Sprintf(" (Examples rows on lines %s and %d more)", strings.Join(lines, ", "), len(rows)-maxNamedRows)
	}
	return " (Examples rows on lines " + strings.Join(lines, ", ") + ")"
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
