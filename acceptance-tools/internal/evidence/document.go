package evidence

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// Unknown stands for a commit or a version that could not be found out.
const Unknown = "unknown"

// Document is evidence.json. The tool adds no host name, user name or absolute path of its own. The subject at its
// top repeats that of the gating pass, or else that of the pass which started last.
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
	Dirty bool `json:"dirty"`
	// WhyDirty names the first few files that differed, or another cause.
	WhyDirty string `json:"why_dirty,omitempty"`
	// LeftByPasses names the first few untracked files that did not count, since other passes of the bundle left them.
	LeftByPasses string `json:"left_by_passes,omitempty"`
	// GitTrouble is why the commit is unknown, if git failed in what may be a repository.
	GitTrouble string `json:"git_trouble,omitempty"`
	CLIVersion string `json:"cli_version"`
	// CLISHA256 is the checksum of the CLI's wheel.
	CLISHA256 string `json:"cli_sha256,omitempty"`
	// CLIDigest is a SHA-256 of the CLI's content. A wheel or a jar counts by its entries, so two builds of one source
	// agree. It is absent if the pass was told only a version.
	CLIDigest string `json:"cli_digest,omitempty"`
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
	Kind Kind `json:"kind" jsonschema:"enum=cucumber,enum=regression,enum=smoke"`
	pass.Pass
	Subject
	JavaVersion string     `json:"java_version,omitempty"`
	Shard       pass.Shard `json:"shard,omitzero"`
	StartedAt   time.Time  `json:"started_at"`
	// WorkingDir is where the runner starts, from the folder of acceptance.json. It is absent if that is the same folder.
	WorkingDir string `json:"working_dir,omitempty"`
	// WritesAllure says that the command evidence writes the Allure results, from the message stream. Otherwise the
	// runner owes them, through Allure's adapter.
	WritesAllure bool `json:"writes_allure,omitempty"`
	// Witness says that the pass owes the driver's journal. Without it, only the runner's reports say what ran.
	Witness bool `json:"witness,omitempty"`
	// Pinned says that the commit, the tracked files, the features and the CLI are compared again when the pass ends.
	Pinned bool `json:"pinned,omitempty"`
}

// Plan is plan.json: what a pass must run, written before it starts.
type Plan struct {
	SchemaVersion int `json:"schema_version"`
	Setup
	pass.Plan
}

// Record is what evidence.json says of one pass.
type Record struct {
	Setup
	// Outcome is failed when the results can be trusted and a scenario did not pass, and incomplete when they cannot.
	Outcome   Outcome        `json:"outcome" jsonschema:"enum=passed,enum=failed,enum=incomplete"`
	Scenarios results.Counts `json:"scenarios"`
	Counters
	// Commands are counted in the witness's journal. They are absent without a witness.
	Commands *CommandCounts `json:"commands,omitempty"`
	// Agents is absent if the pass has neither asked for one nor started one.
	Agents *Agents `json:"agents,omitempty"`
	// Changes are what did not stay as it was when the pass began. Any makes it incomplete.
	Changes []Change `json:"changes,omitempty"`
	// Problems say why the outcome is not passed.
	Problems []problem.Problem `json:"problems"`
	// Warnings change no outcome. They say that steps.lock.json is stale, or that no command reached the CLI, say.
	Warnings []problem.Problem `json:"warnings,omitempty"`
	// LeftOut are the scenarios that need a tool which the machine lacked.
	LeftOut []pass.Planned `json:"left_out,omitempty"`
	// InNoPass counts the suite's scenarios that no pass runs, as check does: with the @manual ones. The plan lists them.
	InNoPass int `json:"in_no_pass,omitempty"`
	// PlanDigest is absent until the plan has been written.
	PlanDigest string `json:"plan_digest,omitempty"`
	// RunnerOutcome and FinishedAt are absent until the results have been read.
	RunnerOutcome RunnerOutcome `json:"runner_outcome,omitempty" jsonschema:"enum=success,enum=failure"`
	FinishedAt    time.Time     `json:"finished_at,omitzero"`
	// Rules is the edition of the rules by which the results were judged, and are judged again. It is absent for those
	// of releases 0.1.0 and 0.2.0.
	Rules int `json:"rules,omitempty"`
	// CucumberVersion is the one that ran, as the message stream gives it.
	CucumberVersion string `json:"cucumber_version,omitempty"`
	// Results has the path in the bundle of the plan, and of each kind of report.
	Results map[string]string `json:"results"`
	// Files has the SHA-256 of every file of the pass.
	Files map[string]string `json:"files"`
}

// HasPlan reports whether the pass got as far as writing its plan. Without one, nothing can have run.
func (r Record) HasPlan() bool {
	return r.PlanDigest != ""
}

// Finished reports whether the results have been read.
func (r Record) Finished() bool {
	return r.RunnerOutcome != ""
}

// OK reports whether the pass lets its build stay green.
func (r Record) OK() bool {
	if r.Outcome == Failed {
		return !r.Gates
	}
	return r.Outcome == Passed
}

// OutcomeWithCause returns the outcome, followed in parentheses by its likeliest cause if it has a problem.
func (r Record) OutcomeWithCause() string {
	if len(r.Problems) == 0 {
		return string(r.Outcome)
	}
	return fmt.Sprintf("%s (%v)", r.Outcome, r.CausesFirst()[0])
}

// CausesFirst returns the problems, with an error outside any scenario before all that follows from it.
func (r Record) CausesFirst() []problem.Problem {
	var causes, others []problem.Problem
	for _, p := range r.Problems {
		if p.Code == RunFailed {
			causes = append(causes, p)
		} else {
			others = append(others, p)
		}
	}
	return append(causes, others...)
}

// Names lists the passes, sorted.
func (d Document) Names() []string {
	return slices.Sorted(maps.Keys(d.Passes))
}

// leadingPass returns the pass whose Subject the document repeats: gating, or else the one that started last.
func (d Document) leadingPass() Record {
	if gating, ok := d.Passes[config.GatingPass]; ok {
		return gating
	}
	var latest Record
	for _, name := range d.Names() {
		if record := d.Passes[name]; !record.StartedAt.Before(latest.StartedAt) {
			latest = record
		}
	}
	return latest
}

// sameSetup is ==, except that it ignores the time zone of StartedAt.
func (s Setup) sameSetup(other Setup) bool {
	s.StartedAt = s.StartedAt.UTC()
	other.StartedAt = other.StartedAt.UTC()
	return s == other
}
