package prepare

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/trial"
	"acceptance/acceptance-tools/internal/setup/undertest"
	"acceptance/acceptance-tools/internal/suite/features"
)

// TrialRequest says which trial to prepare. Its fields mean what those of a Request do.
type TrialRequest struct {
	Config    *config.Config
	Selection trial.Selection
	// UpdateSnapshots lets the scenarios write the snapshots that are missing or differ.
	UpdateSnapshots bool
	// Repeat is how many times the scenarios run, from 1 to trial.MaxRepeat.
	Repeat int
	// Dir is the absolute path of the folder that gets the trial's own.
	Dir          string
	CLI          undertest.Location
	CLIVersion   string
	ClassPath    []string
	Properties   []cucumber.Setting
	JavaArgsFile string
	// Pending only removes the last trial.
	Pending bool
}

// Trial prepares a trial, whose JVM is told all that the JVM of a pass is, but keeps no journal.
func Trial(ctx context.Context, t TrialRequest) (Prepared, error) {
	r := Request{
		Config:       t.Config,
		Pass:         pass.Pass{Name: trial.Name, Tags: cucumber.AnyTags},
		Root:         t.Dir,
		CLI:          t.CLI,
		CLIVersion:   t.CLIVersion,
		Shard:        "1/1", // The runner gets the list of the scenarios, and not their folders.
		ClassPath:    t.ClassPath,
		Properties:   t.Properties,
		JavaArgsFile: t.JavaArgsFile,
		isTrial:      true,
	}
	prepared := Prepared{SchemaVersion: jsondoc.Version, Pass: r.Pass, Dir: files.Display(r.passDir())}
	if err := trial.Clear(t.Config, t.Dir); err != nil || t.Pending {
		return prepared, err
	}
	if err := r.requireOneCLI(); err != nil {
		return Prepared{}, err
	}
	subject := evidence.Subject{OS: runtime.GOOS}
	commands, err := subject.IdentifyCLI(r.CLI, r.CLIVersion, r.Config)
	if err != nil {
		return Prepared{}, err
	}
	if _, err := r.workingDir(); err != nil {
		return Prepared{}, err
	}
	found, err := r.inspectStack()
	if err != nil {
		return Prepared{}, err
	}
	work, gone, err := r.planTrial(ctx, t.Selection, found.profile)
	if err != nil {
		return Prepared{}, err
	}
	setup := trial.Setup{Subject: subject, StartedAt: time.Now().UTC(), Repeat: t.Repeat, Warnings: gone}
	if err := trial.Begin(t.Config, t.Dir, setup, work.plan, work.toRun); err != nil {
		return Prepared{}, err
	}
	runner, overridden, err := r.runner(work.plan, found)
	if err != nil {
		return Prepared{}, err
	}
	maps.Copy(runner.Properties, r.clientProperties(subject, commands, work.tools))
	runner.Properties[updateSnapshotsKey] = strconv.FormatBool(t.UpdateSnapshots)
	if runner.LaterRounds, err = r.laterRounds(t.Repeat, runner.Properties, found); err != nil {
		return Prepared{}, err
	}
	prepared.Scenarios, prepared.LeftOut, prepared.Runner = len(work.plan.Scenarios), work.plan.LeftOut, runner
	prepared.Notices = slices.Concat(found.notices, overridden, gone)
	return prepared, r.writeJavaArgs(runner, work.plan, found.entries)
}

// laterRounds returns, for each round but the first, the properties that send its reports to a folder of its own.
func (r Request) laterRounds(repeat int, first map[string]string, found foundOnClassPath) ([]map[string]string, error) {
	var rounds []map[string]string
	for round := 2; round <= repeat; round++ {
		properties, _, err := r.cucumberRun(trial.RoundDir(r.Root, round), found).Properties()
		if err != nil {
			return nil, err
		}
		maps.DeleteFunc(properties, func(key, value string) bool { return first[key] == value })
		rounds = append(rounds, properties)
	}
	return rounds, nil
}

// planTrial also returns a notice for each failed scenario that is gone.
func (r Request) planTrial(ctx context.Context, selection trial.Selection, profile cucumber.Profile) (plannedWork, []problem.Problem, error) {
	suite, err := r.loadSuite(profile)
	if err != nil {
		return plannedWork{}, nil, err
	}
	selected, err := selection.Select(suite.Scenarios)
	if err != nil {
		return plannedWork{}, nil, err
	}
	leg := pass.Leg{Pass: r.Pass, Dir: r.Config.Dir, Only: map[*features.Scenario]bool{}}
	for _, scenario := range selected {
		leg.Only[scenario] = true
	}
	work, err := r.planLeg(ctx, leg, suite.Scenarios)
	if err == nil && len(work.toRun) == 0 {
		first := work.plan.LeftOut[0]
		err = problem.New(trial.NoneSelected, "this machine can run none of the selected scenarios: %s",
			printable.Line(first.Reason)).At(first.Place())
	}
	return work, selection.Gone(suite.Scenarios), err
}
