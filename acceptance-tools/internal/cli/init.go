package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/setup"
	"acceptance/acceptance-tools/internal/suite/check"
)

// maxShards keeps three systems within the 256 jobs of a GitHub Actions matrix.
const maxShards = 256 / 3

func init() {
	register(func() *command {
		return &command{
			name: "init", summary: "set this repository up",
			details: "Run it at the top of the repository. It finds your suites, writes acceptance.json, pins.json, the\n" +
				"workflows and a copy of the Gradle plugin, and prints the lines that your build lacks; where there is no\n" +
				"build, it writes a small one. It overwrites nothing. It ends with what check says, which does not change\n" +
				"its exit status.",
			examples: []string{"init --pins ../acceptance-tools/dist/pins.json", "init --pins pins.json --register-merged --fix-issues"},
			flags: []urfave.Flag{
				&urfave.StringFlag{Name: "pins", Usage: "adopt the release whose pins are in `FILE`", TakesFile: true},
				choiceFlag("dsl", "write a new build in", "kotlin", "groovy"),
				&urfave.IntFlag{Name: "shards", Usage: "split the nightly into `N` legs on each system", Value: 1},
				&urfave.BoolFlag{Name: "register-merged", Usage: "add the workflow that registers merged work as standing checks"},
				&urfave.BoolFlag{Name: "fix-issues", Usage: "add the workflow that keeps one issue for each fix task"},
				&urfave.BoolFlag{Name: "agents-smoke", Usage: "have every nightly try the real agents, which spends their credit"},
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
	request.Options = setup.Options{
		RegisterMerged: in.Bool("register-merged"),
		FixIssues:      in.Bool("fix-issues"),
		AgentsSmoke:    in.Bool("agents-smoke"),
	}
	result, err := setup.Init(request)
	if err != nil {
		return err
	}
	result.Check, err = checkAfterInit(dir)
	if err != nil {
		result.Notes = append(result.Notes, fmt.Sprintf("check could not run: %v", err))
	}
	return in.show(result, func(w io.Writer) { describeInit(w, result) })
}

func checkAfterInit(dir string) (*check.Report, error) {
	settings, err := config.Load(filepath.Join(dir, config.FileName))
	if err != nil {
		return nil, err
	}
	return checkAll(settings)
}

func describeInit(w io.Writer, result setup.Result) {
	for _, name := range result.Written {
		fmt.Fprintln(w, "wrote", printable.Line(name))
	}
	for _, name := range result.Kept {
		fmt.Fprintln(w, "kept ", printable.Line(name))
	}
	for _, addition := range result.Additions {
		fmt.Fprintf(w, "\n%s\n\n%s", printable.Line(addition.Instruction()), addition.Lines)
	}
	if len(result.Notes) > 0 {
		fmt.Fprintln(w)
	}
	for _, note := range result.Notes {
		fmt.Fprintln(w, printable.Line(note))
	}
	if len(result.Passes) > 0 {
		fmt.Fprintf(w, "\nNext, run a pass, and then `%s verify-artifact` beside its %s:\n", program, config.FileName)
	}
	for _, command := range result.Passes {
		fmt.Fprintln(w, " ", printable.Line(command))
	}
	if result.Check != nil {
		fmt.Fprintf(w, "\n`%s check` says:\n", program)
		describeCheckBriefly(w, result.Check)
	}
}

// describeCheckBriefly writes a short report as check does. Of a long one it writes how often each code was found, with
// its first finding.
func describeCheckBriefly(w io.Writer, report *check.Report) {
	const mostShownInFull = 5
	var text strings.Builder
	_ = report.WriteText(&text, check.Plain) // A strings.Builder never fails.
	if len(report.Findings) <= mostShownInFull {
		fmt.Fprint(w, text.String())
		return
	}
	counts := map[string]int{}
	var firsts []check.Finding
	for _, finding := range report.Findings {
		kind := string(finding.Severity) + " " + finding.Code
		if counts[kind]++; counts[kind] == 1 {
			firsts = append(firsts, finding)
		}
	}
	mostSevereFirst := []config.Severity{config.Error, config.Warning, config.Info}
	slices.SortStableFunc(firsts, func(a, b check.Finding) int {
		return slices.Index(mostSevereFirst, a.Severity) - slices.Index(mostSevereFirst, b.Severity)
	})
	for _, first := range firsts {
		kind := string(first.Severity) + " " + first.Code
		fmt.Fprintf(w, "%5d %s, first in %s: %s\n",
			counts[kind], kind, printable.Line(first.File), printable.Line(first.Message))
	}
	lines := strings.Split(strings.TrimSpace(text.String()), "\n")
	fmt.Fprintln(w, lines[len(lines)-1])
}
