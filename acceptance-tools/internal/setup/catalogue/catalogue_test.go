package catalogue

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/testkit"
)

const everyForm = `[versions]
the_plain = "1" # or "9"
rich = { strictly = "[2, 3)", prefer = "2", reject = ["2.1"] }
open = { require = "3.+" }

[libraries]
by-string = "g:a:[4,5[!!4"
by_module = { module = "g:b", version.ref = "the-plain" }
"by.parts" = { name = 'c', group = 'g', version = { ref = "rich" } }
dotted.module = "g:d"
dotted.version.ref = "open"
managed = "g:e"

[libraries.headed]
module = "g:f"
version = "5"

[bundles]
the-two = [
  "by-string", # the first
  "managed",
]

[plugins]
short = "p:6"
long = { id = "q" }
`

func TestEveryFormOfAnEntry(t *testing.T) {
	plain, rich, open := Version{"1", 2}, Version{"2", 3}, Version{"3.+", 4}
	want := Catalogue{
		Versions: map[string]Version{"the.plain": plain, "rich": rich, "open": open},
		Libraries: map[string]Entry{
			"by.string": {"g:a", Version{"4", 7}},
			"by.module": {"g:b", plain},
			"by.parts":  {"g:c", rich},
			"dotted":    {"g:d", open},
			"managed":   {Name: "g:e"},
			"headed":    {"g:f", Version{"5", 16}},
		},
		Bundles: map[string][]string{"the.two": {"by.string", "managed"}},
		Plugins: map[string]Entry{"short": {"p", Version{"6", 25}}, "long": {Name: "q"}},
	}
	for _, text := range []string{everyForm, strings.ReplaceAll(everyForm, "\n", "\r\n")} {
		got, err := Parse(text)
		testkit.Must(t, err)
		testkit.Equal(t, got, want)
	}
}

func TestWhatIsMalformedIsRefusedWithItsLine(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", ".", "=", "{", "}", "[", "]", ",", `"`, "'", "#", " ", "\n", `"b"`, "1", `\`})
	rapid.Check(t, func(t *rapid.T) {
		text := everyForm + rapid.SampledFrom([]string{"", "x = "}).Draw(t, "start") +
			strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		c, err := Parse(text)
		if fault, refused := errors.AsType[*SyntaxError](err); refused {
			if fault.Line < strings.Count(everyForm, "\n") || fault.Line > strings.Count(text, "\n")+1 || err.Error() == "" {
				t.Fatalf("line %d: %v", fault.Line, err)
			}
		} else if c.Plugins["short"].Name != "p" {
			t.Fatalf("got %v, %v", c, err)
		}
	})
}
