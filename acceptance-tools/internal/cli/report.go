package cli

import (
	"io"
	"strings"
	"time"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence/history"
	"acceptance/acceptance-tools/internal/evidence/report"
)

func init() {
	register(func() *command {
		return &command{
			name:    "report",
			summary: "show what ran where, over any number of legs and shards",
			details: "Verifies each bundle, a folder or a zip archive. " +
				"Exits 1 when a gating pass did not pass, a shard or an expected\n" +
				"system is missing, or the legs are from different commits.",
			examples: []string{
				"report legs/* --expect-os linux,darwin,windows --format markdown",
				"report tonight.zip --baseline yesterday.zip --format html --output report.html",
				"report legs/* --history history.jsonl --format html --output report.html",
			},
			operand:   operand{name: "BUNDLE", repeats: true},
			flags:     reportFlags(),
			documents: map[string]any{"report": report.Report{}},
			run:       reportOnBundles,
		}
	})
}

func reportFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringSliceFlag{Name: "baseline", Usage: "say what has changed since `BUNDLE`", TakesFile: true},
		&urfave.StringFlag{
			Name:      "history",
			Usage:     "show the earlier nights in `FILE`, which are the baseline if no other is given",
			TakesFile: true,
		},
		&urfave.StringSliceFlag{Name: "expect-os", Usage: "require a leg on `OS`: linux, darwin or windows"},
		&urfave.StringSliceFlag{
			Name:  "require-pass",
			Usage: "require the pass `NAME` on every system; gating is then required only if it ran on one",
		},
		&urfave.StringFlag{Name: "output", Usage: "write the report to `FILE`", TakesFile: true},
		formatFlag("markdown", "html"),
	}
}

func reportOnBundles(in *invocation) error {
	if err := in.refuseEmptyLists("expect-os", "require-pass"); err != nil {
		return err
	}
	if err := in.refuseEmpty("output", "history"); err != nil {
		return err
	}
	var earlier *history.History
	if in.IsSet("history") {
		var err error
		if earlier, err = history.Load(in.String("history")); err != nil {
			return err
		}
	}
	stop := in.printStillRunning(func() string { return "reading the bundles" })
	built := report.Build(report.Request{
		Bundles:  in.Args().Slice(),
		Baseline: in.StringSlice("baseline"),
		History:  earlier,
		Systems:  in.StringSlice("expect-os"),
		Passes:   in.StringSlice("require-pass"),
		Now:      time.Now(),
	})
	stop()
	text, err := renderReport(built, in.String("format"))
	if err != nil {
		return err
	}
	if err := in.writeReport(text); err != nil {
		return err
	}
	return failUnless(built.OK)
}

// refuseEmptyLists fails if one of the repeatable flags is given a value that names nothing. An unset shell variable
// would otherwise switch its check off.
func (in *invocation) refuseEmptyLists(flags ...string) error {
	for _, flag := range flags {
		for _, value := range in.StringSlice(flag) {
			if strings.TrimSpace(strings.ReplaceAll(value, ",", "")) == "" {
				return problem.New(problem.Usage, "--%s is empty", flag)
			}
		}
	}
	return nil
}

func renderReport(built report.Report, format string) (string, error) {
	switch format {
	case "html":
		return built.HTML()
	case "markdown":
		return built.Markdown(), nil
	case "json":
		var text strings.Builder
		err := jsondoc.Print(&text, built)
		return text.String(), err
	default:
		return built.Text(), nil
	}
}

// writeReport writes to the file of --output, or else to stdout. JSON goes to stdout in either case, as it does for
// every command.
func (in *invocation) writeReport(text string) error {
	if in.IsSet("output") {
		if err := files.WriteOutput(in.String("output"), []byte(text)); err != nil {
			return err
		}
		if !in.wantsJSON() {
			return nil
		}
	}
	in.printed = true
	_, err := io.WriteString(in.stdout, text)
	return err
}
