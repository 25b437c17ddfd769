package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/setup/pins"
)

func init() {
	register(func() *command {
		return &command{
			name: "pins", summary: "guard and write " + pins.FileName,
			examples:    []string{"pins check"},
			handWritten: map[string]any{"pins": pins.Pins{}},
			subcommands: []*command{{
				name: "check", summary: "fail when a build or workflow strays from the pins",
				details:  "Reads the Gradle builds, wrappers, workflows, go.mod and pip locks in and below the file's folder.",
				examples: []string{"pins check", "pins check --exclude .github/workflows/legacy.yml"},
				flags: []urfave.Flag{
					pinsFlag(),
					&urfave.StringSliceFlag{Name: "exclude", Usage: "pass over `PATH`, given from the file's folder, or a name with wildcards", TakesFile: true},
					formatFlag(),
				},
				documents: map[string]any{"pins-check": pins.Comparison{}},
				run:       checkPins,
			}, {
				name: "record", summary: "pin the binaries in a folder as this release",
				examples: []string{"pins record dist", "pins record dist --consumer --output dist/pins.json --base-url https://example.org/tools/0.1.0"},
				operands: "DIR",
				flags: []urfave.Flag{
					pinsFlag(),
					&urfave.StringFlag{Name: "output", Usage: "write `FILE` instead of changing the pins in place", TakesFile: true},
					&urfave.StringFlag{Name: "base-url", Usage: "locate the binaries below `URL` instead of by path"},
					&urfave.BoolFlag{Name: "consumer", Usage: "leave out the pins of Go and the wheel"},
				},
				run: recordPins,
			}},
		}
	})
}

func pinsFlag() urfave.Flag {
	return &urfave.StringFlag{Name: "pins", Usage: "read `FILE` instead of the nearest " + pins.FileName, TakesFile: true}
}

func (in *invocation) pinsFile() (string, error) {
	if in.IsSet("pins") {
		return filepath.Abs(in.String("pins"))
	}
	found, err := files.Nearest(pins.FileName)
	return cmp.Or(found, pins.FileName), err
}

func checkPins(in *invocation) error {
	file, err := in.pinsFile()
	if err != nil {
		return err
	}
	result, err := pins.Check(file, in.StringSlice("exclude"))
	if err != nil {
		return err
	}
	return cmp.Or(in.show(result, func(w io.Writer) {
		for _, p := range result.Problems {
			fmt.Fprintln(w, p.Explain())
		}
		for _, use := range result.Computed {
			fmt.Fprintf(w, "%s: %s is computed (%s), so it was not compared\n", use.Place, use.Pin, use.Value)
		}
		fmt.Fprintf(w, "compared: %d, problems: %d\n", len(result.Compared), len(result.Problems))
	}), verdict(result.OK))
}

func recordPins(in *invocation) error {
	file, err := in.pinsFile()
	if err != nil {
		return err
	}
	recorded, loadErr := pins.Load(file)
	output, outputErr := filepath.Abs(cmp.Or(in.String("output"), file))
	dir, dirErr := filepath.Abs(in.Args().First())
	if err := cmp.Or(loadErr, outputErr, dirErr); err != nil {
		return err
	}
	if recorded.Binary, err = pins.Release(dir, filepath.Dir(output), in.String("base-url")); err != nil {
		return err
	}
	if in.Bool("consumer") {
		recorded = recorded.ForConsumers()
	}
	return jsondoc.Write(output, recorded)
}
