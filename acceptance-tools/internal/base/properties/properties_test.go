package properties_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/base/properties"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestEntriesKeepTheirLines(t *testing.T) {
	text := "# a comment \\\r\na = 1, \\\r\n    2\r\n\r\nb:\\uD83D\\uDE00\\u00e9\\u12\nc\\ d e\\"
	testkit.Equal(t, properties.Parse(text), []properties.Entry{
		{Key: "a", Value: "1, 2", Line: 2},
		{Key: "b", Value: "😀éu12", Line: 5},
		{Key: "c d", Value: "e", Line: 6},
	})
}

func TestAgreesWithJava(t *testing.T) {
	// A backslash comes with what follows it, since Java refuses a whole file for one bad \u escape.
	pieces := []string{
		"a", "b", "é", " ", "\t", "\f", "=", ":", "#", "!", "\n", "\r\n", "\r",
		`\\`, `\t`, `\n`, `\r`, `\f`, `\ `, `\=`, `\x`, `\u00e9`, "a\\\n", "b\\\r\n",
	}
	random := rand.New(rand.NewPCG(1, 1))
	var questions [][]string
	for range 3000 {
		var text strings.Builder
		for range random.IntN(16) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		questions = append(questions, []string{text.String()})
	}
	for i, want := range testkit.AskJava(t, "testdata/Load.java", questions) {
		values := properties.Values(questions[i][0])
		var got strings.Builder
		for _, key := range slices.Sorted(maps.Keys(values)) {
			got.WriteString("<" + key + "><" + values[key] + ">")
		}
		if got.String() != want {
			t.Fatalf("%q gives %q, and in Java %q", questions[i][0], got.String(), want)
		}
	}
}
