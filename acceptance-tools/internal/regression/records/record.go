// Package records owns the records of standing checks: their form, their rules, and the folder that holds them.
package records

import (
	"cmp"
	"encoding/json"
	"strconv"
)

// A record's kinds.
const (
	Nightly = "nightly"
	Smoke   = "smoke"
)

// A record's modes.
const (
	ModeCommand  = "command"
	ModeCheckout = "checkout"
	ModeRun      = "run"
)

// Record is one standing check.
type Record struct {
	SchemaVersion int `json:"schema_version,omitempty"`
	// ScenarioID is unique in the folder.
	ScenarioID  string `json:"scenarioId"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Kind is nightly when absent.
	Kind string `json:"kind,omitempty" jsonschema:"enum=nightly,enum=smoke"`
	// Enabled is true when absent.
	Enabled      *bool  `json:"enabled,omitempty"`
	Config       Config `json:"config"`
	SourceTaskID string `json:"sourceTaskId,omitempty"`
	HuddleID     string `json:"huddleId,omitempty"`
	CreatedAt    string `json:"createdAt,omitempty" jsonschema:"format=date-time"`
	UpdatedAt    string `json:"updatedAt,omitempty" jsonschema:"format=date-time"`
}

// IsEnabled applies the default.
func (r Record) IsEnabled() bool {
	return r.Enabled == nil || *r.Enabled
}

// KindOrDefault applies the default.
func (r Record) KindOrDefault() string {
	return cmp.Or(r.Kind, Nightly)
}

// Config says what a record runs.
type Config struct {
	// Exec picks the mode, and is command when absent.
	Exec string `json:"exec,omitempty" jsonschema:"enum=command,enum=checkout,enum=run"`
	// Timeout is how long the whole record may take, such as "20m".
	Timeout string `json:"timeout,omitempty"`

	// Argv is the one command of the mode command.
	Argv   []string `json:"argv,omitempty"`
	Expect Expect   `json:"expect,omitzero"`

	Checkout Checkout `json:"checkout,omitzero"`
	Run      Run      `json:"run,omitzero"`
	Acceptance
}

// Mode applies the default.
func (c Config) Mode() string {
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

// Expect is what a command must do. Its output is stdout followed by stderr.
type Expect struct {
	// Exit is a status or "nonzero". When absent it is 0, or "nonzero" for a gate.
	Exit        Exit  `json:"exit,omitempty" jsonschema:"oneof_type=integer;string"`
	Contains    Words `json:"contains,omitzero" jsonschema:"oneof_type=string;array"`
	NotContains Words `json:"notContains,omitzero" jsonschema:"oneof_type=string;array"`
	// Matches holds regular expressions in RE2 syntax.
	Matches Words `json:"matches,omitzero" jsonschema:"oneof_type=string;array"`
}

// Exit is an expected exit status: a number's digits, or Nonzero.
type Exit string

// Nonzero expects any failure.
const Nonzero Exit = "nonzero"

// UnmarshalJSON keeps any other value as it was written, for the rules to refuse: an error here would hide the
// rest of the record from them.
func (e *Exit) UnmarshalJSON(data []byte) error {
	if *e = Exit(data); string(data) == `"nonzero"` {
		*e = Nonzero
	}
	return nil
}

func (e Exit) valid() bool {
	_, err := strconv.ParseUint(string(e), 10, 32)
	return err == nil || e == "" || e == Nonzero
}

// MarshalJSON writes what UnmarshalJSON read.
func (e Exit) MarshalJSON() ([]byte, error) {
	if e == Nonzero {
		return json.Marshal(string(e))
	}
	return []byte(e), nil
}

// Words is one string or an array of them, and remembers which.
type Words struct {
	list   []string
	single bool
	// wrong says that the value was neither, which the rules refuse.
	wrong bool
}

// JSONSchemaAlias leaves the type open, for each field's tag to narrow.
func (Words) JSONSchemaAlias() any {
	return json.RawMessage{}
}

// List returns the strings.
func (w Words) List() []string {
	return w.list
}

// Single returns the string, if it was written alone.
func (w Words) Single() (string, bool) {
	if w.single {
		return w.list[0], true
	}
	return "", false
}

// UnmarshalJSON reads either form.
func (w *Words) UnmarshalJSON(data []byte) error {
	if w.single = data[0] == '"'; w.single {
		data = append(append([]byte("["), data...), ']')
	}
	w.wrong = json.Unmarshal(data, &w.list) != nil
	return nil
}

// MarshalJSON writes the form that was read.
func (w Words) MarshalJSON() ([]byte, error) {
	if text, ok := w.Single(); ok {
		return json.Marshal(text)
	}
	return json.Marshal(w.list)
}
