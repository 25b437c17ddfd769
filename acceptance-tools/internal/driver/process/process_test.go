package process

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/testkit"
)

type writerFunc func([]byte) error

func (f writerFunc) Write(data []byte) (int, error) {
	return len(data), f(data)
}

func mustRun(t *testing.T, spec Spec) Result {
	t.Helper()
	result, err := Run(t.Context(), spec)
	testkit.Must(t, err)
	return result
}

func TestCaptureKeepsHeadAndTailHoweverTheyArrive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := capture{limit: rapid.IntRange(1, 40).Draw(t, "limit")}
		pieces := rapid.SliceOf(rapid.StringMatching(`[a-z]{0,30}`)).Draw(t, "pieces")
		for _, piece := range pieces {
			c.add([]byte(piece))
		}
		all, text := strings.Join(pieces, ""), c.text()
		head, tail := all, ""
		if len(all) > c.limit {
			head, tail = all[:c.limit/2]+"\n[...", "...]\n"+all[len(all)-(c.limit+1)/2:]
		}
		if c.truncated() != (tail != "") || !strings.HasPrefix(text, head) || !strings.HasSuffix(text, tail) {
			t.Fatalf("%q became %q", all, text)
		}
	})
}

func TestCaptureCutsBetweenCharacters(t *testing.T) {
	for limit := 1; limit < 12; limit++ {
		c := capture{limit: limit}
		c.add([]byte(strings.Repeat("😀é", 5)))
		testkit.Equal(t, utf8.ValidString(c.text()) && !strings.ContainsRune(c.text(), utf8.RuneError), true)
	}
}

func TestASecretIsMaskedHoweverItIsSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secrets := rapid.SliceOfN(rapid.StringMatching(`[ab]{1,4}`), 1, 3).Draw(t, "secrets")
		pieces := rapid.SliceOf(rapid.StringMatching(`[abc]{0,5}`)).Draw(t, "pieces")
		var out strings.Builder
		m := newMasker(&out, secrets)
		for _, piece := range pieces {
			_, _ = m.Write([]byte(piece))
		}
		_ = m.pass(nil, true)
		all := strings.Join(pieces, "")
		for _, secret := range secrets {
			if strings.Contains(out.String(), secret) || out.String() != Mask(all, secrets) || strings.Count(out.String(), "c") != strings.Count(all, "c") {
				t.Fatalf("%q became %q", all, out.String())
			}
		}
	})
	testkit.Equal(t, Mask(`{"k": "p\u00e9\"/<"} pé"/<`, []string{"pé\"/<\n", ""}), `{"k": "***"} ***`)
}

func TestOnlyOneShallowDocumentIsParsed(t *testing.T) {
	deep := strings.Repeat("[", maxJSONDepth+1) + strings.Repeat("]", maxJSONDepth+1)
	for text, want := range map[string]bool{"\uFEFF{}\n": true, `"\"` + deep + `"`: true, "{} {}": false, "": false, deep: false} {
		testkit.Equal(t, parseJSON(text) != nil, want)
	}
}

func TestLivenessStartsSoonAndNeverPausesLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		var lines []string
		watch := func(work time.Duration) {
			stop := Liveness(writerFunc(func(line []byte) error { lines = append(lines, string(line)); return nil }), func() string { return "make" })
			time.Sleep(work)
			stop()
		}
		watch(900 * time.Millisecond)
		testkit.Equal(t, []any{len(lines), time.Since(began)}, []any{0, 900 * time.Millisecond})
		watch(40 * time.Second)
		testkit.Equal(t, lines, []string{"still running: make (1s)\n", "still running: make (16s)\n", "still running: make (31s)\n"})
	})
}

func TestACommandThatCannotBePassedOnIsRefused(t *testing.T) {
	for code, specs := range map[string][]Spec{BadCommand: {{}, {Argv: []string{"a\x00"}}}, BadDirectory: {{Argv: []string{"a"}, Dir: "absent"}}} {
		for _, spec := range specs {
			_, err := Run(t.Context(), spec)
			testkit.Code(t, err, code)
		}
	}
}
