package records

import (
	"cmp"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Merged is a task or huddle that has merged, as its tracker reports it.
type Merged struct {
	SchemaVersion int    `json:"schema_version,omitempty"`
	Type          string `json:"type" jsonschema:"enum=task,enum=huddle"`
	ID            string `json:"id"`
	// Key is the task's key in the tracker, such as SHOP-12.
	Key         string `json:"key"`
	Description string `json:"description,omitempty"`
	// TaskID is the task that a huddle was about.
	TaskID string `json:"taskId,omitempty"`
	// HuddleID is the huddle that a task came from.
	HuddleID string `json:"huddleId,omitempty"`
	RepoRef  string `json:"repoRef"`
	// MergedInto is the branch that now has the work.
	MergedInto string `json:"mergedInto"`
	// Timeout is how long the record may take. It and Description stay as they were if a later merge gives none.
	Timeout string `json:"timeout,omitempty"`
	// LiveAgent is given by a huddle that only a live agent can check.
	LiveAgent *Work `json:"liveAgent,omitempty"`
	Acceptance
}

// ReadMerged turns a merged task or huddle into its record, by copying alone.
func (s Store) ReadMerged(file string) Entry {
	var m Merged
	err := jsondoc.ReadStrict(file, &m)
	if err = cmp.Or(jsondoc.CheckVersion(files.Display(file), m.SchemaVersion), err); err != nil {
		return Entry{File: file, Problems: []problem.Problem{problem.From(err)}}
	}
	record := Record{
		ScenarioID: m.Type + ":" + m.ID, Name: m.Key + " acceptance",
		SourceTaskID: m.ID, HuddleID: m.HuddleID,
		Config: Config{Exec: ModeCheckout, Checkout: Checkout{m.RepoRef, m.MergedInto}, Acceptance: m.Acceptance},
	}
	if m.Type == "huddle" {
		record.SourceTaskID, record.HuddleID = m.TaskID, m.ID
	}
	var r rules
	r.require(m.Type == "task" || m.Type == "huddle", "type is %q, not task or huddle", m.Type)
	r.text("id", m.ID)
	r.text("key", m.Key)
	r.text("mergedInto", m.MergedInto)
	if m.LiveAgent != nil {
		r.require(m.Type == "huddle", "only a huddle can have liveAgent")
		record.Config = Config{Exec: ModeRun, Run: Run{m.RepoRef, m.MergedInto, *m.LiveAgent}, Acceptance: m.Acceptance}
	}
	earlier, _ := s.Find(record.ScenarioID) // Empty if there is none.
	record.Description, record.Config.Timeout = cmp.Or(m.Description, earlier.Record.Description), cmp.Or(m.Timeout, earlier.Record.Config.Timeout)
	entry := Entry{file, record, append(r.broken, record.Problems(s.Tools)...)}
	entry.placeProblems()
	return entry
}
