// Package trial chooses and judges the scenarios that somebody runs by hand, to try them or to update their snapshots.
// A trial proves nothing, so it keeps its files apart from the evidence.
package trial

import (
	"os"
	"path/filepath"
	"strconv"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/suite/features"
)

// Name is that of a trial's folder, which holds its plan and the runner's reports.
const Name = "trial"

// MaxRepeat is the most rounds that a trial may have.
const MaxRepeat = 1000

const planFile = "plan.json"

// plan is what Begin leaves for Judge.
type plan struct {
	Scenarios []pass.Planned `json:"scenarios"`
	LeftOut   []pass.Planned `json:"left_out"`
	Snapshots snapshots      `json:"snapshots"`
	// Features has the digest of each file that the scenarios are in.
	Features map[string]string `json:"features"`
	Setup
}

// Setup is what a trial tests, when, and how often.
type Setup struct {
	Subject   evidence.Subject `json:"subject"`
	StartedAt time.Time        `json:"started_at"`
	// Repeat is how many rounds there are. Each runs every scenario once, in a JVM of its own.
	Repeat int `json:"repeat"`
	// Warnings name the failed scenarios that were asked for, and are gone.
	Warnings []problem.Problem `json:"warnings"`
}

// RoundDir returns the folder for the runner's reports of a round, which counts from 1.
func RoundDir(parent string, round int) string {
	if round == 1 {
		return filepath.Join(parent, Name)
	}
	return filepath.Join(parent, Name, "round-"+strconv.Itoa(round))
}

// Clear removes the last trial from the folder parent, which is absolute. It refuses to touch the evidence.
func Clear(c *config.Config, parent string) error {
	dir := filepath.Join(parent, Name)
	if files.Within(c.Root, dir) || files.Within(dir, c.Root) {
		return problem.New(problem.Usage, "a trial cannot keep its files in %s, since the evidence lies in %s",
			files.Display(dir), files.Display(c.Root)).WithHint("give one of the two another folder")
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 { // If it cannot be read, removing it fails too.
		if _, err := os.Lstat(filepath.Join(dir, planFile)); err != nil {
			return problem.New(problem.Usage, "%s holds files that are not of a trial", files.Display(dir)).
				WithHint("remove them, or name another folder")
		}
	}
	return os.RemoveAll(dir)
}

// Begin writes down what is to run, and how the files and the snapshots of those scenarios are now.
func Begin(c *config.Config, parent string, setup Setup, planned pass.Plan, toRun []*features.Scenario) error {
	before, err := snapshotsIn(c.Dir, snapshotFolders(c.Dir, toRun))
	if err != nil {
		return err
	}
	return jsondoc.Write(filepath.Join(parent, Name, planFile),
		plan{Scenarios: planned.Scenarios, LeftOut: planned.LeftOut, Snapshots: before, Features: digestsOf(c, planned.Scenarios), Setup: setup})
}

// digestsOf returns the digest of each of the scenarios' files, or "" for one that cannot be read.
func digestsOf(c *config.Config, scenarios []pass.Planned) map[string]string {
	digests := map[string]string{}
	for _, scenario := range scenarios {
		if _, isKnown := digests[scenario.File]; !isKnown {
			digests[scenario.File], _ = files.Digest(c.Path(scenario.File))
		}
	}
	return digests
}
