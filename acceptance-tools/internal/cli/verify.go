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
				"verify-artifact results.zip --key key.pub --require-clean",
			},
			operand:   operand{name: "DIR|ZIP", optional: true},
			flags:     verifyFlags(),
			documents: map[string]any{"verify-artifact": evidence.Verification{}},
			run:       verifyArtifact,
		}
	})
}

func verifyFlags() []urfave.Flag {
	key := &urfave.StringFlag{
		Name: "key", TakesFile: true,
		Usage: "require an attestation that the public key in the file `PEM` verifies",
	}
	return append([]urfave.Flag{key}, expectationFlags()...)
}

// expectationFlags are those of every command that verifies one bundle.
func expectationFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringSliceFlag{
			Name:  "require-pass",
			Usage: "require the pass `NAME`",
			Value: urfave.NewStringSlice(config.GatingPass),
		},
		&urfave.StringFlag{Name: "expect-commit", Usage: "require that every pass ran on the commit `SHA`"},
		&urfave.StringFlag{Name: "expect-run", Usage: "require that every pass is from the CI run `ID-ATTEMPT`"},
		&urfave.BoolFlag{Name: "require-passed", Usage: "exit 1 for a red bundle too"},
		&urfave.BoolFlag{Name: "require-clean", Usage: "exit 1 if a pass ran with uncommitted changes, or on an unknown commit"},
		formatFlag(),
	}
}

// bundleAndExpectations returns the operand, or else the evidence root, and what the expectationFlags ask of it.
func (in *invocation) bundleAndExpectations() (string, evidence.Expectations, error) {
	expect := evidence.Expectations{
		RequiredPasses: in.StringSlice("require-pass"),
		RequirePassed:  in.Bool("require-passed"),
		RequireClean:   in.Bool("require-clean"),
		Commit:         in.String("expect-commit"),
		Run:            in.String("expect-run"),
	}
	if err := in.refuseEmpty("expect-commit", "expect-run"); err != nil {
		return "", expect, err
	}
	if in.Args().Present() {
		return in.Args().First(), expect, nil
	}
	c, err := in.config()
	if err != nil {
		return "", expect, err
	}
	return c.Root, expect, nil
}

func verifyArtifact(in *invocation) error {
	location, expect, err := in.bundleAndExpectations()
	if err != nil {
		return err
	}
	expect.SignedBy, err = in.publicKey()
	if err != nil {
		return err
	}
	stop := in.printStillRunning(func() string { return "verifying" })
	verified := evidence.Verify(location, expect, results.StatusOnly)
	stop()
	return in.showAndJudge(verified, verified.OK, func(w io.Writer) { writeVerification(w, verified) })
}

func writeVerification(w io.Writer, verified evidence.Verification) {
	for _, judged := range verified.Passes {
		fmt.Fprintf(w, "%s on %s, commit %s, CLI %s\n",
			passSummary(judged.Record), judged.OS, judged.ShortCommit(), judged.CLIVersion)
		if judged.Agents != nil && judged.Agents.Path != "" {
			fmt.Fprintln(w, "  path:", judged.Agents.Path)
		}
		if len(judged.LeftOut) > 0 {
			fmt.Fprintln(w, "  left out:", len(judged.LeftOut))
		}
	}
	for _, warning := range verified.Warnings {
		fmt.Fprintln(w, "warning:", warning.Explain())
	}
	describeProblems(w, verified.Problems)
	fmt.Fprintln(w, conclusionOf(verified))
}

// conclusionOf returns the last line. It counts the warnings, for those who read no other.
func conclusionOf(verified evidence.Verification) string {
	if !verified.OK {
		return fmt.Sprintf("rejected; problems: %d", len(verified.Problems))
	}
	conclusion := "the bundle is whole and true"
	if verified.Attestation == evidence.AttestationVerified {
		conclusion += ", and signed by that key"
	}
	if len(verified.Warnings) > 0 {
		conclusion += fmt.Sprintf("; warnings: %d", len(verified.Warnings))
	}
	return conclusion
}
