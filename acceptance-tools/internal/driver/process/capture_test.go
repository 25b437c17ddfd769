package process

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestCaptureKeepsHeadAndTailHoweverTheyArrive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(1, 40).Draw(t, "limit")
		pieces := rapid.SliceOf(rapid.StringMatching(`[a-z]{0,30}`)).Draw(t, "pieces")
		kept := capture{limit: limit}
		for _, piece := range pieces {
			kept.add([]byte(piece))
		}

		whole := strings.Join(pieces, "")
		text := kept.text()
		if len(whole) <= limit {
			if kept.truncated() || text != whole {
				t.Fatalf("%q fits, but became %q (truncated: %t)", whole, text, kept.truncated())
			}
			return
		}
		headSize := limit / 2
		tailSize := limit - headSize
		hasHead := strings.HasPrefix(text, whole[:headSize]+"\n[...")
		hasTail := strings.HasSuffix(text, "...]\n"+whole[len(whole)-tailSize:])
		if !kept.truncated() || !hasHead || !hasTail {
			t.Fatalf("%q became %q (truncated: %t)", whole, text, kept.truncated())
		}
	})
}

func TestCaptureCutsBetweenCharacters(t *testing.T) {
	for limit := 1; limit < 12; limit++ {
		kept := capture{limit: limit}
		kept.add([]byte(strings.Repeat("😀é", 5)))
		testkit.Equal(t, utf8.ValidString(kept.text()), true)
		testkit.Lacks(t, kept.text(), string(utf8.RuneError))
	}
}
