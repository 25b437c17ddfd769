// Package sweep runs the standing checks through the same driver and sandbox as the scenarios, into the same evidence.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/driver/sandbox"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/regression/records"
)

// Request says which records to run.
type Request struct {
	Config *config.Config
	Store  records.Store
	// ID picks one record, enabled or not. Otherwise the enabled records of Kind run.
	ID, Kind string
	// Path are folders for the front of each sandbox's PATH.
	Path []string
	// Wheel or CLIVersion names the CLI under test, if there is one.
	Wheel, CLIVersion string
	Parallel          int
	// Progress gets a line as each record ends.
	Progress io.Writer
}

// Begin records the pass regression as incomplete.
func Begin(r Request) (evidence.Setup, error) {
	filter := "kind " + r.Kind
	if r.ID != "" {
		if _, err := r.Store.Find(r.ID); err != nil {
			return evidence.Setup{}, err
		}
		filter = "id " + r.ID
	}
	setup := evidence.Setup{
		Kind: evidence.Regression, Pass: pass.Pass{Name: config.RegressionPass, Tags: filter, Gates: true},
		Subject: evidence.Observe(r.Config.Dir, r.Config.Root), StartedAt: time.Now().UTC(),
	}
	return setup, evidence.Begin(r.Config.Root, setup)
}

// Run sweeps the records into the pass regression. If ctx ends first, the pass is incomplete.
func Run(ctx context.Context, r Request) (evidence.Judged, error) {
	setup, err := Begin(r)
	if err != nil {
		return evidence.Judged{}, err
	}
	root, entries := r.Config.Root, r.selected()
	if err := setup.Identify(r.Wheel, r.CLIVersion); err != nil {
		return evidence.Judged{}, errors.Join(err, evidence.Abandon(root, setup, err))
	}
	if err := evidence.Announce(root, setup, r.plan(entries)); err != nil {
		return evidence.Judged{}, err
	}
	sweep := results.Sweep{SchemaVersion: jsondoc.Version, StartedAt: setup.StartedAt, Checks: []results.Check{}}
	dir := filepath.Join(root, config.RegressionPass)
	for i, check := range r.runAll(ctx, entries) {
		if check != nil {
			sweep.Checks = append(sweep.Checks, *check)
			err = errors.Join(err, raise(dir, entries[i].Record, *check, setup.Subject))
		}
	}
	junit, junitErr := sweep.JUnit()
	err = errors.Join(err, junitErr, files.Replace(filepath.Join(dir, cucumber.JUnitFile), junit), jsondoc.Write(filepath.Join(dir, evidence.SweepFile), sweep))
	if err != nil {
		return evidence.Judged{}, err
	}
	return evidence.Complete(root, func() evidence.Setup { return setup }, config.RegressionPass, ctx.Err() == nil)
}

// selected takes a record whose kind cannot be read for a nightly one, so that it fails instead of vanishing.
func (r Request) selected() []records.Entry {
	return slices.DeleteFunc(r.Store.List(), func(e records.Entry) bool {
		if r.ID != "" {
			return e.ID() != r.ID
		}
		return !e.Record.IsEnabled() || (e.Record.Kind == records.Smoke) != (r.Kind == records.Smoke)
	})
}

func (r Request) plan(entries []records.Entry) pass.Plan {
	planned := make([]pass.Planned, len(entries))
	for i, e := range entries {
		planned[i] = pass.Planned{ID: e.ID(), File: files.Relative(r.Config.Dir, e.File), Line: 1, Name: cmp.Or(e.Record.Name, e.ID())}
	}
	return pass.Whole(planned)
}

// runAll returns each entry's result, or nil for one that ctx cut short.
func (r Request) runAll(ctx context.Context, entries []records.Entry) []*results.Check {
	checks, slots := make([]*results.Check, len(entries)), make(chan struct{}, r.Parallel)
	var running sync.WaitGroup
	var progress sync.Mutex
	done := 0
	for i, entry := range entries {
		if slots <- struct{}{}; ctx.Err() != nil {
			break
		}
		running.Go(func() {
			defer func() { <-slots }()
			if check := r.runOne(ctx, entry); ctx.Err() == nil {
				progress.Lock()
				defer progress.Unlock()
				checks[i], done = &check, done+1
				fmt.Fprintf(r.Progress, "[%d/%d] %s\n", done, len(entries), describe(check))
			}
		})
	}
	running.Wait()
	return checks
}

func describe(check results.Check) string {
	if len(check.Failures) == 0 {
		return "passed " + check.ID
	}
	lines := []string{"failed " + check.ID}
	for _, f := range check.Failures {
		lines = append(lines, f.Check+": "+f.Message)
	}
	return strings.Join(lines, "\n  ")
}

func (r Request) runOne(ctx context.Context, entry records.Entry) results.Check {
	began := time.Now()
	limit, _ := time.ParseDuration(cmp.Or(entry.Record.Config.Timeout, r.Config.Regression.Timeout)) // A bad one is a problem below.
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	t := trial{
		ctx: ctx, config: r.Config, record: entry.Record.Config, failures: []results.CheckFailure{},
		options: sandbox.Options{Path: r.Path, PassEnv: r.Config.Regression.PassEnv},
	}
	for _, p := range entry.Problems {
		t.fail(results.CheckFailure{Check: "record", Message: p.Message})
	}
	if len(entry.Problems) == 0 {
		modes()[t.record.Mode()](&t)
	}
	return results.Check{
		ID: entry.ID(), Name: cmp.Or(entry.Record.Name, entry.ID()), File: files.Relative(r.Config.Dir, entry.File),
		Commit: t.commit, DurationMS: time.Since(began).Milliseconds(), Failures: t.failures,
	}
}
