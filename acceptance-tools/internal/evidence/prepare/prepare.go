// Package prepare gets a pass ready to run: its folder, its plan, its metadata, and what its JVM must be told.
package prepare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/driver/probe"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/suite/features"
)

// Request says which pass to prepare. Its paths are absolute.
type Request struct {
	Config *config.Config
	Pass   pass.Pass
	// Root is the bundle that the pass writes to.
	Root string
	// One of Wheel and CLIVersion names the CLI under test.
	Wheel, CLIVersion string
	JavaVersion       string
	Shard             string
	// Durations are earlier bundles, by which the shards are balanced.
	Durations []string
	// Pending stops once the pass is recorded as incomplete.
	Pending bool
}

// Prepared says what to run.
type Prepared struct {
	SchemaVersion int `json:"schema_version"`
	pass.Pass
	// Dir is the pass's folder.
	Dir string `json:"dir"`
	// Scenarios is how many this leg must run. With none, no JVM needs to start.
	Scenarios int            `json:"scenarios"`
	LeftOut   []pass.Planned `json:"left_out,omitempty"`
	Runner    *Runner        `json:"runner,omitempty"`
}

// Pass first records the pass as incomplete, so that whatever goes wrong afterwards leaves no earlier green.
func Pass(ctx context.Context, r Request) (Prepared, error) {
	setup := evidence.Setup{
		Kind: evidence.Cucumber, Pass: r.Pass, Subject: evidence.Observe(r.Config.Dir, r.Root), JavaVersion: r.JavaVersion, StartedAt: time.Now().UTC(),
	}
	prepared := Prepared{SchemaVersion: jsondoc.Version, Pass: r.Pass, Dir: files.Display(r.dir())}
	if err := evidence.Begin(r.Root, setup); err != nil || r.Pending {
		return prepared, err
	}
	if err := r.plan(ctx, &setup, &prepared); err != nil {
		return prepared, errors.Join(err, evidence.Abandon(r.Root, setup, err))
	}
	return prepared, nil
}

func (r Request) dir() string {
	return filepath.Join(r.Root, r.Pass.Name)
}

func (r Request) plan(ctx context.Context, setup *evidence.Setup, prepared *Prepared) (err error) {
	if (r.Wheel == "") == (r.CLIVersion == "") {
		return problem.New(problem.Usage, "name the CLI under test in one way: by its wheel, or by its version").
			WithHint("give --wheel FILE or --cli-version V; in Gradle, set wheel or cliVersion")
	}
	if err := setup.Identify(r.Wheel, r.CLIVersion); err != nil {
		return err
	}
	leg, err := Leg(r.Config, r.Pass, r.Shard, r.Durations)
	if err != nil {
		return err
	}
	setup.Shard = leg.Shard
	suite := features.Load(r.Config.Features)
	if faults := suite.Problems(); len(faults) > 0 {
		return faults[0].WithHint("`check` lists all that cannot be read")
	}
	tools, err := probe.All(ctx, r.Config, probe.Limits{SignIn: probe.SignInLimit})
	if missing := tools.MissingCore(); err != nil || len(missing) > 0 {
		return cmp.Or[error](err, joined(missing))
	}
	leg.Lacks = func(s *features.Scenario) string { return tools.Lacks(s.Needs(), s.Agents()) }
	plan, mine, err := leg.Plan(suite.Scenarios)
	if err = cmp.Or(err, undeclared(r.Config, mine)); err != nil {
		return err
	}
	prepared.Scenarios, prepared.LeftOut = len(plan.Scenarios), plan.LeftOut
	if prepared.Runner, err = r.runner(setup.Subject, plan, tools); err != nil {
		return err
	}
	return evidence.Announce(r.Root, *setup, plan)
}

// joined makes one problem of several with one code.
func joined(problems []problem.Problem) (all problem.Problem) {
	for i, p := range problems {
		if i > 0 {
			p.Message = all.Message + "; " + p.Message
		}
		all = p
	}
	return all
}

func undeclared(c *config.Config, scenarios []*features.Scenario) error {
	for _, s := range scenarios {
		for _, tool := range s.Needs() {
			if err := c.Probe.RequireDeclared(tool); err != nil {
				return problem.From(err).At(fmt.Sprintf("%s:%d", files.Display(s.Path), s.Line))
			}
		}
	}
	return nil
}

// Leg returns the part of a pass that a shard stands for, balanced by the longest time that each scenario took in
// the earlier bundles.
func Leg(c *config.Config, p pass.Pass, shard string, earlier []string) (leg pass.Leg, err error) {
	leg = pass.Leg{Pass: p, Dir: c.Dir, Durations: map[string]time.Duration{}}
	if leg.Shard, err = pass.ParseShard(shard); err != nil {
		return leg, err
	}
	for _, location := range earlier {
		verified := evidence.Verify(location, evidence.Expectations{})
		if len(verified.Passes) == 0 && !verified.OK {
			return leg, problem.New(verified.Problems[0].Code, "no durations can be read: %s", verified.Problems[0].Message).At(files.Display(location))
		}
		for _, judged := range verified.Passes {
			for i, c := range judged.Cases {
				if id := judged.Plan.Scenarios[i].ID; c.Status != "" {
					leg.Durations[id] = max(leg.Durations[id], c.Duration)
				}
			}
		}
	}
	return leg, nil
}
