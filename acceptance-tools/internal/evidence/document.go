// Package evidence owns the bundle: it records each pass, judges the pass's results, and verifies a whole bundle with
// that same judgement.
package evidence

import (
	"maps"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// The bundle's own files. All but FileName lie in a pass's folder, beside the runner's reports.
const (
	FileName   = "evidence.json"
	PlanFile   = "plan.json"
	SweepFile  = "results.json"
	FixTaskDir = "fix-tasks"
)

// A pass's outcomes.
const (
	Passed     = "passed"
	Failed     = "failed"
	Incomplete = "incomplete"
)

// A pass's kinds.
const (
	Cucumber   = "cucumber"
	Regression = "regression"
)

// Unknown stands for a commit or a version that could not be found out.
const Unknown = "unknown"

// Document is evidence.json. It names no host, user or absolute path. Its own Subject repeats that of the gating
// pass, or else of the latest.
type Document struct {
	SchemaVersion int `json:"schema_version"`
	Subject
	Passes map[string]Record `json:"passes"`
}

// Subject is what was tested, and where.
type Subject struct {
	// Commit is "unknown" outside a git repository.
	Commit string `json:"commit_sha"`
	// Dirty says that the working tree differed from the commit, or that this could not be found out.
	Dirty      bool   `json:"dirty"`
	CLIVersion string `json:"cli_version"`
	// CLISHA256 is that of the wheel.
	CLISHA256 string `json:"cli_sha256,omitempty"`
	OS        string `json:"os"`
	RunURL    string `json:"run_url,omitempty"`
	// RunID is the CI run's id and its attempt, joined by "-".
	RunID string `json:"run_id,omitempty"`
	Host  Host   `json:"host"`
}

// Host describes the machine. A fact that could not be read is left out.
type Host struct {
	Platform        string `json:"platform,omitempty"`
	PlatformVersion string `json:"platform_version,omitempty"`
	Kernel          string `json:"kernel,omitempty"`
	Arch            string `json:"arch"`
	CPUs            int    `json:"cpus,omitempty"`
	MemoryBytes     uint64 `json:"memory_bytes,omitempty"`
}

// Setup is what is known of a pass before it runs. It stands in both plan.json and evidence.json, which must agree.
type Setup struct {
	Kind string `json:"kind" jsonschema:"enum=cucumber,enum=regression"`
	pass.Pass
	Subject
	JavaVersion string     `json:"java_version,omitempty"`
	Shard       pass.Shard `json:"shard,omitzero"`
	StartedAt   time.Time  `json:"started_at"`
}

// Plan is plan.json.
type Plan struct {
	SchemaVersion int `json:"schema_version"`
	Setup
	pass.Plan
}

// Record is a pass in evidence.json.
type Record struct {
	Setup
	// Outcome is failed when the run was whole and a scenario did not pass, and incomplete when it was not whole.
	Outcome   string         `json:"outcome" jsonschema:"enum=passed,enum=failed,enum=incomplete"`
	Scenarios results.Counts `json:"scenarios"`
	// Problems say why the outcome is not passed.
	Problems []problem.Problem `json:"problems"`
	// LeftOut are the scenarios that need a tool which the machine lacked.
	LeftOut    []pass.Planned `json:"left_out,omitempty"`
	PlanDigest string         `json:"plan_digest,omitempty"`
	// RunnerOutcome and FinishedAt are absent until the results have been read.
	RunnerOutcome string    `json:"runner_outcome,omitempty" jsonschema:"enum=success,enum=failure"`
	FinishedAt    time.Time `json:"finished_at,omitzero"`
	// Results says where each kind of report belongs.
	Results map[string]string `json:"results"`
	// Files has the SHA-256 of every file of the pass.
	Files map[string]string `json:"files"`
}

// Finished reports whether the results have been read.
func (r Record) Finished() bool {
	return r.RunnerOutcome != ""
}

// OK reports whether the pass lets its build stay green.
func (r Record) OK() bool {
	return r.Outcome == Passed || r.Outcome == Failed && !r.Gates
}

// Names lists the passes, sorted.
func (d Document) Names() []string {
	return slices.Sorted(maps.Keys(d.Passes))
}

// leading returns the pass whose Subject the document repeats.
func (d Document) leading() (leading Record) {
	if gating, ok := d.Passes[config.GatingPass]; ok {
		return gating
	}
	for _, name := range d.Names() {
		if !d.Passes[name].StartedAt.Before(leading.StartedAt) {
			leading = d.Passes[name]
		}
	}
	return leading
}

// Title is the pass's name and, for a sweep of anything but the nightly records, which records it ran.
func (s Setup) Title() string {
	if s.Kind == Regression && s.Tags != "kind nightly" {
		return s.Name + " (only " + s.Tags + ")"
	}
	return s.Name
}

func (s Setup) locations() map[string]string {
	dir := s.Name + "/"
	if s.Kind == Regression {
		return map[string]string{"plan": dir + PlanFile, "regression": dir + SweepFile, "junit": dir + cucumber.JUnitDir}
	}
	return map[string]string{
		"plan": dir + PlanFile, "cucumber": dir + cucumber.JSONFile, "messages": dir + cucumber.MessagesFile, "junit": dir + cucumber.JUnitDir, "allure": dir + cucumber.AllureDir,
	}
}
