package evidence_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/testkit"
	"acceptance/schema"
)

func TestPassesThatFinishAtOnceLoseNothing(t *testing.T) {
	var names []string
	passes := config.Passes{}
	for i := range 12 {
		name := fmt.Sprintf("p%d", i)
		names = append(names, name)
		passes[name] = config.Pass{Tags: "@absent"}
	}
	settings, err := json.Marshal(map[string]any{"features": []string{"."}, "root": "out", "passes": passes})
	testkit.Must(t, err)
	dir := t.TempDir()
	root := filepath.Join(dir, "out")
	testkit.Write(t, filepath.Join(dir, config.FileName), string(settings))
	testkit.Write(t, filepath.Join(dir, "a.feature"), "Feature: A\n")

	var running sync.WaitGroup
	for _, name := range names {
		preparePass(t, dir, name)
		running.Go(func() {
			if _, err := evidence.Complete(root, name, evidence.RunnerSuccess, nil); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	allPassed := evidence.Expectations{RequiredPasses: names, RequirePassed: true}
	testkit.Equal(t, evidence.Verify(root, allPassed, results.StatusOnly).OK, true)
}

func TestKillingEvidenceLeavesAValidFile(t *testing.T) {
	binary := testkit.Binary(t)
	l := preparePass(t, newProject(t), "gating")
	for i := range 2000 { // Enough to make evidence.json large, and its writing slow.
		testkit.Write(t, l.file(fmt.Sprintf("%s/%d-attachment", cucumber.AllureDir, i)), "")
	}
	newCommand := func() *exec.Cmd {
		cmd := exec.Command(binary, "evidence", "--runner-outcome=success")
		cmd.Dir = l.dir
		return cmd
	}
	began := time.Now()
	testkit.Run(t, newCommand())
	wholeRun := time.Since(began)

	// The kills are spread evenly from the start of a run to a little past its end.
	const kills, killsWithinRun = 40, 35
	for i := range kills {
		cmd := newCommand()
		testkit.Must(t, cmd.Start())
		time.Sleep(wholeRun * time.Duration(i) / killsWithinRun)
		_ = cmd.Process.Kill() // It may have ended already.
		_ = cmd.Wait()

		text := testkit.Read(t, filepath.Join(l.root, evidence.FileName))
		var document any
		testkit.Must(t, json.Unmarshal([]byte(text), &document))
		testkit.Must(t, schema.Validate("evidence", document))
	}
}
