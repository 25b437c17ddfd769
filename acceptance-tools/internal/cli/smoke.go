package cli

import (
	"fmt"
	"io"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence/smoke"
)

func init() {
	register(func() *command {
		return &command{
			name:    "smoke",
			summary: "ask each agent to create a file, and record that in the evidence",
			details: "Writes the pass " + smoke.Name + ". A real agent spends its credit. " +
				"Exits 1 when an agent fails, or none could be tried.",
			examples: []string{"smoke --agents real", "smoke --cli build/install/shop --cli-version 2.1"},
			flags: append(cliFlags(),
				&urfave.StringSliceFlag{Name: "path", Usage: "put `DIR` on a stand-in's PATH, behind the CLI", TakesFile: true},
				agentsFlag(), pendingFlag(), begunFlag(), rootFlag(), pageFlag(), formatFlag(),
			),
			documents: map[string]any{"verdict": Verdict{}},
			run:       recordSmoke,
		}
	})
}

func recordSmoke(in *invocation) error {
	c, err := in.configWithRootFlag()
	if err != nil {
		return err
	}
	in.beginPage(c)
	stop := in.printStillRunning(func() string { return "the smoke tests" })
	record, err := smoke.Run(in.cancellation(), smoke.Request{
		Config:     c,
		CLI:        in.cliLocation(),
		CLIVersion: in.String("cli-version"),
		Path:       in.StringSlice("path"),
		Pending:    in.Bool("pending"),
		Begun:      in.Bool("begun"),
	})
	stop()
	if err != nil {
		return err
	}
	if !in.Bool("pending") {
		return in.showVerdict(c, record, c.Root)
	}
	record.Problems = []problem.Problem{}
	return in.show(verdictOf(record, c.Root), func(w io.Writer) {
		fmt.Fprintf(w, "%s: begun, and incomplete until it has run\n", record.Name)
	})
}
