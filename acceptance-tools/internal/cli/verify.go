package cli

import (
	"cmp"
	"fmt"
	"io"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
)

func init() {
	register(func() *command {
		return &command{
			name: "verify-artifact", summary: "say whether a bundle of evidence is whole and true",
			details: "Takes a folder or a zip archive, by default the evidence root. Exits 0 for a whole bundle, red or green, and 1\n" +
				"when a required pass is missing or incomplete, or anything disagrees.",
			examples: []string{"verify-artifact", "verify-artifact results.zip --expect-commit 4f2a9c1 --require-passed"},
			operands: "[DIR|ZIP]",
			flags: []urfave.Flag{
				&urfave.StringSliceFlag{Name: "require-pass", Usage: "require the pass `NAME`", Value: urfave.NewStringSlice(config.GatingPass)},
				&urfave.StringFlag{Name: "expect-commit", Usage: "require that every pass ran on the commit `SHA`"},
				&urfave.StringFlag{Name: "expect-run", Usage: "require that every pass is from the CI run `ID-ATTEMPT`"},
				&urfave.BoolFlag{Name: "require-passed", Usage: "exit 1 for a red bundle too"},
				formatFlag(),
			},
			documents: map[string]any{"verify-artifact": evidence.Verification{}},
			run:       verifyArtifact,
		}
	})
}

func verifyArtifact(in *invocation) error {
	if err := in.refuseEmpty("expect-commit", "expect-run"); err != nil {
		return err
	}
	location := in.Args().First()
	if !in.Args().Present() {
		c, err := in.config()
		if err != nil {
			return err
		}
		location = c.Root
	}
	stop := in.liveness(func() string { return "verifying" })
	v := evidence.Verify(location, evidence.Expectations{
		Passes: in.StringSlice("require-pass"), Passed: in.Bool("require-passed"), Commit: in.String("expect-commit"), Run: in.String("expect-run"),
	})
	stop()
	return cmp.Or(in.show(v, func(w io.Writer) {
		for _, p := range v.Passes {
			fmt.Fprintf(w, "%s: %s (%d of %d passed) on %s, commit %.12s, CLI %s\n", p.Title(), p.Outcome, p.Scenarios.Passed, p.Scenarios.Total, p.OS, p.Commit, p.CLIVersion)
		}
		for _, p := range v.Warnings {
			fmt.Fprintln(w, "warning:", p.Explain())
		}
		for _, p := range v.Problems {
			fmt.Fprintln(w, p.Explain())
		}
		fmt.Fprintln(w, map[bool]string{true: "the bundle is whole and true", false: fmt.Sprintf("rejected; problems: %d", len(v.Problems))}[v.OK])
	}), verdict(v.OK))
}
