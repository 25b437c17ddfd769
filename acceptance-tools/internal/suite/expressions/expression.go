// Package expressions gives a step definition's pattern the meaning that Cucumber-JVM gives it, as a Cucumber
// expression or as a regular expression.
package expressions

import (
	"errors"
	"fmt"
	"strings"

	"acceptance/acceptance-tools/internal/suite/javaregex"
)

// Expression is a compiled pattern.
type Expression struct {
	*javaregex.Pattern
	// Arguments is the number of values that a match hands to the definition.
	Arguments int
	// Types names the parameter types of a Cucumber expression, in order; "" is the anonymous one.
	Types []string
	// Unknown names those of Types that are not declared. They match any text.
	Unknown []string
}

// IsRegular reports whether Cucumber takes pattern for a regular expression.
func IsRegular(pattern string) bool {
	return strings.HasPrefix(pattern, "^") || strings.HasSuffix(pattern, "$") || inSlashes(pattern)
}

func inSlashes(pattern string) bool {
	return len(pattern) > 1 && pattern[0] == '/' && pattern[len(pattern)-1] == '/'
}

// Compile reads a pattern. An error says why Cucumber refuses it, unless it is a javaregex.ErrUnsupported.
func Compile(pattern string, types Types) (*Expression, error) {
	if IsRegular(pattern) {
		return compileRegular(pattern)
	}
	r := rewriter{rest: []rune(pattern), types: types}
	regular := r.expression()
	if r.err != nil {
		return nil, r.err
	}
	compiled, err := javaregex.Compile(regular, true)
	if err != nil {
		return nil, fmt.Errorf("with its parameter types filled in, %w", err)
	}
	return &Expression{Pattern: compiled, Arguments: len(r.used), Types: r.used, Unknown: r.unknown}, nil
}

func compileRegular(pattern string) (*Expression, error) {
	if inSlashes(pattern) {
		pattern = pattern[1 : len(pattern)-1]
	}
	compiled, err := javaregex.Compile(pattern, false)
	if err != nil {
		return nil, err
	}
	arguments, err := outermostGroups(pattern)
	return &Expression{Pattern: compiled, Arguments: arguments}, err
}

// outermostGroups counts the capturing groups that no other one holds. Like Cucumber, it knows only backslashes and
// flat classes, and nothing of \Q or comments.
func outermostGroups(pattern string) (int, error) {
	type group struct {
		captures bool
		inner    int
	}
	open, inClass := []group{{}}, false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case inClass:
		case c == ')' && len(open) == 1, pattern[i:] == "(":
			return 0, errors.New(`its parentheses cannot be paired by Cucumber; write literal ones as \( and \)`)
		case c == '(':
			open = append(open, group{captures: captures(pattern[i+1:])})
		case c == ')':
			closed := open[len(open)-1]
			if open = open[:len(open)-1]; closed.captures {
				closed.inner = 1
			}
			open[len(open)-1].inner += closed.inner
		}
	}
	return open[len(open)-1].inner, nil
}

func captures(group string) bool {
	named := strings.HasPrefix(group, "?<") && !strings.HasPrefix(group, "?<=") && !strings.HasPrefix(group, "?<!")
	return named || !strings.HasPrefix(group, "?")
}
