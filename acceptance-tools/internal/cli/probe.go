package cli

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"

	urfave "github.com/urfave/cli/v2"

	"acceptance/acceptance-tools/internal/driver/probe"
)

func init() {
	register(func() *command {
		return &command{
			name: "probe", summary: "say which external tools are installed and signed in",
			details:  "Asks the tools declared in acceptance.json. Exits 1 when a core tool cannot be used, or a smoke test fails.",
			examples: []string{"probe", "probe --smoke --format json"},
			flags: []urfave.Flag{
				&urfave.BoolFlag{Name: "smoke", Usage: "also ask each agent to create a file, which spends its credit"},
				formatFlag(),
			},
			documents: map[string]any{"probe": probe.Report{}},
			run:       probeTools,
		}
	})
}

func probeTools(in *invocation) error {
	c, err := in.config()
	if err != nil {
		return err
	}
	limits := probe.Limits{SignIn: probe.SignInLimit}
	if in.Bool("smoke") {
		limits.Smoke = probe.SmokeLimit
	}
	stop := in.liveness(func() string { return "probe" })
	report, err := probe.All(in.cancellation(), c, limits)
	if stop(); err != nil {
		return err
	}
	return cmp.Or(in.show(report, func(w io.Writer) {
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "TOOL\tTIER\tINSTALLED\tSIGNED IN\tSMOKE\tUSABLE\tREASON")
		answer := map[bool]string{true: "yes", false: "no"}
		for _, t := range report.Tools {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", t.Name, t.Tier, answer[t.Installed], t.SignedIn, cmp.Or(t.Smoke, "-"), answer[t.Usable], t.Reason)
		}
		_ = table.Flush() // Prose, as with fmt.Fprintf.
		fmt.Fprintf(w, "declared tools: %d, path: %s\n", len(report.Tools), report.Path)
	}), verdict(report.OK))
}
