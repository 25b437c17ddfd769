package check_test

import (
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/config/vocabulary"
	"acceptance/acceptance-tools/internal/suite/check"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestOnlyTheReportSteersTheTerminal(t *testing.T) {
	t.Chdir(testkit.Unpack(t, t.TempDir(), "-- tests/scenarios/a.feature --\n@\x1b[2J\nFeature: f\n"))
	settings, err := config.Load("")
	testkit.Must(t, err)
	report, err := check.Run(settings, nil)
	testkit.Must(t, err)
	var plain, coloured strings.Builder
	testkit.Must(t, report.WriteText(&plain, check.Plain))
	testkit.Must(t, report.WriteText(&coloured, check.Coloured))
	testkit.Lacks(t, plain.String(), "\x1b")
	testkit.Contains(t, coloured.String(), "\x1b[1;31merror BAD_BARE_TAG:\x1b[0m", "@\ufffd[2J")
}

func TestTheCaretStandsUnderItsCharacter(t *testing.T) {
	for name, c := range map[string]struct {
		// before stands on the line before the finding, and indent should stand before the caret.
		before, indent string
		// column counts characters, however wide they are.
		column int
	}{
		"ASCII":               {before: "@ab ", indent: "    ", column: 5},
		"CJK":                 {before: "@注文 ", indent: "      ", column: 5},
		"an emoji":            {before: "@🚀 ", indent: "    ", column: 4},
		"joined emoji":        {before: "@👩\u200d💻 ", indent: "    ", column: 6},
		"a combining mark":    {before: "@e\u0301 ", indent: "   ", column: 5},
		"an ambiguous width":  {before: "@α ", indent: "   ", column: 4},
		"tabs":                {before: "\t@注\t", indent: "\t   \t", column: 5},
		"a control character": {before: "@\x01 ", indent: "   ", column: 4},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			t.Setenv("LC_ALL", "ja_JP.UTF-8")
			testkit.Write(t, "features/a.feature", c.before+"@qa:\nFeature: f\n")
			text := run("check", "--features", "features").Stdout
			testkit.Contains(t, text, "@qa:\n      | "+c.indent+"^\n  hint: a value follows the colon")

			report, _ := checked(t)
			i := slices.IndexFunc(report.Findings, func(f check.Finding) bool { return f.Code == vocabulary.BadQARef })
			testkit.Equal(t, report.Findings[i].Column, c.column)
		})
	}
}
