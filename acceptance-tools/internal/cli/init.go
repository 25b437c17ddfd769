package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/setup"
)

// maxShards keeps three systems within the 256 jobs of a GitHub Actions matrix.
const maxShards = 85

func init() {
	register(func() *command {
		return &command{
			name: "init", summary: "set this repository up",
			details: "Run it at the top of the repository. It writes acceptance.json, pins.json, two workflows and a copy of the\n" +
				"Gradle plugin, and prints the lines that your build needs; where there is no build, it writes a small one.\n" +
				"It overwrites nothing.",
			examples: []string{"init --pins ../acceptance-tools/dist/pins.json"},
			flags: []urfave.Flag{
				&urfave.StringFlag{Name: "pins", Usage: "adopt the release whose pins are in `FILE`", TakesFile: true},
				choiceFlag("dsl", "write a new build in", "kotlin", "groovy"),
				&urfave.IntFlag{Name: "shards", Usage: "split the nightly into `N` legs on each system", Value: 1},
				formatFlag(),
			},
			required:  []string{"pins"},
			documents: map[string]any{"init": setup.Result{}},
			run:       initialise,
		}
	})
}

func initialise(in *invocation) error {
	dir, dirErr := filepath.Abs(".")
	pinsFile, pinsErr := in.pinsFile()
	if err := cmp.Or(dirErr, pinsErr); err != nil {
		return err
	}
	if in.Int("shards") < 1 || in.Int("shards") > maxShards {
		return problem.New(problem.Usage, "--shards must be from 1 to %d", maxShards)
	}
	result, err := setup.Init(setup.Request{Dir: dir, Pins: pinsFile, Groovy: in.String("dsl") == "groovy", Shards: in.Int("shards")})
	if err != nil {
		return err
	}
	return in.show(result, func(w io.Writer) {
		for _, name := range result.Written {
			fmt.Fprintln(w, "wrote", name)
		}
		for _, name := range result.Kept {
			fmt.Fprintln(w, "kept ", name)
		}
		for _, addition := range result.Additions {
			fmt.Fprintf(w, "\nAdd to %s:\n\n%s", addition.File, addition.Lines)
		}
		next := "Next: `" + program + " check`, `gradle -Ppass=gating acceptance`, `" + program + " verify-artifact`."
		fmt.Fprintf(w, "\n%s\n", strings.Join(append(result.Notes, next), "\n"))
	})
}
