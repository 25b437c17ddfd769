package records

import (
	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Listing shows the records. It leaves out their config, which may hold credentials.
type Listing struct {
	SchemaVersion int               `json:"schema_version"`
	Records       []Listed          `json:"records"`
	Problems      []problem.Problem `json:"problems"`
}

// Listed is a record, with its defaults filled in.
type Listed struct {
	ScenarioID   string `json:"scenarioId"`
	Name         string `json:"name"`
	Kind         Kind   `json:"kind"`
	Enabled      bool   `json:"enabled"`
	Exec         Mode   `json:"exec"`
	SourceTaskID string `json:"sourceTaskId,omitempty"`
	HuddleID     string `json:"huddleId,omitempty"`
	File         string `json:"file"`
}

// Listing returns every record, and all that is wrong with them.
func (s Store) Listing() Listing {
	listing := Listing{SchemaVersion: jsondoc.Version, Records: []Listed{}, Problems: []problem.Problem{}}
	for _, entry := range s.List() {
		record := entry.Record
		listing.Records = append(listing.Records, Listed{
			ScenarioID:   entry.ID(),
			Name:         record.Name,
			Kind:         record.KindOrDefault(),
			Enabled:      record.IsEnabled(),
			Exec:         record.Config.Mode(),
			SourceTaskID: record.SourceTaskID,
			HuddleID:     record.HuddleID,
			File:         files.Display(entry.File),
		})
		listing.Problems = append(listing.Problems, entry.Problems...)
	}
	return listing
}
