package cli

import (
	"path/filepath"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence/pass"
)

// ResolvedPass is a pass and its folder.
type ResolvedPass struct {
	SchemaVersion int `json:"schema_version"`
	pass.Pass
	Dir string `json:"dir"`
}

func init() {
	register(func() *command {
		return &command{
			name: "resolve-pass", summary: "print a pass's filter and folder as JSON",
			examples:   []string{"resolve-pass --pass wip"},
			flags:      passFlags(jsonOnlyFlag()),
			alwaysJSON: true,
			documents:  map[string]any{"resolve-pass": ResolvedPass{}},
			run: func(in *invocation) error {
				_, p, root, err := in.pass()
				if err != nil {
					return err
				}
				return in.print(ResolvedPass{jsondoc.Version, p, files.Display(filepath.Join(root, p.Name))})
			},
		}
	})
}

// passFlags are those that name a pass and its bundle.
func passFlags(more ...urfave.Flag) []urfave.Flag {
	return append([]urfave.Flag{
		&urfave.StringFlag{Name: "pass", Usage: "take the pass `NAME` (default: gating)"},
		&urfave.StringFlag{Name: "tags", Usage: "instead, take what `EXPRESSION` selects, and write beside the evidence"},
		rootFlag(),
	}, more...)
}

func rootFlag() urfave.Flag {
	return &urfave.StringFlag{Name: "root", Usage: "keep the evidence in `DIR`", TakesFile: true}
}

// shardFlags are those that name one leg of a pass.
func shardFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringFlag{Name: "shard", Usage: "take only shard `K/N`"},
		&urfave.StringSliceFlag{Name: "durations", Usage: "balance the shards by the times in an earlier `BUNDLE`", TakesFile: true},
	}
}

// rooted returns the configuration, with the root that the flag names.
func (in *invocation) rooted() (*config.Config, error) {
	if err := in.refuseEmpty("root"); err != nil {
		return nil, err
	}
	c, err := in.config()
	if err == nil && in.IsSet("root") {
		c.Root, err = filepath.Abs(in.String("root"))
	}
	return c, err
}

// refuseEmpty keeps an unset shell variable from meaning a flag's default.
func (in *invocation) refuseEmpty(flags ...string) error {
	for _, flag := range flags {
		if in.IsSet(flag) && in.String(flag) == "" {
			return problem.New(problem.Usage, "--%s is empty", flag)
		}
	}
	return nil
}

// pass reads the passFlags.
func (in *invocation) pass() (c *config.Config, p pass.Pass, root string, err error) {
	if err = in.refuseEmpty("pass", "tags"); err != nil {
		return nil, p, "", err
	}
	if c, err = in.rooted(); err != nil {
		return nil, p, "", err
	}
	p, err = pass.Resolve(c, in.String("pass"), in.String("tags"))
	return c, p, p.Root(c.Root), err
}
