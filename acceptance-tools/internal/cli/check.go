package cli

import (
	"io"
	"os"
	"path/filepath"
	"runtime"

	urfave "github.com/urfave/cli/v2"
	"golang.org/x/term"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/regression/records"
	"acceptance/acceptance-tools/internal/suite/check"
)

func init() {
	register(func() *command {
		return &command{
			name: "check", summary: "find what Cucumber would refuse, without a JDK",
			details: "Reads the feature files and the Java source of the step definitions, " +
				"and checks syntax, tags and the binding\n" +
				"of every step. Exits 1 when a finding is an error.",
			examples: []string{
				"check",
				"check --features features --steps src/test/java --parameter-types all",
				"check --format github",
			},
			flags: append(suiteFolderFlags(),
				choiceFlag("parameter-types", "allow {string}, {int} and {word}, or every parameter type:",
					config.BasicTypes, config.AllTypes),
				formatFlag("github", "sarif")),
			documents: map[string]any{"check": check.Report{}},
			run:       runCheck,
		}
	})
}

// suiteFolderFlags say where the suite's sources are.
func suiteFolderFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringSliceFlag{
			Name: "features", Usage: "read the feature files below `DIR`", TakesFile: true, KeepSpace: true,
		},
		&urfave.StringSliceFlag{
			Name: "steps", Usage: "read the step definitions below `DIR`", TakesFile: true, KeepSpace: true,
		},
		&urfave.StringSliceFlag{
			Name: "glue", Usage: "take only the definitions in `PACKAGE` and below, as cucumber.glue does",
		},
	}
}

// suiteConfig returns the configuration with suiteFolderFlags applied.
func suiteConfig(in *invocation) (*config.Config, error) {
	settings, err := in.config()
	if err != nil {
		return nil, err
	}
	if in.IsSet("glue") {
		settings.Glue = in.StringSlice("glue")
	}
	if err := in.overrideFolders("features", &settings.Features); err != nil {
		return nil, err
	}
	if err := in.overrideFolders("steps", &settings.Steps); err != nil {
		return nil, err
	}
	return settings, nil
}

// overrideFolders replaces configured folders by those of a flag, if it is given, and makes them absolute.
func (in *invocation) overrideFolders(flag string, folders *[]string) error {
	if in.IsSet(flag) {
		*folders = in.StringSlice(flag)
	}
	for i, folder := range *folders {
		absolute, err := filepath.Abs(folder)
		if err != nil {
			return err
		}
		(*folders)[i] = absolute
	}
	return nil
}

func runCheck(in *invocation) error {
	settings, err := suiteConfig(in)
	if err != nil {
		return err
	}
	if types := in.String("parameter-types"); types != "" {
		settings.Check.ParameterTypes = types
	}
	report, err := checkAll(settings)
	if err != nil {
		return err
	}
	if err := writeCheckReport(in, report); err != nil {
		return err
	}
	return failUnless(report.OK)
}

// checkAll checks all that a configuration describes.
func checkAll(c *config.Config) (*check.Report, error) {
	return check.Run(c, records.StoreOf(c).Faults())
}

func writeCheckReport(in *invocation, report *check.Report) error {
	// GitHub resolves paths from the top of the checkout, wherever a step runs. Elsewhere this is the working directory.
	root, err := filepath.Abs(os.Getenv("GITHUB_WORKSPACE"))
	if err != nil {
		return err
	}
	switch in.String("format") {
	case "json":
		return in.print(report)
	case "github":
		return report.WriteGitHub(in.stdout, root)
	case "sarif":
		return report.WriteSARIF(in.stdout, root)
	}
	if takesColour(in.stdout) {
		return report.WriteText(in.stdout, check.Coloured)
	}
	return report.WriteText(in.stdout, check.Plain)
}

// takesColour reports whether w is a terminal that shows colours, and the user has not turned them off.
func takesColour(w io.Writer) bool {
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return false
	}
	// Windows' old console, which sets neither variable, prints escape codes as they are.
	if runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" && os.Getenv("TERM") == "" {
		return false
	}
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}
