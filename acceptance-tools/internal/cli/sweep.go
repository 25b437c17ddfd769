package cli

import (
	"cmp"
	"runtime"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/regression/records"
	"acceptance/acceptance-tools/internal/regression/sweep"
)

func sweepCommand() *command {
	return &command{
		name:    "sweep",
		summary: "run the enabled nightly records, or one by its id, into the evidence",
		details: "Writes the pass regression, with a fix task for each failing nightly record. " +
			"Exits 1 unless all passed.\n" +
			"A smoke sweep, one by id or one of another folder writes to ROOT-narrowed if ROOT holds a whole sweep or is signed.",
		examples:  []string{"regression sweep", "regression sweep --kind smoke", "regression sweep task:42"},
		operand:   operand{name: "ID", optional: true},
		flags:     storeFlags(sweepFlags()...),
		documents: map[string]any{"regression-results": results.Sweep{}, "fix-task": sweep.FixTask{}},
		run:       sweepRecords,
	}
}

func sweepFlags() []urfave.Flag {
	const leastDefaultParallel = 2
	return append(cliFlags(),
		choiceFlag("kind", "run the records of the kind", string(records.Nightly), string(records.Smoke)),
		&urfave.StringSliceFlag{
			Name:      "path",
			Usage:     "put `DIR`, which has the CLI under test, at the front of the PATH",
			TakesFile: true,
		},
		&urfave.IntFlag{
			Name:  "parallel",
			Usage: "run `N` records at once",
			Value: max(leastDefaultParallel, runtime.NumCPU()),
		},
		agentsFlag(),
		pendingFlag(),
		begunFlag(),
		rootFlag(),
		pageFlag(),
	)
}

func sweepRecords(in *invocation) error {
	c, err := in.configWithRootFlag()
	if err != nil {
		return err
	}
	configuredDir := c.Regression.Dir
	if c.Regression.Dir, err = in.recordsDir(c); err != nil {
		return err
	}
	if in.Int("parallel") < 1 {
		return problem.New(problem.Usage, "--parallel must be at least 1")
	}
	if in.Args().Present() && in.Args().First() == "" { // An unset shell variable would otherwise sweep all.
		return problem.New(problem.Usage, "the ID is empty")
	}
	selection := evidence.SweepSelection{
		ID: in.Args().First(), CheckKind: cmp.Or(in.String("kind"), string(records.Nightly)),
	}
	if in.String("dir") != "" && !files.Same(c.Regression.Dir, configuredDir) {
		selection.OtherDir = files.Display(c.Regression.Dir)
	}
	request := sweep.Request{
		Config:     c,
		Store:      records.StoreOf(c),
		Selection:  selection,
		Root:       selection.Root(c.Root),
		Path:       in.StringSlice("path"),
		CLI:        in.cliLocation(),
		Begun:      in.Bool("begun"),
		CLIVersion: in.String("cli-version"),
		Parallel:   in.Int("parallel"),
		Progress:   in.stderr,
	}
	in.beginPage(c)
	if in.Bool("pending") {
		return beginSweep(in, request)
	}
	stop := in.printStillRunning(func() string { return "the sweep" })
	judged, err := sweep.Run(in.cancellation(), request)
	stop()
	if err != nil {
		return err
	}
	return in.showVerdict(c, judged.Record, request.Root)
}

// beginSweep only records the sweep as incomplete. That is a success, and prints nothing unless JSON is asked for.
func beginSweep(in *invocation, request sweep.Request) error {
	setup, err := sweep.Begin(in.Context.Context, request)
	if err != nil {
		return err
	}
	if !in.wantsJSON() {
		return nil
	}
	pending := evidence.Record{Setup: setup, Outcome: evidence.Incomplete, Problems: []problem.Problem{}}
	return in.print(verdictOf(pending, request.Root))
}
