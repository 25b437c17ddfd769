package probe

import (
	"fmt"
	"slices"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
)

// Report says which tools this machine has.
type Report struct {
	SchemaVersion int `json:"schema_version"`
	// OK is false when a core tool cannot be used, or a smoke test failed.
	OK bool `json:"ok"`
	// Tools has the core ones first, each tier by name.
	Tools []Status `json:"tools"`
	// Agents are the usable agents, in the order of Tools.
	Agents []string `json:"agents"`
	// Path follows from their number.
	Path  string `json:"path" jsonschema:"enum=no-agent,enum=1-agent,enum=2-agent,enum=3+-agent"`
	Roles Roles  `json:"roles"`
}

// Roles gives each of the first three agents one job.
type Roles struct {
	Implementer string `json:"implementer,omitempty"`
	Reviewer    string `json:"reviewer,omitempty"`
	Fallback    string `json:"fallback,omitempty"`
}

// Status is what was found of one tool.
type Status struct {
	Name      string `json:"name"`
	Tier      string `json:"tier" jsonschema:"enum=core,enum=extended"`
	Agent     bool   `json:"agent"`
	Installed bool   `json:"installed"`
	// SignedIn is unknown unless the tool's own command answered.
	SignedIn string `json:"signed_in" jsonschema:"enum=yes,enum=no,enum=unknown"`
	// Smoke is there when the agent was asked to create a file.
	Smoke string `json:"smoke,omitempty" jsonschema:"enum=passed,enum=failed"`
	// Usable is true for an installed tool that failed no test. One without a sign-in command counts: its scenarios
	// run, and show the truth.
	Usable bool `json:"usable"`
	// Reason says why the tool cannot be used, or why its sign-in is unknown.
	Reason string `json:"reason,omitempty"`
}

func reportOf(tools []Status) Report {
	r := Report{SchemaVersion: jsondoc.Version, Tools: tools, Agents: []string{}}
	for _, tool := range tools {
		if tool.Agent && tool.Usable {
			r.Agents = append(r.Agents, tool.Name)
		}
	}
	r.OK = len(r.MissingCore()) == 0 && !slices.ContainsFunc(tools, func(s Status) bool { return s.Smoke == smokeFailed })
	r.Path = []string{"no-agent", "1-agent", "2-agent", "3+-agent"}[min(len(r.Agents), 3)]
	padded := append(slices.Clone(r.Agents), "", "", "")
	r.Roles = Roles{padded[0], padded[1], padded[2]}
	return r
}

// MissingCore has a problem for each core tool that cannot be used.
func (r Report) MissingCore() (missing []problem.Problem) {
	for _, tool := range r.Tools {
		if tool.Tier == config.Core && !tool.Usable {
			missing = append(missing, problem.New(CoreToolMissing, "the core tool %s cannot be used: %s", tool.Name, tool.Reason))
		}
	}
	return missing
}

// Lacks says why a scenario that needs those tools and that many agents cannot run here, or returns "".
func (r Report) Lacks(needs []string, agents int) string {
	for _, tool := range r.Tools {
		if !tool.Usable && slices.Contains(needs, tool.Name) {
			return fmt.Sprintf("needs %s: %s", tool.Name, tool.Reason)
		}
	}
	if agents > len(r.Agents) {
		return fmt.Sprintf("needs %d usable agents, and there are %d", agents, len(r.Agents))
	}
	return ""
}
