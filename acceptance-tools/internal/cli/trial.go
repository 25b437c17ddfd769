package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/prepare"
	"acceptance/acceptance-tools/internal/evidence/report"
	"acceptance/acceptance-tools/internal/evidence/trial"
)

func init() {
	register(func() *command {
		return &command{
			name:        "trial",
			summary:     "plan or judge a run of a few scenarios, which leaves the evidence alone",
			examples:    []string{"trial prepare --dir target --cli-version 1.0 --name checkout"},
			subcommands: []*command{trialPrepareCommand(), trialJudgeCommand()},
		}
	})
}

func trialDirFlag() urfave.Flag {
	return &urfave.StringFlag{Name: "dir", Usage: "keep the trial's files in the folder trial of `DIR`", TakesFile: true}
}

func trialPrepareCommand() *command {
	return &command{
		name:    "prepare",
		summary: "select the scenarios of a trial, and say how to run them",
		details: "A scenario must meet all of --scenario, --name, --tags and --failed. A @manual one runs only if it is named.\n" +
			"Fails if none is selected.",
		examples: []string{
			"trial prepare --dir target --cli-version 1.0 --scenario features/cart.feature:12",
			"trial prepare --dir target --cli-version 1.0 --tags @help --update-snapshots --format json",
		},
		flags: slices.Concat([]urfave.Flag{
			trialDirFlag(),
			&urfave.StringSliceFlag{
				Name:      "scenario",
				Usage:     "take the scenarios at `FILE[:LINE]`, or in a folder",
				TakesFile: true,
			},
			&urfave.StringFlag{
				Name:      "typed-in",
				Usage:     "look for each --scenario in `DIR`, and then beside acceptance.json (default: the working directory)",
				TakesFile: true,
			},
			&urfave.StringFlag{Name: "name", Usage: "take those in whose name `REGEX` is found"},
			&urfave.StringFlag{Name: "tags", Usage: "take those that `EXPRESSION` selects"},
			&urfave.BoolFlag{Name: "failed", Usage: "take those that failed in the last trial, or in the passes since"},
			&urfave.StringSliceFlag{Name: "from", Usage: "instead, take those that failed in `BUNDLE`", TakesFile: true},
			&urfave.IntFlag{Name: "repeat", Usage: "have them run `N` times, each in a JVM of its own", Value: 1},
			&urfave.BoolFlag{Name: "update-snapshots", Usage: "let them write the snapshots that are missing or differ"},
			&urfave.StringFlag{Name: "wheel", Usage: "the CLI under test is the wheel `FILE`", TakesFile: true},
			&urfave.StringFlag{Name: "cli-version", Usage: "it is no wheel, and has `VERSION`"},
			&urfave.StringFlag{Name: "cli", Usage: "and its programs are at `PATH`", TakesFile: true},
		}, runnerFlags(), []urfave.Flag{
			agentsFlag(),
			&urfave.BoolFlag{Name: "pending", Usage: "only remove the last trial, before the CLI is built"},
			pageFlag(),
			formatFlag(),
		}),
		required:  []string{"dir"},
		documents: map[string]any{"prepare": prepare.Prepared{}},
		run:       prepareTrial,
	}
}

func prepareTrial(in *invocation) error {
	if err := in.refuseEmpty("dir", "name", "tags"); err != nil {
		return err
	}
	c, err := in.config()
	if err != nil {
		return err
	}
	request := prepare.TrialRequest{
		Config:          c,
		UpdateSnapshots: in.Bool("update-snapshots"),
		CLI:             in.cliLocation(),
		CLIVersion:      in.String("cli-version"),
		ClassPath:       in.StringSlice("class-path"),
		JavaArgsFile:    in.String("java-args"),
		Pending:         in.Bool("pending"),
	}
	if request.Dir, err = filepath.Abs(in.String("dir")); err != nil {
		return err
	}
	if request.Repeat, err = in.repeat(); err != nil {
		return err
	}
	if request.Properties, err = in.runnerProperties(); err != nil {
		return err
	}
	if request.Selection, err = in.trialSelection(c, request.Dir); err != nil {
		return err
	}
	in.beginPage(c)
	stop := in.printStillRunning(func() string { return "trial prepare" })
	prepared, err := prepare.Trial(in.cancellation(), request)
	stop()
	if err != nil {
		return err
	}
	return in.showPrepared(prepared)
}

