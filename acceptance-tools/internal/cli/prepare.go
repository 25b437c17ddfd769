package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/prepare"
	"acceptance/acceptance-tools/internal/setup/undertest"
)

func init() {
	register(func() *command {
		return &command{
			name:    "prepare",
			summary: "empty a pass's folder, and write its plan and metadata",
			details: "Records the pass as incomplete first, " +
				"so that a run which never finishes leaves no earlier green.",
			examples: []string{
				"prepare --pass gating --wheel dist/shop-1.0-py3-none-any.whl",
				"prepare --cli-version 2.1 --shard 2/4 --format json",
			},
			flags: slices.Concat(passFlags(), cliFlags(), shardFlags(), []urfave.Flag{
				&urfave.StringFlag{Name: "java-version", Usage: "record that the scenarios run on Java `VERSION`"},
				&urfave.StringSliceFlag{Name: "features", Usage: "plan the feature files in `DIR`", TakesFile: true},
			}, runnerFlags(), []urfave.Flag{
				&urfave.BoolFlag{Name: "witness", Usage: "require the journal of the Java client, which is on the class path"},
				agentsFlag(),
				pendingFlag(),
				begunFlag(),
				pageFlag(),
				formatFlag(),
			}),
			documents: map[string]any{"prepare": prepare.Prepared{}, "plan": evidence.Plan{}},
			run:       preparePass,
		}
	})
}

// runnerFlags are those that describe the JVM of the scenarios.
func runnerFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringSliceFlag{
			Name:      "class-path",
			Usage:     "fit the run to the scenarios' class path, a `LIST` as java takes it, or @FILE with one",
			TakesFile: true,
		},
		propertyFlag(),
		&urfave.StringFlag{
			Name:      "java-args",
			Usage:     "write `FILE`, with which \"java @FILE\" runs the scenarios; needs --class-path",
			TakesFile: true,
		},
	}
}

// cliFlags are those that name the CLI under test.
func cliFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringFlag{Name: "wheel", Usage: "record the wheel `FILE` as the CLI under test", TakesFile: true},
		&urfave.StringFlag{Name: "cli-version", Usage: "record `VERSION` as that of a CLI which is not a wheel"},
		&urfave.StringFlag{
			Name:      "cli",
			Usage:     "record the content of that CLI, at `PATH`: a program, a folder of them, or a folder with them in its bin",
			TakesFile: true,
		},
		&urfave.StringFlag{Name: "venv", Usage: "require at the end that `DIR` holds the wheel as provision installed it", TakesFile: true},
	}
}

func (in *invocation) cliLocation() undertest.Location {
	return undertest.Location{Wheel: in.String("wheel"), Path: in.String("cli"), Venv: in.String("venv")}
}

func propertyFlag() urfave.Flag {
	return &urfave.StringSliceFlag{
		Name:  "property",
		Usage: "allow for the system property `KEY=VALUE`, which the build gives Cucumber",
	}
}

func pendingFlag() urfave.Flag {
	return &urfave.BoolFlag{Name: "pending", Usage: "only record the pass as incomplete, before the CLI is built"}
}

func begunFlag() urfave.Flag {
	return &urfave.BoolFlag{Name: "begun", Usage: "require that --pending has begun this run, on the same commit"}
}

func preparePass(in *invocation) error {
	chosen, err := in.chosenPass()
	if err != nil {
		return err
	}
	if err := in.overrideFolders("features", &chosen.config.Features); err != nil {
		return err
	}
	properties, err := in.runnerProperties()
	if err != nil {
		return err
	}
	in.beginPage(chosen.config)
	stop := in.printStillRunning(func() string { return "prepare" })
	prepared, err := prepare.Pass(in.cancellation(), prepare.Request{
		Config:         chosen.config,
		Pass:           chosen.pass,
		Root:           chosen.root,
		CLI:            in.cliLocation(),
		Witness:        in.Bool("witness"),
		Begun:          in.Bool("begun"),
		CLIVersion:     in.String("cli-version"),
		JavaVersion:    in.String("java-version"),
		Shard:          in.String("shard"),
		EarlierBundles: in.StringSlice("durations"),
		ClassPath:      in.StringSlice("class-path"),
		Properties:     properties,
		JavaArgsFile:   in.String("java-args"),
		Pending:        in.Bool("pending"),
	})
	stop()
	if err != nil {
		return err
	}
	return in.showPrepared(prepared)
}

func (in *invocation) showPrepared(prepared prepare.Prepared) error {
	for _, notice := range prepared.Notices {
		fmt.Fprintln(in.stderr, "warning:", notice.Explain())
	}
	return in.show(prepared, func(w io.Writer) {
		if in.Bool("pending") {
			fmt.Fprintf(w, "%s: begun, and incomplete until it has run\n", prepared.Name)
			return
		}
		fmt.Fprintf(w, "%s: %d to run, %d left out, in %s\n",
			prepared.Name, prepared.Scenarios, len(prepared.LeftOut), prepared.Dir)
	})
}

// runnerProperties checks the runnerFlags, and returns the properties among them.
func (in *invocation) runnerProperties() ([]cucumber.Setting, error) {
	if in.IsSet("java-args") && !in.IsSet("class-path") {
		return nil, problem.New(problem.Usage, "--java-args needs --class-path")
	}
	return in.cucumberProperties()
}

func (in *invocation) cucumberProperties() ([]cucumber.Setting, error) {
	var settings []cucumber.Setting
	for _, given := range in.StringSlice("property") {
		key, value, hasValue := strings.Cut(given, "=")
		if !hasValue {
			return nil, problem.New(problem.Usage, "--property %q is not KEY=VALUE", given)
		}
		settings = append(settings,
			cucumber.Setting{Key: key, Value: value, Origin: cucumber.Build, Place: "the build's system properties"})
	}
	return settings, nil
}
