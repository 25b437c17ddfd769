package cli

import (
	"fmt"
	"io"
	"slices"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/regression/records"
)

// PassList has the passes that make up a night of one suite.
type PassList struct {
	SchemaVersion int          `json:"schema_version"`
	Passes        []ListedPass `json:"passes"`
}

// ListedPass is a pass, and where it comes from.
type ListedPass struct {
	pass.Pass
	// Origin is built-in for gating and wip, and sweep for the standing checks.
	Origin string `json:"origin" jsonschema:"enum=built-in,enum=declared,enum=sweep"`
}

func listPassesCommand() *command {
	return &command{
		name: "passes", summary: "list one suite's passes, and whether each gates",
		details:   "The sweep is among them if there is an enabled nightly record.",
		examples:  []string{"list passes", "list passes --config shop/acceptance.json --format json"},
		flags:     []urfave.Flag{formatFlag()},
		documents: map[string]any{"list-passes": PassList{}},
		run:       listPasses,
	}
}

func listPasses(in *invocation) error {
	c, err := in.config()
	if err != nil {
		return err
	}
	listed := PassList{SchemaVersion: jsondoc.Version}
	for _, p := range c.Passes.All() {
		origin := "declared"
		if p.Name == config.GatingPass || p.Name == config.WipPass {
			origin = "built-in"
		}
		listed.Passes = append(listed.Passes, ListedPass{pass.Pass{Name: p.Name, Tags: p.Tags, Gates: p.Gates}, origin})
	}
	isNightly := func(entry records.Entry) bool { return entry.IsSweptAs(records.Nightly) }
	if slices.ContainsFunc(records.StoreOf(c).List(), isNightly) {
		nightly := evidence.SweepSelection{CheckKind: string(records.Nightly)}
		listed.Passes = append(listed.Passes, ListedPass{nightly.Pass(), "sweep"})
	}
	return in.show(listed, func(w io.Writer) {
		for _, p := range listed.Passes {
			gates := "does not gate"
			if p.Gates {
				gates = "gates"
			}
			fmt.Fprintf(w, "%s (%s, %s): %s\n", p.Name, p.Origin, gates, printable.Line(p.Tags))
		}
	})
}
