package cli

import (
	"fmt"
	"io"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/results"
)

func init() {
	register(func() *command {
		return &command{
			name:    "verify-artifact",
			summary: "say whether a bundle of evidence is whole and true",
			details: "Takes a folder or a zip archive, by default the evidence root. " +
				"Exits 0 for a whole bundle, red or green, and 1\n" +
				"when a required pass is missing or incomplete, or anything disagrees.",
			examples: []string{
				"verify-artifact",
				"verify-artifact results.zip --expect-commit 4f2a9c1 --require-passed",
			},
			operand:   operand{name: "DIR|ZIP", optional: true},
			flags:     verifyFlags(),
			documents: map[string]any{"verify-artifact": evidence.Verification{}},
			run:       verifyArtifact,
		}
	})
}

func verifyFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringSliceFlag{
			Name:  "require-pass",
			Usage: "require the pass `NAME`",
			Value: urfave.NewStringSlice(config.GatingPass),
		},
		&urfave.StringFlag{Name: "expect-commit", Usage: "require that every pass ran on the commit `SHA`"},
		&urfave.StringFlag{Name: "expect-run", Usage: "require that every pass is from the CI run `ID-ATTEMPT`"},
		&urfave.BoolFlag{Name: "require-passed", Usage: "exit 1 for a red bundle too"},
		formatFlag(),
	}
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
	expect := evidence.Expectations{
		RequiredPasses: in.StringSlice("require-pass"),
		RequirePassed:  in.Bool("require-passed"),
		Commit:         in.String("expect-commit"),
		Run:            in.String("expect-run"),
	}
	stop := in.printStillRunning(func() string { return "verifying" })
	verified := evidence.Verify(location, expect, results.StatusOnly)
	stop()
	if err := in.show(verified, func(w io.Writer) { writeVerification(w, verified) }); err != nil {
		return err
	}
	return failUnless(verified.OK)
}

func writeVerification(w io.Writer, verified evidence.Verification) {
	for _, judged := range verified.Passes {
		fmt.Fprintf(w, "%s on %s, commit %s, CLI %s\n",
			passSummary(judged.Record), judged.OS, judged.ShortCommit(), judged.CLIVersion)
	}
	for _, warning := range verified.Warnings {
		fmt.Fprintln(w, "warning:", warning.Explain())
	}
	for _, p := range verified.Problems {
		fmt.Fprintln(w, p.Explain())
	}
	if verified.OK {
		fmt.Fprintln(w, "the bundle is whole and true")
	} else {
		fmt.Fprintf(w, "rejected; problems: %d\n", len(verified.Problems))
	}
}
