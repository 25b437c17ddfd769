package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"time"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence/report"
)

func init() {
	register(func() *command {
		return &command{
			name: "report", summary: "show what ran where, over any number of legs and shards",
			details: "Verifies each bundle, a folder or a zip archive. Exits 1 when a gating pass did not pass, a shard or an expected\n" +
				"system is missing, or the legs are from different commits.",
			examples: []string{"report legs/* --expect-os linux,darwin,windows --format markdown", "report tonight.zip --baseline yesterday.zip --format html --output report.html"},
			operands: "BUNDLE...",
			flags: []urfave.Flag{
				&urfave.StringSliceFlag{Name: "baseline", Usage: "say what has changed since `BUNDLE`", TakesFile: true},
				&urfave.StringSliceFlag{Name: "expect-os", Usage: "require a leg on `OS`: linux, darwin or windows"},
				&urfave.StringSliceFlag{Name: "require-pass", Usage: "require the pass `NAME` on every system, instead of gating"},
				&urfave.StringFlag{Name: "output", Usage: "write the report to `FILE`", TakesFile: true},
				formatFlag("markdown", "html"),
			},
			documents: map[string]any{"report": report.Report{}},
			run:       reportOn,
		}
	})
}

func reportOn(in *invocation) error {
	for _, name := range []string{"expect-os", "require-pass"} { // An unset variable would otherwise switch the check off.
		if slices.ContainsFunc(in.StringSlice(name), func(value string) bool { return strings.Trim(value, ", ") == "" }) {
			return problem.New(problem.Usage, "--%s is empty", name)
		}
	}
	stop := in.liveness(func() string { return "reading the bundles" })
	r := report.Build(report.Request{
		Bundles: in.Args().Slice(), Baseline: in.StringSlice("baseline"),
		Systems: in.StringSlice("expect-os"), Passes: in.StringSlice("require-pass"), Now: time.Now(),
	})
	stop()
	text, err := renderReport(r, in.String("format"))
	if err == nil && in.IsSet("output") {
		err = files.Replace(in.String("output"), []byte(text))
	}
	if err == nil && (in.wantsJSON() || !in.IsSet("output")) {
		in.printed = true
		_, err = io.WriteString(in.stdout, text)
	}
	return cmp.Or(err, verdict(r.OK))
}

func renderReport(r report.Report, format string) (string, error) {
	switch format {
	case "html":
		return r.HTML()
	case "markdown":
		return r.Markdown(), nil
	case "json":
		var text strings.Builder
		err := jsondoc.Print(&text, r)
		return text.String(), err
	}
	return r.Text(), nil
}
