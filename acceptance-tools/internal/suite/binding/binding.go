// Package binding compiles a suite's step definitions, and finds for every step the ones that match it.
package binding

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/base/suggest"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/suite/expressions"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/glue"
	"acceptance/acceptance-tools/internal/suite/javaregex"
)

// Codes of the faults in definitions, beside those of package glue.
const (
	InvalidExpression = "INVALID_EXPRESSION"
	Duplicate         = "DUPLICATE_DEFINITION"
	Runaway           = "RUNAWAY_EXPRESSION"
)

// Definition is a step definition with its pattern compiled.
type Definition struct {
	*glue.Definition
	// Expression is nil when nothing is known of the steps that it matches.
	Expression *expressions.Expression
	// Faulty is set when a fault says what is wrong with it. Which steps it matches is then an estimate.
	Faulty bool
	// Original is the first definition with the same pattern, when this one repeats it. Only that one matches steps.
	Original *Definition
	// Repeated is set on an original.
	Repeated bool

	// invalid is set when Expression is only what the author probably meant.
	invalid bool
	// runaway holds a step on which matching was given up.
	runaway         atomic.Pointer[string]
	reportedRunaway bool
}

// Set is the step definitions of a suite.
type Set struct {
	Definitions []*Definition
	Faults      []source.Fault
	// declared are the valid parameter types of the glue, and broken those with a fault, which is nil once reported.
	declared expressions.Types
	broken   map[string]*source.Fault
}

// Compile prepares definitions for matching.
func Compile(definitions []*glue.Definition, types []glue.ParameterType) *Set {
	s := &Set{Definitions: make([]*Definition, len(definitions)), declared: expressions.Types{}, broken: map[string]*source.Fault{}}
	s.declare(types)
	english, errs := s.types(cucumber.NumbersOf("en")), make([]error, len(definitions))
	source.Each(len(definitions), func(i int) {
		s.Definitions[i] = &Definition{Definition: definitions[i]}
		s.Definitions[i].Expression, errs[i] = expressions.Compile(definitions[i].Pattern, english)
	})
	first := map[string]*Definition{}
	for i, d := range s.Definitions {
		if d.Original = first[d.Pattern]; d.Original != nil {
			d.Original.Repeated = true
			s.report(d.Place, problem.New(Duplicate, "the pattern %s is already defined at %s%s",
				features.Quote(d.Pattern), Where(d.Original.Place), builtTwice(d)).WithHint("the keyword plays no part in matching, so one definition serves all"))
			continue
		}
		first[d.Pattern] = d
		s.judge(d, errs[i], english)
	}
	return s
}

// builtTwice explains a definition that repeats itself, as one in a shared constructor does.
func builtTwice(d *Definition) string {
	if d.Place != d.Original.Place {
		return ""
	}
	return fmt.Sprintf(": %s and %s each register it", d.Original.Owner, d.Owner)
}

// Where returns a place as "file:line".
func Where(place glue.Place) string {
	return fmt.Sprintf("%s:%d", files.Display(place.Path), place.Line)
}

func (s *Set) report(at glue.Place, about problem.Problem) {
	s.Faults = append(s.Faults, at.Fault(about))
}

func (s *Set) types(numbers cucumber.Numbers) expressions.Types {
	types := expressions.Builtin(numbers)
	maps.Copy(types, s.declared)
	return types
}

func (s *Set) declare(types []glue.ParameterType) {
	builtin, places := expressions.Builtin(cucumber.NumbersOf("en")), map[string]glue.Place{}
	for _, t := range types {
		if earlier, ok := places[t.Name]; ok {
			s.report(t.Place, problem.New(Duplicate, "the parameter type {%s} is already declared at %s", t.Name, Where(earlier)))
			continue
		}
		places[t.Name] = t.Place
		switch _, err := javaregex.Compile(t.Pattern, javaregex.UnicodeClasses); {
		case builtin[t.Name] != "":
			s.report(t.Place, problem.New(Duplicate, "the parameter type {%s} is one of Cucumber's own", t.Name))
		case !expressions.ValidTypeName(t.Name):
			s.report(t.Place, problem.New(InvalidExpression, `the name %q of a parameter type may not hold any of { } ( ) \ /`, t.Name))
		case t.Unreadable:
			s.broken[t.Name] = nil
		case err != nil:
			// Cucumber compiles a type's pattern only as part of a definition's, so the fault waits for a use.
			s.broken[t.Name] = new(t.Fault(refusal("the pattern of {"+t.Name+"}", err)))
		default:
			s.declared[t.Name] = t.Pattern
		}
	}
}

func refusal(subject string, err error) problem.Problem {
	if errors.Is(err, javaregex.ErrUnsupported) {
		return problem.New(glue.Unreadable, "%s cannot be matched here: %v", subject, err)
	}
	return problem.New(InvalidExpression, "%s is invalid: %v", subject, err)
}

// judge reports what is wrong with a definition whose compiling ended in err.
func (s *Set) judge(d *Definition, err error, known expressions.Types) {
	if err != nil {
		about := refusal(d.String(), err)
		if expressions.IsRegex(d.Pattern) && about.Code == InvalidExpression {
			about.Hint = "a pattern that starts with ^, ends with $ or stands in slashes is a regular expression"
		}
		s.report(d.Place, about)
		d.Faulty, d.invalid = true, true
		d.Expression, _ = expressions.Intended(d.Pattern) // Without it, the fault above is still reported.
		return
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(d.Expression.Unknown))) {
		d.Faulty = true
		if fault, isBroken := s.broken[name]; !isBroken {
			s.report(d.Place, problem.New(InvalidExpression, "%s uses the parameter type {%s}, which nothing declares", d, name).
				WithHint("%s", undeclaredHint(name, known)))
		} else if fault != nil {
			s.Faults, s.broken[name] = append(s.Faults, *fault), nil
		}
	}
}

func undeclaredHint(name string, known expressions.Types) string {
	if nearest, ok := suggest.Nearest(name, slices.Sorted(maps.Keys(known))); ok {
		return "did you mean {" + nearest + "}?"
	}
	return `declare it with @ParameterType, or write a literal brace as \{`
}
