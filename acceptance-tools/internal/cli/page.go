package cli

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/report"
)

// This file has what the commands of a run share: the run's HTML report, and its failures on the console.

func pageFlag() urfave.Flag {
	return &urfave.StringFlag{Name: "report", Usage: "keep the run's HTML report in `FILE`", TakesFile: true}
}

func rerunFlag() urfave.Flag {
	return &urfave.StringSliceFlag{
		Name:  "rerun-with",
		Usage: "start the line that runs a scenario again with each `WORD` (default: gradle acceptanceRun)",
	}
}

// beginPage replaces the last run's report, so that a run which never ends leaves no earlier green.
func (in *invocation) beginPage(c *config.Config) {
	in.writePage(c, report.Unfinished(time.Now()))
}

// writePage writes the file of --report, if that is given, and returns its link. Since a report has no say in the
// verdict, a failure to write it is only a warning.
func (in *invocation) writePage(c *config.Config, built report.Report) (link string) {
	if in.String("report") == "" {
		return ""
	}
	file, err := filepath.Abs(in.String("report"))
	if files.Within(c.Root, file) { // A bundle with a file of no pass does not verify.
		file = filepath.Clean(c.Root) + ".html"
	}
	var page string
	if err == nil {
		page, err = built.HTML()
	}
	if err == nil {
		err = files.WriteOutput(file, []byte(page))
	}
	if err != nil {
		fmt.Fprintln(in.stderr, "warning: the report is not written, so any that is there is an earlier run's:", err)
		return ""
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String()
}

// reportOnPass returns the failures of a pass that has ended, for the console, and the link of its report.
func (in *invocation) reportOnPass(c *config.Config, root string, record evidence.Record) (failures, link string) {
	showsFailures := record.Scenarios.Passed < record.Scenarios.Total && !in.wantsJSON()
	if !showsFailures && in.String("report") == "" {
		return "", "" // Reading the steps would only take time.
	}
	built := report.OfPass(root, record, time.Now())
	built.RerunWith = in.StringSlice("rerun-with")
	return built.FailuresOf(record.Name), in.writePage(c, built)
}

// describeProblems writes problems that may quote a scenario's name, which may have a line end.
func describeProblems(w io.Writer, problems []problem.Problem) {
	for _, p := range problems {
		p.Place = printable.Line(p.Place)
		p.Message = strings.ReplaceAll(p.Message, "\n", "\n  | ")
		fmt.Fprintln(w, p.Explain())
	}
}

func describeLink(w io.Writer, link string) {
	if link != "" {
		fmt.Fprintln(w, "report:", link)
	}
}
