// Package check says, from source files alone, what Cucumber-JVM would say about a suite, and whether its tags follow
// the vocabulary. Each kind of rule has a file, and so has each format of the report.
package check

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"sync"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/gating"
	"acceptance/acceptance-tools/internal/suite/glue"
)

// Report is the result of a check.
type Report struct {
	SchemaVersion int `json:"schema_version"`
	// OK is true when no finding is an error.
	OK     bool   `json:"ok"`
	Counts Counts `json:"counts"`
	// Findings are ordered by file, line and column.
	Findings []Finding `json:"findings"`
}

// Counts cover every scenario, whether it gates or not.
type Counts struct {
	// Files counts feature files.
	Files int `json:"files"`
	// Scenarios counts each Examples row.
	Scenarios int `json:"scenarios"`
	// Steps counts Background steps once for each scenario.
	Steps       int `json:"steps"`
	Definitions int `json:"definitions"`
}

// Finding is one thing that the check has to say.
type Finding struct {
	// File is relative to the working directory. It is a folder when the finding is about the whole suite.
	File string `json:"file"`
	// Line counts from 1, and is 0 when the finding is about the whole file.
	Line int `json:"line"`
	// Column counts characters from 1, and is 0 when Line is.
	Column   int             `json:"column"`
	Severity config.Severity `json:"severity" jsonschema:"enum=error,enum=warning,enum=info"`
	Code     string          `json:"code"`
	Message  string          `json:"message"`
	// Hint says what to do about it.
	Hint string `json:"hint,omitempty"`
	// Snippet is a step definition to paste.
	Snippet string `json:"snippet,omitempty"`
	// Rows are the lines of the Examples rows that it concerns.
	Rows []int `json:"rows,omitempty"`

	// path is absolute.
	path string
}

// checker is what every rule reads, and reports to.
type checker struct {
	config *config.Config
	gates  gating.Passes
	// featureFolders and stepFolders are those of the configuration that exist.
	featureFolders, stepFolders []string
	suite                       *features.Suite
	glue                        *glue.Glue

	severities map[string]config.Severity
	here       string
	lock       sync.Mutex
	findings   []Finding
}

// rules run side by side, so none may change what another reads.
func rules() []func(*checker) {
	return []func(*checker){(*checker).checkBinding, (*checker).checkSuite, (*checker).checkStructure, (*checker).checkTags}
}

// Run checks the suite that a configuration describes, and adds the faults of its standing checks to the findings.
// Its only errors are mistakes in the configuration.
func Run(settings *config.Config, recordFaults []source.Fault) (*Report, error) {
	c := &checker{config: settings, findings: []Finding{}}
	var err error
	if c.severities, err = severities(settings); err != nil {
		return nil, err
	}
	if c.gates, err = gating.PassesOf(settings); err != nil {
		return nil, err
	}
	if c.here, err = os.Getwd(); err != nil {
		return nil, err
	}
	c.featureFolders, c.stepFolders = c.present(settings.Features, NoFeatures), c.present(settings.Steps, NoStepDefinitions)
	c.suite, c.glue = features.Load(c.featureFolders), glue.Load(c.stepFolders, settings.Glue)
	all := rules()
	source.Each(len(all), func(i int) { all[i](c) })
	c.reportRecords(recordFaults)
	return c.result(), nil
}

func (c *checker) result() *Report {
	slices.SortFunc(c.findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column,
			strings.Compare(a.Code, b.Code), strings.Compare(a.Message, b.Message))
	})
	report := &Report{
		SchemaVersion: jsondoc.Version,
		Counts:        Counts{Files: len(c.suite.Features), Scenarios: len(c.suite.Scenarios), Definitions: len(c.glue.Definitions)},
		// Many scenarios inherit one tag, and a rule may meet it in each.
		Findings: slices.CompactFunc(c.findings, func(a, b Finding) bool {
			return a.File == b.File && a.Line == b.Line && a.Column == b.Column && a.Code == b.Code && a.Message == b.Message
		}),
	}
	for _, one := range c.suite.Scenarios {
		report.Counts.Steps += len(one.Steps)
	}
	report.OK = report.count(config.Error) == 0
	return report
}

func (r *Report) count(severity config.Severity) (n int) {
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			n++
		}
	}
	return n
}

// finding returns a problem as a finding, with its code's severity.
func (c *checker) finding(path string, at source.Position, about problem.Problem) Finding {
	return Finding{
		File: files.Relative(c.here, path), Line: at.Line, Column: at.Column, Severity: cmp.Or(c.severities[about.Code], config.Error),
		Code: about.Code, Message: about.Message, Hint: about.Hint, path: path,
	}
}

func (c *checker) add(finding Finding) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if finding.Severity != config.Off {
		c.findings = append(c.findings, finding)
	}
}

func (c *checker) report(path string, at source.Position, about problem.Problem) {
	c.add(c.finding(path, at, about))
}

func (c *checker) reportFaults(faults []source.Fault) {
	for _, fault := range faults {
		c.report(fault.Path, fault.Position, fault.Problem)
	}
}

// fails reports whether a finding with this code fails the check, so that its consequences need no findings.
func (c *checker) fails(code string) bool {
	return c.severities[code] == config.Error
}
