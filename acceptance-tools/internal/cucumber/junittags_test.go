package cucumber

import (
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestTagExpressionsInJUnitsNotation(t *testing.T) {
	for expression, want := range map[string]string{
		"not @wip and not @manual":          "! wip & ! manual",
		"(@promise:P-1 or @and)and not(@a)": "( promise:P-1 | and ) & ! ( a )",
		`@a\(b\)`:                           "",
		"@a,b":                              "",
		"@a&b or @c":                        "",
		"@café":                             "",
		"smoke":                             "",
	} {
		got, fits := JUnitTags(expression)
		testkit.Equal(t, got, want)
		testkit.Equal(t, fits, want != "")
	}
}
