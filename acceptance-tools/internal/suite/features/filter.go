package features

import (
	"strings"

	tagexpressions "github.com/cucumber/tag-expressions/go/v6"

	"acceptance/acceptance-tools/internal/base/problem"
)

// BadTagExpression is the code of a filter that Cucumber refuses.
const BadTagExpression = "BAD_TAG_EXPRESSION"

// Filter is a Cucumber tag expression. The empty expression selects every scenario.
type Filter struct {
	expression tagexpressions.Evaluatable
}

// ParseFilter reads a tag expression, such as "not @wip and not @manual".
func ParseFilter(expression string) (filter Filter, err error) {
	// The library panics when an operator lacks an operand.
	defer func() {
		if recover() != nil {
			err = badExpression(expression, "Expected operand.")
		}
	}()
	parsed, err := tagexpressions.Parse(expression)
	if err != nil {
		// The library's message repeats the expression before it gives the reason.
		_, reason, _ := strings.Cut(err.Error(), "syntax error: ")
		return Filter{}, badExpression(expression, reason)
	}
	return Filter{expression: parsed}, nil
}

func badExpression(expression, reason string) error {
	return problem.New(BadTagExpression, "%q is not a tag expression: %s", expression, reason).
		WithHint(`join tags with "and", "or", "not" and parentheses, as in "@smoke and not @wip"`)
}

// Matches reports whether the filter selects s.
func (f Filter) Matches(s *Scenario) bool {
	if f.expression == nil {
		return true
	}
	names := make([]string, len(s.Tags))
	for i, tag := range s.Tags {
		names[i] = tag.Name
	}
	return f.expression.Evaluate(names)
}

// Select returns the scenarios that the filter selects, in their order.
func (f Filter) Select(scenarios []*Scenario) []*Scenario {
	var selected []*Scenario
	for _, s := range scenarios {
		if f.Matches(s) {
			selected = append(selected, s)
		}
	}
	return selected
}
