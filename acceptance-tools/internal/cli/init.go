package cli

import (
	"fmt"
	"io"
	"path/filepath"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/setup"
)

// maxShards keeps three systems within the 256 jobs of a GitHub Actions matrix.
const maxShards = 256 / 3

func init() {
	register(func() *command {
		return &command{
			name: "init", summary: "set this repository up",
			details: "Run it at the top of the repository. " +
				"It writes acceptance.json, pins.json, two workflows and a copy of the\n" +
				"Gradle plugin, and prints the lines that your build needs; where there is no build, " +
				"it writes a small one.\nIt overwrites nothing.",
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
	dir, err := filepath.Abs(".")
	if err != nil {
		return err
	}
	pinsFile, err := in.pinsFile()
	if err != nil {
		return err
	}
	shards := in.Int("shards")
	if shards < 1 || shards > maxShards {
		return problem.New(problem.Usage, "--shards must be from 1 to %d", maxShards)
	}
	request := setup.Request{Dir: dir, Pins: pinsFile, Groovy: in.String("dsl") == "groovy", Shards: shards}
	result, err := setup.Init(request)
	if err != nil {
		return err
	}
	return in.show(result, func(w io.Writer) { describeInit(w, result) })
}

func describeInit(w io.Writer, result setup.Result) {
	for _, name := range result.Written {
		fmt.Fprintln(w, "wrote", name)
	}
	for _, name := range result.Kept {
		fmt.Fprintln(w, "kept ", name)
	}
	for _, addition := range result.Additions {
		fmt.Fprintf(w, "\nAdd to %s:\n\n%s", addition.File, addition.Lines)
	}
	fmt.Fprintln(w)
	for _, note := range result.Notes {
		fmt.Fprintln(w, note)
	}
	fmt.Fprintf(w, "Next: `%s check`, `gradle -Ppass=gating acceptance`, `%s verify-artifact`.\n", program, program)
}
