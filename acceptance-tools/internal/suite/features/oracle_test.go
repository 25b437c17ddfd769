package features_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/testkit"
)

const oracle = "testdata/Oracle.java"

// described is what the oracle should say of a file.
func described(file string) string {
	feature, fault := features.Parse("a.feature", []byte(file))
	if fault != nil {
		return "refused"
	}
	var text strings.Builder
	for _, s := range feature.Scenarios {
		fmt.Fprintf(&text, "%d %s ", s.Line, s.Name)
		for _, tag := range s.Tags {
			text.WriteString(tag.Name)
		}
		text.WriteString("\n")
		for _, step := range s.Steps {
			fmt.Fprintf(&text, "%d:%d %s|%s|%s\n", step.Line, step.Column, step.Keyword, step.Text, step.Argument)
		}
	}
	return text.String()
}

// agree compares each file with Cucumber's reading, and returns how many it accepts.
func agree(t *testing.T, files []string) (accepted int) {
	t.Helper()
	var questions [][]string
	for _, file := range files {
		questions = append(questions, []string{file})
	}
	for i, want := range testkit.AskJava(t, oracle, questions) {
		if got := described(files[i]); got != want {
			t.Errorf("%.2000q\ngot  %.2000q\nwant %.2000q", files[i], got, want)
		}
		if want != "refused" {
			accepted++
		}
	}
	return accepted
}

func TestEveryKeywordOfEveryLanguage(t *testing.T) {
	t.Parallel()
	var files []string
	for line := range strings.Lines(testkit.AskJava(t, oracle, [][]string{{}})[0]) {
		var words [][]string
		for list := range strings.SplitSeq(strings.TrimSuffix(line, "\n"), "\t") {
			words = append(words, strings.Split(list, "|"))
		}
		for i := range len(slices.MaxFunc(words, func(a, b []string) int { return len(a) - len(b) })) {
			pick := func(kind int) any { return words[kind][i%len(words[kind])] }
			files = append(files, fmt.Sprintf("# language: %s\n%s: f\n%s: r\n%s:\n %[8]sone\n%[5]s: s\n %[8]stwo\n%[6]s: o\n %[8]s<a>\n%[7]s:\n|a|\n|1|\n",
				pick(0), pick(1), pick(2), pick(3), pick(4), pick(5), pick(6), pick(7)))
		}
		steps := slices.Compact(slices.Sorted(slices.Values(words[7])))
		testkit.Equal(t, slices.Sorted(slices.Values(cucumber.DialectOf(words[0][0]).Step)), steps)
	}
	testkit.Equal(t, agree(t, files), len(files))
	if len(files) < 500 {
		t.Errorf("only %d files", len(files))
	}
}

const sample = `# a comment
@a @b:1
Feature: Shop
  Some description

  Background:
    Given a shop

  @c
  Scenario: Plain
    When I enter
      """json
      # text
      """
    Then I see
      | a | b |
      | 1 | 2 |

  Rule: Tills
    Background:
      Given a till

    Scenario Outline: Pay <n>
      When I pay <n> for <m>

      @d
      Examples: Some
        | n   | m      |
        | <m> | a\nb\| |
        | é   |        |
`

func oddLines() []string {
	return []string{
		"", "# note", "# language: fr", "#language:en", "# language: xx", "prose", "given x", "Given", "Given\tx", "* x", "And  x ", "But x",
		"@t", "@t #c", "@t#c", "@t u", "@", "@ @t", "@t:@u", "Feature: again", "Rule: r", "Background: b", "Scenario: s", "Scenario s", "Example:",
		"Scenario Template: t", "Examples:", "Scenarios: e", "| x |", "| x | y |", "| x | y | z", "|", `| \\ | \x\|`, `| \\n | \n |`, `"""`, "```", `""" x`,
	}
}

func TestDamagedFiles(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	space := func() string {
		return pick("", " ", "\t", "\u00a0", "\u3000", "\x1f", "\u0085", "\u202f", "\u2007", "\f", "\u200b")
	}
	files := []string{
		"", "\ufeff", "\ufeff" + sample, "\xff\xfeF\x00", "F\x00e\x00", "# encoding: nothing\n" + sample,
		sample + "Scenario: long\n* " + strings.Repeat("x", 100_000),
		"Feature: f\nScenario: caf\xe9 \xf0\x9f\n* \xe2\x82 \xff",
	}
	for _, name := range []string{"iso-8859-1", "UTF-8", "utf8", "latin1", "windows-1252", "cp1252", "ISO-8859-15", "koi8-r", "us-ascii"} {
		files = append(files, "\n# c\n # Encoding : "+name+"\nFeature: f\nScenario: caf\xe9 \xa4\n* x")
	}
	for range 4000 {
		lines := strings.Split(sample, "\n")
		for range 1 + random.IntN(3) {
			switch i := random.IntN(len(lines)); random.IntN(4) {
			case 0:
				lines = slices.Delete(lines, i, min(len(lines), i+1+random.IntN(3)))
			case 1:
				lines[i] = space() + strings.Replace(strings.TrimSpace(lines[i]), " ", " "+space(), 1) + space()
			default:
				lines = slices.Insert(lines, i, pick(oddLines()...))
			}
		}
		files = append(files, strings.Join(lines, pick("\n", "\n", "\r\n", "\r")))
	}
	if accepted := agree(t, files); accepted < len(files)/4 || accepted > len(files)*3/4 {
		t.Errorf("Cucumber accepts %d of %d files, so one side is hardly tested", accepted, len(files))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	for _, line := range oddLines() {
		f.Add(line + "\n" + sample + line)
	}
	f.Fuzz(func(t *testing.T, file string) {
		feature, fault := features.Parse("a.feature", []byte(file))
		if fault != nil && (fault.Line < 1 || fault.Problem.Message == "" || len(feature.Scenarios) > 0) {
			t.Errorf("the fault %+v has no place or no cause, or comes with scenarios", fault)
		}
		if !slices.IsSortedFunc(feature.Scenarios, func(a, b *features.Scenario) int { return a.Line - b.Line }) {
			t.Error("the scenarios are out of order")
		}
	})
}
