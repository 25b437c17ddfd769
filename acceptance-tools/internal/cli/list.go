package cli

import (
	"cmp"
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

// listing is any of the catalogue's lists.
type listing interface {
	WriteText(io.Writer)
	Unread() []problem.Problem
}

func init() {
	register(func() *command {
		return &command{
			name: "list", summary: "show what exists, what gates and what is used",
			examples:  []string{"list scenarios --pass gating --shard 1/3"},
			documents: map[string]any{"list-scenarios": list.Scenarios{}, "list-steps": list.Steps{}, "list-promises": list.Promises{}},
			subcommands: []*command{
				listCommand("scenarios", "list each scenario and Examples row, and whether it gates",
					func(s list.Selection, _ *config.Config) listing { return s.ListScenarios() }),
				listCommand("steps", "list each step definition, with its uses",
					func(s list.Selection, c *config.Config) listing { return s.ListSteps(glue.Load(c.Steps, c.Glue)) }),
				listCommand("promises", "list each promise id, with its scenarios",
					func(s list.Selection, _ *config.Config) listing { return s.ListPromises() }),
			},
		}
	})
}

func listCommand(name, summary string, list func(list.Selection, *config.Config) listing) *command {
	flags := append(suiteFolderFlags(), &urfave.StringFlag{Name: "pass", Usage: "take only the scenarios of the pass `NAME`"})
	return &command{
		name: name, summary: summary,
		examples: []string{"list " + name, "list " + name + " --pass wip --format json"},
		flags:    append(append(flags, shardFlags()...), formatFlag()),
		run: func(in *invocation) error {
			c, err := suiteConfig(in)
			if err != nil {
				return err
			}
			selection, err := in.selection(c)
			if err != nil {
				return err
			}
			listed := list(selection, c)
			for _, p := range listed.Unread() {
				fmt.Fprintln(in.stderr, p.Explain())
			}
			return cmp.Or(in.show(listed, listed.WriteText), verdict(len(listed.Unread()) == 0))
		},
	}
}

// selection returns the whole suite, or what `prepare` would deal to the pass and shard.
func (in *invocation) selection(c *config.Config) (list.Selection, error) {
	gates, err := gating.PassesOf(c)
	suite := features.Load(c.Features)
	selection := list.Selection{Suite: suite, Scenarios: suite.Scenarios, Gates: gates.Run}
	if err = cmp.Or(err, in.refuseEmpty("pass")); err != nil || !in.IsSet("pass") && !in.IsSet("shard") {
		return selection, err
	}
	p, err := pass.Resolve(c, in.String("pass"), "")
	if err != nil {
		return selection, err
	}
	leg, err := prepare.Leg(c, p, in.String("shard"), in.StringSlice("durations"))
	if err == nil {
		_, selection.Scenarios, err = leg.Plan(suite.Scenarios)
	}
	return selection, err
}
