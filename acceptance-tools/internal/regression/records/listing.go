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
	Kind         string `json:"kind"`
	Enabled      bool   `json:"enabled"`
	Exec         string `json:"exec"`
	SourceTaskID string `json:"sourceTaskId,omitempty"`
	HuddleID     string `json:"huddleId,omitempty"`
	File         string `json:"file"`
}

// Listing returns every record, and all that is wrong with them.
func (s Store) Listing() Listing {
	listing := Listing{jsondoc.Version, []Listed{}, []problem.Problem{}}
	for _, e := range s.List() {
		r := e.Record
		listing.Records = append(listing.Records, Listed{
			e.ID(), r.Name, r.KindOrDefault(), r.IsEnabled(), r.Config.Mode(), r.SourceTaskID, r.HuddleID, files.Display(e.File),
		})
		listing.Problems = append(listing.Problems, e.Problems...)
	}
	return listing
}
