package records

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/base/suggest"
	"acceptance/acceptance-tools/internal/config"
)

// UnknownRecord is the code of an id that no record has.
const UnknownRecord = "UNKNOWN_RECORD"

// Store is the folder of records.
type Store struct {
	Dir string
	// Tools are those declared for probe.
	Tools map[string]config.Tool
}

// StoreOf returns the folder that a configuration names.
func StoreOf(c *config.Config) Store {
	return Store{c.Regression.Dir, c.Probe.Tools}
}

// Entry is a record's file. If it has problems, the record is as much as could be read.
type Entry struct {
	File     string
	Record   Record
	Problems []problem.Problem
}

// ID is the record's id or, for one that has none, its file's name.
func (e Entry) ID() string {
	return cmp.Or(e.Record.ScenarioID, filepath.Base(e.File))
}

// Read reads a record, with every rule that it breaks.
func (s Store) Read(file string) Entry {
	entry := Entry{File: file}
	var untyped any
	if err := jsondoc.Read(file, &untyped); err != nil {
		entry.Problems = []problem.Problem{problem.From(err)}
		return entry
	}
	err := jsondoc.ReadStrict(file, &entry.Record)
	if entry.Record.Config.Mode() == ModeCommand {
		entry.Problems = repositoryKeys("", untyped)
	}
	if err = cmp.Or(jsondoc.CheckVersion(files.Display(file), entry.Record.SchemaVersion), err); err != nil {
		entry.Problems = append(entry.Problems, problem.From(err))
	}
	if entry.Record.SchemaVersion <= jsondoc.Version {
		entry.Problems = append(entry.Problems, entry.Record.Problems(s.Tools)...)
	}
	entry.placeProblems()
	return entry
}

func (e *Entry) placeProblems() {
	for i, p := range e.Problems {
		e.Problems[i].Place = cmp.Or(p.Place, files.Display(e.File))
	}
}

// List reads every JSON file in and below the folder, which need not exist, in the order of their ids. What cannot
// be read, a folder too, is an entry with a problem.
func (s Store) List() []Entry {
	if _, err := os.Lstat(s.Dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	found, faults := source.Find([]string{s.Dir}, func(name string) bool { return strings.EqualFold(filepath.Ext(name), ".json") })
	var entries []Entry
	for _, fault := range faults {
		entries = append(entries, Entry{File: fault.Path, Problems: []problem.Problem{fault.Placed()}})
	}
	firstWithID := map[string]string{}
	for _, file := range found {
		entry := s.Read(file)
		if first, taken := firstWithID[entry.ID()]; taken {
			entry.Problems = append(entry.Problems, problem.New(BadRecord, "%s has the scenarioId %q already", files.Display(first), entry.ID()))
			entry.placeProblems()
		} else {
			firstWithID[entry.ID()] = file
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.ID(), b.ID()) })
	return entries
}

// Faults returns every rule that a record breaks, for `check`.
func (s Store) Faults() []source.Fault {
	var faults []source.Fault
	for _, entry := range s.List() {
		for _, p := range entry.Problems {
			fault := source.Fault{Path: entry.File, Problem: p.At("")}
			if p.Line > 0 {
				fault.Position = source.Position{Line: p.Line, Column: 1}
			}
			faults = append(faults, fault)
		}
	}
	return faults
}

// Find returns the entry with that id, or an UnknownRecord problem.
func (s Store) Find(id string) (Entry, error) {
	var ids []string
	for _, entry := range s.List() {
		if entry.ID() == id {
			return entry, nil
		}
		ids = append(ids, entry.ID())
	}
	unknown := problem.New(UnknownRecord, "no record has the id %q", id).At(files.Display(s.Dir))
	if len(ids) > 0 {
		unknown.Hint = suggest.Hint(id, ids)
	}
	return Entry{}, unknown
}

// Switched returns the entry with that id, enabled or disabled, for Save.
func (s Store) Switched(id string, enabled bool) (Entry, error) {
	entry, err := s.Find(id)
	entry.Record.Enabled = &enabled
	return entry, err
}

// Saved says what became of a record.
type Saved struct {
	SchemaVersion int `json:"schema_version"`
	// OK is false if the record was refused, and nothing stored.
	OK         bool   `json:"ok"`
	ScenarioID string `json:"scenarioId"`
	File       string `json:"file,omitempty"`
	// Updated says that a record with this id was there before.
	Updated  bool              `json:"updated"`
	Problems []problem.Problem `json:"problems"`
}

// Save stores an entry that has no problems, in place of the record with its id if there is one. What the earlier
// record says of its lineage, its kind and being enabled holds unless the entry says otherwise; its createdAt always does.
func (s Store) Save(entry Entry, now time.Time) (Saved, error) {
	record := entry.Record
	saved := Saved{SchemaVersion: jsondoc.Version, ScenarioID: record.ScenarioID, Problems: append([]problem.Problem{}, entry.Problems...)}
	if len(entry.Problems) > 0 {
		return saved, nil
	}
	earlier, _ := s.Find(record.ScenarioID) // Empty if there is none.
	file := cmp.Or(earlier.File, filepath.Join(s.Dir, FileName(record.ScenarioID)+".json"))
	if _, err := os.Lstat(file); err == nil && earlier.File == "" || earlier.Record.SchemaVersion > jsondoc.Version {
		return saved, problem.New(BadRecord, "this file cannot be read as the record %q, and saving would lose what it holds", record.ScenarioID).
			At(files.Display(file)).WithHint("mend or remove it")
	}
	record.SchemaVersion, record.UpdatedAt = jsondoc.Version, now.UTC().Format(time.RFC3339)
	record.CreatedAt = cmp.Or(earlier.Record.CreatedAt, record.CreatedAt, record.UpdatedAt)
	record.SourceTaskID = cmp.Or(record.SourceTaskID, earlier.Record.SourceTaskID)
	record.HuddleID = cmp.Or(record.HuddleID, earlier.Record.HuddleID)
	record.Kind = cmp.Or(record.Kind, earlier.Record.KindOrDefault())
	record.Enabled = cmp.Or(record.Enabled, new(earlier.Record.IsEnabled()))
	saved.OK, saved.File, saved.Updated = true, files.Display(file), earlier.File != ""
	return saved, jsondoc.Write(file, record)
}

// FileName returns a name for id that every file system accepts. Its digest keeps apart ids that differ only in
// case or punctuation, and keeps it from being one of Windows' device names.
func FileName(id string) string {
	readable := strings.Trim(regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(id), "-"), "-")
	digest := sha256.Sum256([]byte(id))
	return strings.TrimPrefix(fmt.Sprintf("%.48s-%x", readable, digest[:5]), "-")
}
