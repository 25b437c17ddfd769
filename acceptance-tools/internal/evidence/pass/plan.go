package pass

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/suite/lock"
)

// Plan is what one leg of a pass must run.
type Plan struct {
	// Digest covers every scenario of the pass and the shard that it is assigned to, so all shards have the same.
	Digest string `json:"plan_digest"`
	// Runnable counts the pass's scenarios, in all shards, that this machine has the tools for.
	Runnable int `json:"runnable"`
	// Scenarios are those that this leg must run.
	Scenarios []Planned `json:"scenarios"`
	// LeftOut are this leg's scenarios that need a tool which the machine lacks.
	LeftOut []Planned `json:"left_out"`
	// Deferred are the suite's scenarios that neither this pass nor gating selects: the @manual ones, and those that
	// are left to wip or to a declared pass.
	Deferred []Planned `json:"deferred"`
	// InNoPass are the suite's scenarios that no pass runs: the @manual ones, and those that the passes' tags leave out.
	InNoPass []Planned `json:"in_no_pass,omitempty"`
	// PassedOver names the files and steps that were probably written for this pass, and that Cucumber will not run.
	PassedOver []problem.Problem `json:"passed_over,omitempty"`
	// Glue is what check knows of the glue. It is absent if prepare was not told the class path.
	Glue *lock.Expected `json:"glue,omitempty"`
	// Agents is absent if no scenario asks for one, and no sandbox has a stand-in.
	Agents *Agents `json:"agents,omitempty"`
}

// Planned is a scenario, or one Examples row.
type Planned struct {
	// ID stays the same when lines move: it is made of the file, the name, and a count of that name in the file.
	ID string `json:"id"`
	// Key also stays the same when Examples rows are added or moved, since it knows a row by its values. It is absent
	// where it equals the id.
	Key string `json:"key,omitempty"`
	// Example has the values of an Examples row, for people.
	Example string `json:"example,omitempty"`
	// File is relative to the folder of acceptance.json.
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Name     string   `json:"name"`
	Promises []string `json:"promises,omitempty"`
	Wip      bool     `json:"wip,omitempty"`
	WipOwner string   `json:"wip_owner,omitempty"`
	WipSince string   `json:"wip_since,omitempty"`
	Manual   bool     `json:"manual,omitempty"`
	// Reason says why it was left out.
	Reason string `json:"reason,omitempty"`
}

// Place returns "file:line".
func (p Planned) Place() string {
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Whole returns the plan of a single leg that runs all it is given, as a sweep does.
func Whole(planned []Planned) Plan {
	// The text that is hashed is a released format: reports compare the digests that different releases wrote.
	entries := make([]string, len(planned))
	for i, p := range planned {
		entries[i] = fmt.Sprintf("{%s %s %d %s %v %t %s %s %t %s}",
			p.ID, p.File, p.Line, p.Name, p.Promises, p.Wip, p.WipOwner, p.WipSince, p.Manual, p.Reason)
	}
	digest := sha256.Sum256([]byte("[" + strings.Join(entries, " ") + "]"))
	return Plan{
		Digest:    hex.EncodeToString(digest[:]),
		Runnable:  len(planned),
		Scenarios: planned,
		LeftOut:   []Planned{},
		Deferred:  []Planned{},
	}
}
