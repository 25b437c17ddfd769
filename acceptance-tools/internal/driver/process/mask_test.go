package process

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestASecretIsMaskedHoweverItIsSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// With only two letters, secrets often overlap. The letter c is in none, so every c must come through.
		secrets := rapid.SliceOfN(rapid.StringMatching(`[ab]{1,4}`), 1, 3).Draw(t, "secrets")
		pieces := rapid.SliceOf(rapid.StringMatching(`[abc]{0,5}`)).Draw(t, "pieces")
		var out strings.Builder
		masked := newMasker(&out, secrets)
		for _, piece := range pieces {
			_, _ = masked.Write([]byte(piece))
		}
		_ = masked.flush()

		whole := strings.Join(pieces, "")
		got := out.String()
		for _, secret := range secrets {
			if strings.Contains(got, secret) {
				t.Fatalf("%q became %q, which shows %q", whole, got, secret)
			}
		}
		if want := Mask(whole, secrets); got != want {
			t.Fatalf("%q became %q in pieces, but %q in one", whole, got, want)
		}
		if strings.Count(got, "c") != strings.Count(whole, "c") {
			t.Fatalf("%q became %q, which changes what is no secret", whole, got)
		}
	})
}

func TestASecretIsMaskedTrimmedAndInsideJSON(t *testing.T) {
	secrets := []string{"pé\"/<\n", ""}
	testkit.Equal(t, Mask(`{"k": "p\u00e9\"/<"} pé"/<`, secrets), `{"k": "***"} ***`)
	testkit.Equal(t, Mask(`pé\"/< pé\"\/< pé\"/\u003c`, secrets), `*** *** ***`)
}
