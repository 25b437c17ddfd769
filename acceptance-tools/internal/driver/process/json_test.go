package process

import (
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestOnlyOneShallowDocumentIsParsed(t *testing.T) {
	tooDeep := strings.Repeat("[", maxJSONDepth+1) + strings.Repeat("]", maxJSONDepth+1)
	for _, c := range []struct {
		name   string
		text   string
		parsed bool
	}{
		{name: "after a byte-order mark", text: "\uFEFF{}\n", parsed: true},
		{name: "brackets in a string, after an escaped quote", text: `"\"` + tooDeep + `"`, parsed: true},
		{name: "two documents", text: "{} {}", parsed: false},
		{name: "nothing", text: "", parsed: false},
		{name: "too deep", text: tooDeep, parsed: false},
	} {
		t.Run(c.name, func(t *testing.T) {
			testkit.Equal(t, parseJSON(c.text) != nil, c.parsed)
		})
	}
}
