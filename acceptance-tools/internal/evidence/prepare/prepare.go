// Package prepare gets a pass ready to run: its folder, its plan, its metadata, and what its JVM must be told.
// Package pass explains passes, shards and legs.
package prepare

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/driver/probe"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/setup/undertest"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/glue"
	"acceptance/acceptance-tools/internal/suite/lock"
	"acceptance/acceptance-tools/internal/suite/standard"
)

// Request says which pass to prepare.
type Request struct {
	Config *config.Config
	Pass   pass.Pass
	// Root is the absolute path of the bundle that the pass writes to.
	Root string
	// CLI is where the CLI under test is, as far as the caller tells. One that is no wheel needs its CLIVersion.
	CLI         undertest.Location
	CLIVersion  string
	JavaVersion string
	// Witness says that the Java client is on the class path, and must keep a journal.
	Witness bool
	// Shard is "K/N" as the user wrote it, or "". It is parsed only after the pass is recorded as incomplete.
	Shard string
	// EarlierBundles have the times by which the shards are balanced.
	EarlierBundles []string
	// ClassPath is the scenarios' class path, in parts, if the caller tells it. A part is a list as java takes it, or
	// "@" and a file that holds one.
	ClassPath []string
	// Properties are the settings that the build gives Cucumber as system properties.
	Properties []cucumber.Setting
	// JavaArgsFile, if it is set, is where to write the arguments with which `java` runs the pass.
	JavaArgsFile string
	// Pending makes the function Pass only record the pass as incomplete, and return without making a plan.
	Pending bool
	// Begun says that an earlier request has done that, for this very run.
	Begun bool

	isTrial bool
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
	// Notices name the team's own Cucumber settings that the pass does not follow, a Cucumber of another major
	// version than the configured one, and the files and steps that Cucumber passes over.
	Notices []problem.Problem `json:"notices,omitempty"`
}

// Pass prepares a pass. It first records the pass as incomplete, so that whatever goes wrong afterwards leaves no
// earlier green. If it then fails, it records the cause too.
func Pass(ctx context.Context, r Request) (Prepared, error) {
	subject, pin := evidence.Observe(ctx, r.Config, r.Root, r.Pass.Name)
	setup := evidence.Setup{
		Kind:        evidence.Cucumber,
		Pass:        r.Pass,
		Subject:     subject,
		JavaVersion: r.JavaVersion,
		StartedAt:   time.Now().UTC(),
	}
	prepared := Prepared{SchemaVersion: jsondoc.Version, Pass: r.Pass, Dir: files.Display(r.passDir())}
	replaced, err := evidence.Begin(r.Root, setup)
	if err != nil {
		return Prepared{}, err
	}
	if r.Pending {
		return prepared, nil
	}
	if r.Begun {
		err = setup.Continue(replaced)
	}
	if err == nil {
		err = r.planAndAnnounce(ctx, &setup, pin, &prepared)
	}
	if err != nil {
		return Prepared{}, errors.Join(err, evidence.Abandon(r.Root, setup, err))
	}
	return prepared, nil
}

func (r Request) passDir() string {
	return filepath.Join(r.Root, r.Pass.Name)
}

// planAndAnnounce makes the leg's plan, writes it into the evidence, and completes prepared. It adds each fact to setup
// as soon as it is known, so that a pass which is abandoned later is recorded with it.
func (r Request) planAndAnnounce(ctx context.Context, setup *evidence.Setup, pin *evidence.Pin, prepared *Prepared) error {
	commands, err := r.identifyCLI(&setup.Subject, pin)
	if err != nil {
		return err
	}
	pin.HoldFeatures(r.Config.Features)
	leg, err := Leg(r.Config, r.Pass, r.Shard, r.EarlierBundles)
	if err != nil {
		return err
	}
	setup.Shard = leg.Shard
	if setup.WorkingDir, err = r.workingDir(); err != nil {
		return err
	}
	found, err := r.inspectStack()
	if err != nil {
		return err
	}
	work, err := r.plan(ctx, leg, found.profile)
	if err != nil {
		return err
	}
	if r.Config.StandardSteps {
		pin.HoldNamed(standard.NamedFiles(work.toRun))
	}
	setup.WritesAllure = !found.stack.HasAdapter
	setup.Witness = r.Witness
	work.plan.PassedOver = evidence.ForPublishing(work.passedOver)
	work.plan.Glue = r.expectedGlue()

	runner, overridden, err := r.runner(work.plan, found)
	if err != nil {
		return err
	}
	maps.Copy(runner.Properties, r.clientProperties(setup.Subject, commands, work.tools))
	runner.Properties[inPassKey] = "true"
	if err := r.writeJavaArgs(runner, work.plan, found.entries); err != nil {
		return err
	}
	prepared.Scenarios = len(work.plan.Scenarios)
	prepared.LeftOut = work.plan.LeftOut
	prepared.Runner = runner
	prepared.Notices = slices.Concat(found.notices, work.passedOver, overridden, r.overriddenFilters(found.settings, work.toRun))
	return evidence.Announce(r.Root, *setup, work.plan, pin)
}

// expectedGlue returns what the evidence holds against the glue that Cucumber registers, or nil for a caller that has not
// said what it runs.
func (r Request) expectedGlue() *lock.Expected {
	if len(r.ClassPath) == 0 {
		return nil
	}
	return glue.Load(glue.SourcesOf(r.Config)).Expected()
}

