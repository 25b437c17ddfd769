package cli

import (
	"fmt"
	"io"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/prepare"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/gating"
	"acceptance/acceptance-tools/internal/suite/glue"
	"acceptance/acceptance-tools/internal/suite/list"
)

// listing is any of the documents of package list.
type listing interface {
	WriteText(io.Writer)
	Unread() []problem.Problem
}

// lister makes the listing of one subcommand.
type lister func(list.Selection, *config.Config) listing

func init() {
	register(func() *command {
		return &command{
			name: "list", summary: "show what exists, what gates and what is used",
			examples: []string{"list scenarios --pass gating --shard 1/3"},
			documents: map[string]any{
				"list-scenarios": list.Scenarios{},
				"list-steps":     list.Steps{},
				"list-promises":  list.Promises{},
			},
			subcommands: []*command{
				listCommand("scenarios", "list each scenario and Examples row, and whether it gates", listScenarios),
				listCommand("steps", "list each step definition, with its uses", listSteps),
				listCommand("promises", "list each promise id, with its scenarios", listPromises),
			},
		}
	})
}

func listScenarios(selection list.Selection, _ *config.Config) listing {
	return list.ScenariosOf(selection)
}

func listSteps(selection list.Selection, settings *config.Config) listing {
	return list.StepsOf(selection, glue.Load(settings.Steps, settings.Glue))
}

func listPromises(selection list.Selection, _ *config.Config) listing {
	return list.PromisesOf(selection)
}

func listCommand(name, summary string, makeListing lister) *command {
	flags := suiteFolderFlags()
	flags = append(flags, &urfave.StringFlag{Name: "pass", Usage: "take only the scenarios of the pass `NAME`"})
	flags = append(flags, shardFlags()...)
	flags = append(flags, formatFlag())
	return &command{
		name: name, summary: summary,
		examples: []string{"list " + name, "list " + name + " --pass wip --format json"},
		flags:    flags,
		run:      func(in *invocation) error { return runList(in, makeListing) },
	}
}

func runList(in *invocation, makeListing lister) error {
	settings, err := suiteConfig(in)
	if err != nil {
		return err
	}
	selection, err := in.selection(settings)
	if err != nil {
		return err
	}
	listed := makeListing(selection, settings)
	for _, unread := range listed.Unread() {
		fmt.Fprintln(in.stderr, unread.Explain())
	}
	if err := in.show(listed, listed.WriteText); err != nil {
		return err
	}
	return failUnless(len(listed.Unread()) == 0)
}

// selection returns the whole suite or, under --pass or --shard, the scenarios that `prepare` would assign to them.
func (in *invocation) selection(settings *config.Config) (list.Selection, error) {
	gates, err := gating.PassesOf(settings)
	if err != nil {
		return list.Selection{}, err
	}
	if err := in.refuseEmpty("pass"); err != nil {
		return list.Selection{}, err
	}
	suite := features.Load(settings.Features)
	selection := list.Selection{Suite: suite, Scenarios: suite.Scenarios, Gates: gates.Run}
	if !in.IsSet("pass") && !in.IsSet("shard") {
		return selection, nil
	}
	p, err := pass.Resolve(settings, in.String("pass"), "")
	if err != nil {
		return list.Selection{}, err
	}
	leg, err := prepare.Leg(settings, p, in.String("shard"), in.StringSlice("durations"))
	if err != nil {
		return list.Selection{}, err
	}
	_, selection.Scenarios, err = leg.Plan(suite.Scenarios)
	return selection, err
}
