package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"text/tabwriter"
	"time"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/regression/records"
)

func init() {
	register(func() *command {
		return &command{
			name: "regression", summary: "keep standing checks, and sweep them",
			examples:    []string{"regression list", "regression sweep"},
			documents:   map[string]any{"regression-saved": records.Saved{}, "regression-list": records.Listing{}},
			handWritten: map[string]any{"regression-record": records.Record{}, "regression-merged": records.Merged{}},
			subcommands: []*command{
				storeCommand("save", "store a record, or name all that it lacks", "FILE", "totals.json",
					func(s records.Store, file string) (records.Entry, error) { return s.Read(file), nil }),
				storeCommand("register", "store the record of a merged task or huddle", "FILE", "merged-task.json",
					func(s records.Store, file string) (records.Entry, error) { return s.ReadMerged(file), nil }),
				storeCommand("enable", "have a record swept", "ID", "task:42",
					func(s records.Store, id string) (records.Entry, error) { return s.Switched(id, true) }),
				storeCommand("disable", "stop sweeping a record, and keep it", "ID", "task:42",
					func(s records.Store, id string) (records.Entry, error) { return s.Switched(id, false) }),
				{
					name: "list", summary: "list the records",
					examples: []string{"regression list --format json"},
					flags:    storeFlags(),
					run:      listRecords,
				},
				sweepCommand(),
			},
		}
	})
}

func storeFlags(more ...urfave.Flag) []urfave.Flag {
	return append(more, &urfave.StringFlag{Name: "dir", Usage: "keep the records in `DIR`", TakesFile: true}, formatFlag())
}

func (in *invocation) store() (c *config.Config, store records.Store, err error) {
	if c, err = in.rooted(); err != nil {
		return nil, store, err
	}
	c.Regression.Dir, err = filepath.Abs(cmp.Or(in.String("dir"), c.Regression.Dir))
	return c, records.StoreOf(c), err
}

// storeCommand declares a command that saves the entry which its operand stands for.
func storeCommand(name, summary, operand, example string, entryOf func(records.Store, string) (records.Entry, error)) *command {
	return &command{
		name: name, summary: summary, operands: operand, flags: storeFlags(),
		examples: []string{"regression " + name + " " + example},
		run: func(in *invocation) error {
			_, store, err := in.store()
			if err != nil {
				return err
			}
			entry, err := entryOf(store, in.Args().First())
			if err != nil {
				return err
			}
			saved, err := store.Save(entry, time.Now())
			if err != nil {
				return err
			}
			return cmp.Or(in.show(saved, func(w io.Writer) {
				for _, p := range saved.Problems {
					fmt.Fprintln(in.stderr, p.Explain())
				}
				fmt.Fprintln(w, map[bool]string{true: "stored " + saved.ScenarioID + " in " + saved.File, false: "nothing was stored"}[saved.OK])
			}), verdict(saved.OK))
		},
	}
}

func listRecords(in *invocation) error {
	_, store, err := in.store()
	if err != nil {
		return err
	}
	listing := store.Listing()
	return cmp.Or(in.show(listing, func(w io.Writer) {
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tKIND\tMODE\tSTATE\tNAME")
		for _, r := range listing.Records {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.ScenarioID, r.Kind, r.Exec, map[bool]string{true: "enabled", false: "disabled"}[r.Enabled], r.Name)
		}
		_ = table.Flush() // Prose, as with fmt.Fprintf.
		for _, p := range listing.Problems {
			fmt.Fprintln(w, p.Explain())
		}
	}), verdict(len(listing.Problems) == 0))
}
