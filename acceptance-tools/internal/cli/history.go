package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/evidence/history"
)

func init() {
	register(func() *command {
		return &command{
			name:        "history",
			summary:     "keep how each scenario fared on earlier nights",
			examples:    []string{"history add --file history.jsonl legs/*"},
			subcommands: []*command{historyAddCommand()},
		}
	})
}

func historyAddCommand() *command {
	return &command{
		name:    "add",
		summary: "add the legs of some bundles to a history file",
		details: "Makes the file if need be. Adding a leg twice changes nothing.\n" +
			"Exits 1 when a bundle does not verify, and adds only the others.",
		examples: []string{"history add --file history.jsonl legs/*"},
		operand:  operand{name: "BUNDLE", repeats: true},
		flags: []urfave.Flag{
			&urfave.StringFlag{Name: "file", Usage: "keep the history in `FILE`", TakesFile: true},
			formatFlag(),
		},
		required:  []string{"file"},
		documents: map[string]any{"history-add": history.Added{}, "history-line": history.Line{}},
		run:       addToHistory,
	}
}

func addToHistory(in *invocation) error {
	stop := in.printStillRunning(func() string { return "reading the bundles" })
	added, err := history.Add(in.String("file"), in.Args().Slice())
	stop()
	if err != nil {
		return err
	}
	return in.showAndJudge(added, added.OK, func(w io.Writer) {
		for _, p := range added.Problems {
			fmt.Fprintln(w, "not added:", p.Explain())
		}
		fmt.Fprintf(w, "legs added: %d, already there: %d\n", added.Legs, added.Known)
		for _, system := range slices.Sorted(maps.Keys(added.Nights)) {
			fmt.Fprintf(w, "nights of %s: %d\n", system, added.Nights[system])
		}
	})
}