// workingDir returns the runner's folder as the evidence records it, and fails if there is no such folder.
func (r Request) workingDir() (string, error) {
	if r.Config.WorkingDir == r.Config.Dir {
		return "", nil
	}
	relative := files.Relative(r.Config.Dir, r.Config.WorkingDir)
	if info, err := os.Stat(r.Config.WorkingDir); err != nil || !info.IsDir() {
		return "", problem.New(config.BadConfig, "%q is no folder", relative).
			At(files.Display(r.Config.File) + ": working_dir")
	}
	return relative, nil
}

// plannedWork is a leg's plan, the scenarios that it runs, and the tools that this machine has for them.
type plannedWork struct {
	plan  pass.Plan
	toRun []*features.Scenario
	tools probe.Report
	// passedOver names what was probably written to run, and is in no plan.
	passedOver []problem.Problem
}

func (r Request) plan(ctx context.Context, leg pass.Leg, profile cucumber.Profile) (plannedWork, error) {
	suite, err := r.loadSuite(profile)
	if err != nil {
		return plannedWork{}, err
	}
	work, err := r.planLeg(ctx, leg, suite.Scenarios)
	if err != nil {
		return plannedWork{}, err
	}
	work.passedOver = r.passedOver(suite, profile)
	return work, nil
}

// loadSuite fails unless every feature file can be read.
func (r Request) loadSuite(profile cucumber.Profile) (*features.Suite, error) {
	suite := features.Load(r.Config.Features, profile)
	if unreadable := suite.Problems(); len(unreadable) > 0 {
		return nil, r.explainUnreadable(unreadable[0], profile)
	}
	return suite, nil
}

// planLeg plans the scenarios for this machine and its tools.
func (r Request) planLeg(ctx context.Context, leg pass.Leg, scenarios []*features.Scenario) (plannedWork, error) {
	tools, err := probeTools(ctx, r.Config)
	if err != nil {
		return plannedWork{}, err
	}
	var selected []*features.Scenario // In all shards, whether they can run or not.
	leg.WhyNotRunnable = func(s *features.Scenario) string {
		selected = append(selected, s)
		return tools.WhyNotRunnable(s)
	}
	plan, toRun, err := leg.Plan(scenarios)
	if err != nil {
		return plannedWork{}, err
	}
	plan.Agents = r.plannedAgents(tools, selected)
	return plannedWork{plan: plan, toRun: toRun, tools: tools}, requireDeclaredTools(r.Config, toRun)
}

// explainUnreadable gives a fault of the feature files its hint for a pass. The fault's own may say to name another
// release, which does not help against the one that runs.
func (r Request) explainUnreadable(fault problem.Problem, running cucumber.Profile) problem.Problem {
	const hint = "`check` lists all that cannot be read"
	switch configured := r.Config.Profile(); {
	case running.String() != configured.String():
		return fault.WithHint("the class path has %s, and %s names %s; once they agree, %s",
			running, config.FileName, configured, hint)
	case fault.Hint != "":
		return fault.WithHint("%s; %s", fault.Hint, hint)
	}
	return fault.WithHint(hint)
}

// identifyCLI notes the CLI in the subject and the pin, and returns its commands.
func (r Request) identifyCLI(subject *evidence.Subject, pin *evidence.Pin) ([]string, error) {
	if err := r.requireOneCLI(); err != nil {
		return nil, err
	}
	if err := pin.HoldCLI(r.CLI); err != nil {
		return nil, err
	}
	return subject.IdentifyCLI(r.CLI, r.CLIVersion, r.Config)
}

func (r Request) requireOneCLI() error {
	neither := r.CLI.Wheel == "" && r.CLIVersion == ""
	both := r.CLI.Wheel != "" && (r.CLIVersion != "" || r.CLI.Path != "")
	if neither || both {
		return problem.New(problem.Usage, "name the CLI under test in one way: by its wheel, or by its version").
			WithHint("give --wheel FILE or --cli-version V; in Gradle, set wheel or cliVersion")
	}
	return nil
}

// probeTools finds out which declared tools this machine can use. It fails, naming each, if core tools are missing.
func probeTools(ctx context.Context, c *config.Config) (probe.Report, error) {
	tools, err := probe.All(ctx, c, probe.Limits{SignIn: probe.SignInLimit})
	if err != nil {
		return probe.Report{}, err
	}
	var messages []string
	for _, missing := range tools.MissingCore() {
		messages = append(messages, missing.Message)
	}
	if len(messages) > 0 {
		return probe.Report{}, problem.New(probe.CoreToolMissing, "%s", strings.Join(messages, "; "))
	}
	return tools, nil
}

// requireDeclaredTools fails at the first scenario that needs a tool which the configuration does not declare. A
// @needs tag that check.extra_tags allows is the team's own label, and need not name a tool.
func requireDeclaredTools(c *config.Config, scenarios []*features.Scenario) error {
	isExtra := config.WholeMatch(c.Check.ExtraTags...)
	for _, scenario := range scenarios {
		for _, tool := range scenario.Needs() {
			if err := c.Probe.RequireDeclared(tool); err != nil && !isExtra("@needs:"+tool) {
				return problem.From(err).AtLine(files.Display(scenario.Path), scenario.Line)
			}
		}
	}
	return nil
}
