package check_test

import (
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/config"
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
	testkit.Must(t, report.WriteText(&plain, false))
	testkit.Must(t, report.WriteText(&coloured, true))
	testkit.Lacks(t, plain.String(), "\x1b")
	testkit.Contains(t, coloured.String(), "\x1b[1;31merror BAD_BARE_TAG:\x1b[0m", "@\ufffd[2J")
}
