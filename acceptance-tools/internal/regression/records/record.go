// Package records owns the records of standing checks: their form, their rules, and the folder that holds them.
//
// A standing check keeps merged work checked: a sweep runs its record every night. Tasks and huddles are the two sorts
// of work that a team's tracker reports, and a record's lineage names those that it came from.
//
// An acceptance check proves one acceptance criterion. A negative case proves that a gate, a command that guards the
// project, can fail: it plants a defect, which the gate must then reject.
package records

import (
	"cmp"
	"strconv"
)

// Kind says which sweep runs a record.
type Kind string

// The kinds.
const (
	Nightly Kind = "nightly"
	Smoke   Kind = "smoke"
)

// Mode says how a record runs.
type Mode string

// The modes.
const (
	// ModeCommand runs one command, without any repository.
	ModeCommand Mode = "command"
	// ModeCheckout runs checks in a fresh clone.
	ModeCheckout Mode = "checkout"
	// ModeRun has an agent work in a fresh clone, and judges the result.
	ModeRun Mode = "run"
)

// Record is one standing check.
type Record struct {
	SchemaVersion int `json:"schema_version,omitempty"`
	// ScenarioID is unique in the folder.
	ScenarioID  string `json:"scenarioId"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Kind is nightly when absent.
	Kind Kind `json:"kind,omitempty" jsonschema:"enum=nightly,enum=smoke"`
	// Enabled is true when absent.
	Enabled      *bool  `json:"enabled,omitempty"`
	Config       Config `json:"config"`
	SourceTaskID string `json:"sourceTaskId,omitempty"`
	HuddleID     string `json:"huddleId,omitempty"`
	CreatedAt    string `json:"createdAt,omitempty" jsonschema:"format=date-time"`
	UpdatedAt    string `json:"updatedAt,omitempty" jsonschema:"format=date-time"`
}

// IsEnabled reports whether sweeps run the record, which they do unless it says otherwise.
func (r Record) IsEnabled() bool {
	return r.Enabled == nil || *r.Enabled
}

// KindOrDefault returns the record's kind, or Nightly if it names none.
func (r Record) KindOrDefault() Kind {
	return cmp.Or(r.Kind, Nightly)
}

// Config says what a record runs.
type Config struct {
	// Exec picks the mode, and is command when absent.
	Exec Mode `json:"exec,omitempty" jsonschema:"enum=command,enum=checkout,enum=run"`
	// Timeout is how long the whole record may take, such as "20m".
	Timeout string `json:"timeout,omitempty"`

	// Argv is the one command of the mode command.
	Argv   []string `json:"argv,omitempty"`
	Expect Expect   `json:"expect,omitzero"`

	Checkout Checkout `json:"checkout,omitzero"`
	Run      Run      `json:"run,omitzero"`
	Acceptance
}

// Mode returns the record's mode, or ModeCommand if it names none.
func (c Config) Mode() Mode {
	return cmp.Or(c.Exec, ModeCommand)
}

// Acceptance is how merged work is checked.
type Acceptance struct {
	// Prepare are the commands that run first in the clone.
	Prepare [][]string `json:"prepare,omitempty"`
	Checks  []Check    `json:"checks,omitempty"`
	// AcceptanceCriteria are in the order of their numbers: the first is AC1.
	AcceptanceCriteria []string  `json:"acceptanceCriteria,omitempty"`
	Toolchain          Toolchain `json:"toolchain,omitzero"`
}

// criterionID returns the id of the acceptance criterion at an index: AC1 for the first.
func criterionID(index int) string {
	return "AC" + strconv.Itoa(index+1)
}

// Criterion returns the text of the acceptance criterion with that id, or "" if there is none.
func (a Acceptance) Criterion(id string) string {
	for i, text := range a.AcceptanceCriteria {
		if criterionID(i) == id {
			return text
		}
	}
	return ""
}

// Checkout is what to clone.
type Checkout struct {
	// RepoRef is a git URL, or a path from the folder of acceptance.json.
	RepoRef string `json:"repoRef"`
	Branch  string `json:"branch"`
}

// Check is an acceptance check if it has a criterionId, and a negative case if it has an id.
type Check struct {
	CriterionID string   `json:"criterionId,omitempty"`
	Argv        []string `json:"argv,omitempty"`

	ID string `json:"id,omitempty"`
	// Gate is a script's path or an argv. It must pass before the planting, and reject what was planted.
	Gate  Words      `json:"gate,omitzero" jsonschema:"oneof_type=string;array"`
	Plant [][]string `json:"plant,omitempty"`

	Expect Expect `json:"expect,omitzero"`
}

// IsNegative reports whether the check is a negative case.
func (c Check) IsNegative() bool {
	return c.ID != ""
}

// Toolchain describes the project for whoever fixes a failure. A sweep runs none of it.
type Toolchain struct {
	Language       string     `json:"language,omitempty"`
	PackageManager string     `json:"packageManager,omitempty"`
	Prepare        [][]string `json:"prepare,omitempty"`
	Verify         [][]string `json:"verify,omitempty"`
	TestFileGlobs  []string   `json:"testFileGlobs,omitempty"`
}

// Run has an agent work in a fresh clone.
type Run struct {
	RepoRef string `json:"repoRef"`
	// Branch is the repository's default branch when absent.
	Branch string `json:"branch,omitempty"`
	Work
}

// Work is a job for an agent.
type Work struct {
	// Agent is a tool declared for probe.
	Agent  string `json:"agent"`
	Prompt string `json:"prompt"`
	// Judges run in the clone afterwards, with the agent's output as their input, and must exit 0.
	Judges [][]string `json:"judges,omitempty"`
}
