package records

import (
	"cmp"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// MergedType says what sort of work has merged.
type MergedType string

// The sorts of merged work.
const (
	Task   MergedType = "task"
	Huddle MergedType = "huddle"
)

// Merged is a task or huddle that has merged, as its tracker reports it.
type Merged struct {
	SchemaVersion int        `json:"schema_version,omitempty"`
	Type          MergedType `json:"type" jsonschema:"enum=task,enum=huddle"`
	ID            string     `json:"id"`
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

// ReadMerged reads a merged task or huddle, and returns its record with every rule that either breaks.
func (s Store) ReadMerged(file string) Entry {
	var merged Merged
	if err := jsondoc.ReadStrictVersioned(file, &merged, &merged.SchemaVersion); err != nil {
		return Entry{File: file, Problems: []problem.Problem{problem.From(err)}}
	}
	record := merged.record()
	earlier, _ := s.Find(record.ScenarioID) // Empty if there is none.
	record.Description = cmp.Or(merged.Description, earlier.Record.Description)
	record.Config.Timeout = cmp.Or(merged.Timeout, earlier.Record.Config.Timeout)

	entry := Entry{File: file, Record: record}
	entry.addProblems(merged.problems()...)
	entry.addProblems(record.Problems(s.Tools)...)
	return entry
}

// record copies the merged work into a record. It infers nothing.
func (m Merged) record() Record {
	record := Record{
		ScenarioID: string(m.Type) + ":" + m.ID,
		Name:       m.Key + " acceptance",
		Config:     Config{Acceptance: m.Acceptance},
	}
	if m.Type == Huddle {
		record.SourceTaskID = m.TaskID
		record.HuddleID = m.ID
	} else {
		record.SourceTaskID = m.ID
		record.HuddleID = m.HuddleID
	}
	if m.LiveAgent != nil {
		record.Config.Exec = ModeRun
		record.Config.Run = Run{RepoRef: m.RepoRef, Branch: m.MergedInto, Work: *m.LiveAgent}
	} else {
		record.Config.Exec = ModeCheckout
		record.Config.Checkout = Checkout{RepoRef: m.RepoRef, Branch: m.MergedInto}
	}
	return record
}

// problems lists what is wrong with the merged work, apart from what the rules of its record find.
func (m Merged) problems() []problem.Problem {
	var r rules
	r.require(m.Type == Task || m.Type == Huddle, "type is %q, not task or huddle", m.Type)
	r.requireText("id", m.ID)
	r.requireText("key", m.Key)
	r.requireText("mergedInto", m.MergedInto)
	if m.LiveAgent != nil {
		r.require(m.Type == Huddle, "only a huddle can have liveAgent")
	}
	return r.broken
}
