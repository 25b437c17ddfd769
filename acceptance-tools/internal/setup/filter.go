package setup

import (
	"regexp"
	"slices"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
)

const wipTag = "@wip"

// passesFor narrows the built-in passes by a team's tag filter, for the configuration file. Gating takes the filter as
// it is. For the wip pass, @wip is no reason to leave a scenario out, so "not @wip and not @slow" becomes "not @slow".
func (a *adoption) passesFor(filter, file string) config.Passes {
	if filter == "" {
		return nil
	}
	if _, err := features.ParseFilter(filter); err != nil {
		a.note("%s: your tag filter is not carried over: %s.", file, problem.From(err).Message)
		return nil
	}
	words := regexp.MustCompile(`[()]|(?:\\.|[^\s()\\])+`).FindAllString(filter, -1)
	if !slices.Contains(words, wipTag) {
		return config.Passes{config.GatingPass: {Tags: filter}, config.WipPass: {Tags: filter}}
	}
	withWip := (&filterReader{words: words, wip: always}).or()
	withoutWip := (&filterReader{words: words, wip: never}).or()
	wip := either(withoutWip, withWip)
	if wip == never {
		a.note("%s: your tag filter %q selects no scenario, so it is not carried over.", file, filter)
		return nil
	}
	passes := config.Passes{config.GatingPass: {Tags: filter}}
	if withoutWip == never {
		a.note("%s: your tag filter %q selects only @wip scenarios, so it does not narrow the gating pass.", file, filter)
		delete(passes, config.GatingPass)
	}
	if wip != always {
		passes[config.WipPass] = config.Pass{Tags: wip.text}
	}
	return passes
}

// condition is a tag expression.
type condition struct {
	text string
	// operator is the outermost "and" or "or", if it has one.
	operator string
}

// The conditions that no tag has a say in. No expression can be spelled like them.
var (
	always = condition{text: "(always"}
	never  = condition{text: "(never"}
)

// filterReader reads a valid tag expression, with a known value for @wip, and leaves out all that this decides.
type filterReader struct {
	words []string
	wip   condition
}

// take removes the next word if it is this one.
func (r *filterReader) take(word string) bool {
	if len(r.words) == 0 || r.words[0] != word {
		return false
	}
	r.words = r.words[1:]
	return true
}

func (r *filterReader) or() condition {
	left := r.and()
	for r.take("or") {
		left = either(left, r.and())
	}
	return left
}

func (r *filterReader) and() condition {
	left := r.operand()
	for r.take("and") {
		left = both(left, r.operand())
	}
	return left
}

func (r *filterReader) operand() condition {
	switch {
	case r.take("not"):
		return opposite(r.operand())
	case r.take("("):
		inner := r.or()
		r.take(")")
		return inner
	case r.take(wipTag):
		return r.wip
	case len(r.words) == 0:
		return always
	}
	tag := condition{text: r.words[0]}
	r.words = r.words[1:]
	return tag
}

func either(a, b condition) condition {
	switch {
	case a == always || b == never || a == b:
		return a
	case b == always || a == never:
		return b
	}
	return condition{text: a.text + " or " + b.text, operator: "or"}
}

func both(a, b condition) condition {
	switch {
	case a == never || b == always:
		return a
	case b == never || a == always:
		return b
	}
	return condition{text: a.beside("and") + " and " + b.beside("and"), operator: "and"}
}

func opposite(c condition) condition {
	switch c {
	case always:
		return never
	case never:
		return always
	}
	return condition{text: "not " + c.beside("not")}
}

// beside returns the condition as an operand of the operator, in parentheses if it needs them.
func (c condition) beside(operator string) string {
	if c.operator == "" || c.operator == operator {
		return c.text
	}
	return "(" + c.text + ")"
}