func (in *invocation) repeat() (int, error) {
	switch count := in.Int("repeat"); {
	case count < 1 || count > trial.MaxRepeat:
		return 0, problem.New(problem.Usage, "--repeat must be from 1 to %d, but is %d", trial.MaxRepeat, count)
	case count > 1 && in.IsSet("java-args"):
		return 0, problem.New(problem.Usage, "the file of --java-args runs the scenarios only once, so it cannot go with --repeat")
	default:
		return count, nil
	}
}

func (in *invocation) trialSelection(c *config.Config, dir string) (trial.Selection, error) {
	typedIn, err := filepath.Abs(in.String("typed-in"))
	if err != nil {
		return trial.Selection{}, err
	}
	selection := trial.Selection{
		Places: in.StringSlice("scenario"),
		Bases:  []string{typedIn, c.Dir},
		Name:   in.String("name"),
		Tags:   in.String("tags"),
		Dir:    c.Dir,
	}
	switch {
	case in.IsSet("from"):
		selection.Failed, err = trial.FailuresIn(in.StringSlice("from"))
	case in.Bool("failed"):
		selection.Failed, err = trial.LastFailures(c, dir)
	}
	return selection, err
}

func trialJudgeCommand() *command {
	return &command{
		name:      "judge",
		summary:   "say how a trial ended, and which snapshots it wrote",
		details:   "Exits 1 unless every scenario that was to run has passed, each time.",
		examples:  []string{"trial judge --dir target --runner-outcome success"},
		flags:     []urfave.Flag{trialDirFlag(), runnerOutcomeFlag(), pageFlag(), rerunFlag(), formatFlag()},
		required:  []string{"dir", "runner-outcome"},
		documents: map[string]any{"trial": trial.Verdict{}},
		run:       judgeTrial,
	}
}

func judgeTrial(in *invocation) error {
	c, err := in.config()
	if err != nil {
		return err
	}
	dir, err := filepath.Abs(in.String("dir"))
	if err != nil {
		return err
	}
	verdict, err := trial.Judge(c, dir, evidence.RunnerOutcome(in.String("runner-outcome")))
	if err != nil {
		return err
	}
	built := report.OfTrial(verdict, time.Now())
	built.RerunWith = in.StringSlice("rerun-with")
	link := in.writePage(c, built)
	return in.showAndJudge(verdict, verdict.OK, func(w io.Writer) {
		fmt.Fprint(w, built.FailuresOf(trial.Name))
		describeTrial(w, verdict)
		describeLink(w, link)
	})
}

func describeTrial(w io.Writer, verdict trial.Verdict) {
	describeProblems(w, verdict.Problems)
	describeLeftOut(w, evidence.Cucumber, verdict.LeftOut)
	rounds := ""
	if verdict.Repeat > 1 {
		rounds = fmt.Sprintf(" all %d times", verdict.Repeat)
		for _, tally := range verdict.Tallies {
			fmt.Fprintln(w, printable.Line(fmt.Sprintf("%s: failed %d of %d: %s", tally.Place(), tally.Failed, tally.Runs, tally.Title())))
		}
	}
	for _, snapshot := range verdict.Snapshots {
		fmt.Fprintf(w, "%s the snapshot %s\n", snapshot.Change, printable.Line(snapshot.File))
	}
	outcome := evidence.Failed
	if verdict.OK {
		outcome = evidence.Passed
	}
	fmt.Fprintf(w, "trial: %s (%d of %d passed%s)\n", outcome, verdict.Passed, verdict.Planned, rounds)
}
