// Package list lists what suites hold: their scenarios, their step definitions with their uses, and their promises.
package list

import (
	"os"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/gating"
)

// Selection is the part of a suite to list.
type Selection struct {
	Suite *features.Suite
	// Scenarios are some or all of the suite's, in its order.
	Scenarios []*features.Scenario
	// Passes are all of the suite's passes.
	Passes gating.Passes
	// Config is the suite's configuration.
	Config *config.Config
	// Folder names the suite if it is one of several, and is otherwise empty.
	Folder string
}

// Header starts every list.
type Header struct {
	SchemaVersion int `json:"schema_version"`
	// OK is false when there are problems, and so the list may lack something.
	OK bool `json:"ok"`
	// Problems say what could not be read.
	Problems []problem.Problem `json:"problems"`
}

// Unread returns the problems that say what could not be read.
func (h Header) Unread() []problem.Problem {
	return h.Problems
}

// headerOf names each fault once, even if it is in a file that several suites share.
func headerOf(faults []source.Fault) Header {
	problems := []problem.Problem{}
	paths := source.RealPaths{}
	seen := map[source.Fault]bool{}
	for _, fault := range faults {
		key := fault
		key.Path = paths.Of(fault.Path)
		if !seen[key] {
			seen[key] = true
			problems = append(problems, fault.Placed())
		}
	}
	return Header{SchemaVersion: jsondoc.Version, OK: len(problems) == 0, Problems: problems}
}

// orEmpty returns a list that is not nil, so that JSON shows it as [] even when it is empty.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// Place is a line of a file, whose path is relative to the working directory.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// workingDir is the folder to which places are relative.
type workingDir string

func currentDir() workingDir {
	dir, _ := os.Getwd() // Without it, paths stay absolute.
	return workingDir(dir)
}

// place returns a line of the file at an absolute path.
func (dir workingDir) place(path string, line int) Place {
	return Place{File: files.Relative(string(dir), path), Line: line}
}
