package check

import (
	"cmp"
	"strings"

	"acceptance/acceptance-tools/internal/config"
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

// compareFindings orders findings by their place, and then by what they say.
func compareFindings(a, b Finding) int {
	return cmp.Or(
		strings.Compare(a.File, b.File),
		cmp.Compare(a.Line, b.Line),
		cmp.Compare(a.Column, b.Column),
		strings.Compare(a.Code, b.Code),
		strings.Compare(a.Message, b.Message),
	)
}

// isAboutWholeFile reports whether the finding has no line and column.
func (f Finding) isAboutWholeFile() bool {
	return f.Line == 0
}

// fullText returns the message with the hint and the snippet, for formats that have one field for all.
func (f Finding) fullText() string {
	text := f.Message
	if f.Hint != "" {
		text += "\nhint: " + f.Hint
	}
	if f.Snippet != "" {
		text += "\n" + f.Snippet
	}
	return text
}

func (r *Report) count(severity config.Severity) int {
	count := 0
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}
