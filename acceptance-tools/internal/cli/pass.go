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
			name:       "resolve-pass",
			summary:    "print a pass's filter and folder as JSON",
			examples:   []string{"resolve-pass --pass wip"},
			flags:      append(passFlags(), jsonOnlyFlag()),
			alwaysJSON: true,
			documents:  map[string]any{"resolve-pass": ResolvedPass{}},
			run:        resolvePass,
		}
	})
}

func resolvePass(in *invocation) error {
	chosen, err := in.chosenPass()
	if err != nil {
		return err
	}
	dir := filepath.Join(chosen.root, chosen.pass.Name)
	return in.print(ResolvedPass{SchemaVersion: jsondoc.Version, Pass: chosen.pass, Dir: files.Display(dir)})
}

// passFlags are those that name a pass and its bundle.
func passFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringFlag{Name: "pass", Usage: "take the pass `NAME` (default: gating)"},
		&urfave.StringFlag{
			Name:  "tags",
			Usage: "instead, take what `EXPRESSION` selects, and write beside the evidence",
		},
		rootFlag(),
	}
}

func rootFlag() urfave.Flag {
	return &urfave.StringFlag{Name: "root", Usage: "keep the evidence in `DIR`", TakesFile: true}
}

// shardFlags are those that name one leg of a pass.
func shardFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringFlag{Name: "shard", Usage: "take only shard `K/N`"},
		&urfave.StringSliceFlag{
			Name:      "durations",
			Usage:     "balance the shards by the times in an earlier `BUNDLE`, or in a history file",
			TakesFile: true,
		},
	}
}

// chosenPass is what the passFlags name.
type chosenPass struct {
	config *config.Config
	pass   pass.Pass
	// root is the bundle that the pass writes to.
	root string
}

func (in *invocation) chosenPass() (chosenPass, error) {
	if err := in.refuseEmpty("pass", "tags"); err != nil {
		return chosenPass{}, err
	}
	c, err := in.configWithRootFlag()
	if err != nil {
		return chosenPass{}, err
	}
	p, err := pass.Resolve(c, in.String("pass"), in.String("tags"))
	if err != nil {
		return chosenPass{}, err
	}
	return chosenPass{config: c, pass: p, root: p.Root(c.Root)}, nil
}

// configWithRootFlag returns the configuration, whose evidence root is replaced by --root if that is given.
func (in *invocation) configWithRootFlag() (*config.Config, error) {
	if err := in.refuseEmpty("root"); err != nil {
		return nil, err
	}
	c, err := in.config()
	if err != nil {
		return nil, err
	}
	if in.IsSet("root") {
		c.Root, err = filepath.Abs(in.String("root"))
	}
	return c, err
}

// refuseEmpty fails if one of the flags is given as "". An unset shell variable would otherwise mean its default.
func (in *invocation) refuseEmpty(flags ...string) error {
	for _, flag := range flags {
		if in.IsSet(flag) && in.String(flag) == "" {
			return problem.New(problem.Usage, "--%s is empty", flag)
		}
	}
	return nil
}
