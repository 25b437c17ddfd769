//go:build linux

package sandbox_test

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

const token = "t0ps3cret"

// suite runs testdata/client under real Cucumber, with the Java client as glue.
type suite struct {
	classes, binary string
}

// cucumberRun is what one JVM did.
type cucumberRun struct {
	testkit.Result
	dir string
}

func compileClient(t *testing.T) suite {
	t.Helper()
	s := suite{t.TempDir(), testkit.Binary(t)}
	args := []string{"--release", "17", "-Xlint:all,-path", "-Werror", "-proc:none", "-cp", testkit.CucumberClasspath(t), "-d", s.classes, "testdata/client/Steps.java"}
	sources := testkit.Repo("gradle", "driver", "src", "main", "java")
	for name := range testkit.Snapshot(t, sources) {
		args = append(args, filepath.Join(sources, name))
	}
	testkit.Succeed(t, testkit.Java(t, "javac", args...))
	return s
}

func (s suite) run(t *testing.T, tag string, properties ...string) cucumberRun {
	t.Helper()
	dir := testkit.Unpack(t, t.TempDir(), `
-- acceptance.json --
{"sandbox": {"env": {"FIXED": "fixed", "NOTES": "../../../../notes"}, "pass_env": ["TOKEN"], "writable": ["notes"]}}
-- the cli/shop --
#!/bin/sh
echo "under test: $FIXED $TOKEN"
-- tmp/.keep --
`)
	testkit.Must(t, os.Chmod(filepath.Join(dir, "the cli", "shop"), 0o755))
	feature, err := filepath.Abs("testdata/client/client.feature")
	testkit.Must(t, err)
	cmd := testkit.Java(t, "java", slices.Concat([]string{
		"-XX:TieredStopAtLevel=1", "-cp", s.classes + ":" + testkit.CucumberClasspath(t), "-Dacceptance.binary=" + s.binary,
		"-Dacceptance.config=" + filepath.Join(dir, "acceptance.json"), "-Dacceptance.cli.dir=" + filepath.Join(dir, "the cli"),
	}, properties, []string{
		"io.cucumber.core.cli.Main", "--threads", "4", "--glue", "client", "--glue", "acceptancetools.driver.cucumber",
		"--plugin", "json:" + filepath.Join(dir, "cucumber.json"), "--tags", tag, feature,
	})...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "LANG=C", "LC_ALL=C", "TOKEN=" + token, "TMPDIR=" + filepath.Join(dir, "tmp")}
	return cucumberRun{testkit.Run(t, cmd), dir}
}

func (r cucumberRun) sandboxes(t *testing.T) []string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(r.dir, "tmp", "acceptance-*"))
	testkit.Must(t, err)
	return found
}

// attachments returns each scenario's, as "name|media type|text".
func (r cucumberRun) attachments(t *testing.T) map[string]string {
	t.Helper()
	type step struct {
		Embeddings []struct {
			Name, Data string
			MimeType   string `json:"mime_type"`
		}
	}
	var features []struct {
		Elements []struct {
			Name         string
			Steps, After []step
		}
	}
	testkit.Must(t, json.Unmarshal([]byte(testkit.Read(t, filepath.Join(r.dir, "cucumber.json"))), &features))
	all := map[string]string{}
	for _, scenario := range features[0].Elements {
		for _, step := range slices.Concat(scenario.Steps, scenario.After) {
			for _, embedding := range step.Embeddings {
				text, err := base64.StdEncoding.DecodeString(embedding.Data)
				testkit.Must(t, err)
				all[scenario.Name] += embedding.Name + "|" + embedding.MimeType + "|" + string(text)
			}
		}
	}
	return all
}

func TestJavaClient(t *testing.T) {
	s := compileClient(t)

	t.Run("drives parallel scenarios under LANG=C", func(t *testing.T) {
		run := s.run(t, "@good")
		testkit.Contains(t, run.Output(), "8 scenarios", "8 passed")
		testkit.Equal(t, run.Status, 0)
		testkit.Equal(t, run.sandboxes(t), nil)
		testkit.Equal(t, testkit.Living(t, filepath.Join(run.dir, "notes", "pids")), nil)
		attached := run.attachments(t)
		testkit.Contains(t, attached["results"], "shop '***'|text/plain|$ shop '***'\nexited 0", "--- stdout\nout\n--- stderr\nerr\n")
		testkit.Lacks(t, attached["results"], token)
		testkit.Contains(t, attached["text"], "café 😀")
		testkit.Contains(t, attached["endings"], "timed out")
		testkit.Contains(t, attached["background"], "--- stdout\nup\n")
		testkit.Contains(t, attached["threads"], "--- stdout\nfrom a thread\n", "--- stdout\nfrom a hook\n")
		testkit.Contains(t, attached["parallel two"], "touch two|")
		testkit.Lacks(t, attached["parallel two"], "one", "three")
	})

	t.Run("keeps only the sandbox of a failed scenario, and says how to rerun", func(t *testing.T) {
		run := s.run(t, "@keep", "-Dacceptance.keepSandbox=true", "-Dcucumber.object-factory=io.cucumber.core.backend.DefaultObjectFactory")
		testkit.Equal(t, run.Status, 1)
		testkit.Equal(t, len(run.sandboxes(t)), 1)
		advice := regexp.MustCompile(`Kept the sandbox of "fails".*\n  rerun: (.*)\n  remove: (.*)`).FindStringSubmatch(run.Stderr)
		if advice == nil {
			t.Fatal(run.Output())
		}
		again := testkit.Run(t, exec.Command("sh", "-c", advice[1]))
		testkit.Equal(t, again.Status, 3)
		testkit.Equal(t, again.Stdout, "it's in a b\n")
		testkit.Succeed(t, exec.Command("sh", "-c", advice[2]))
		testkit.Equal(t, run.sandboxes(t), nil)
	})

	t.Run("fails a scenario whose background command never started", func(t *testing.T) {
		run := s.run(t, "@unnoticed or @keep", "-Dacceptance.keepSandbox=false")
		testkit.Contains(t, run.Output(), "3 scenarios", "2 failed", `COMMAND_NOT_FOUND: "no-such-server"`)
		testkit.Equal(t, run.sandboxes(t), nil)
	})

	t.Run("makes a sandbox only when one is needed, and explains a failure", func(t *testing.T) {
		run := s.run(t, "@lazy", "-Dacceptance.cli.dir=no-such-folder")
		testkit.Contains(t, run.Output(), "1 passed", "1 failed", `BAD_PATH: "no-such-folder" is not a folder`)
	})

	t.Run("a killed JVM takes its commands with it", func(t *testing.T) {
		run := s.run(t, "@killed")
		testkit.Equal(t, run.Status, -1)
		pids := filepath.Join(run.dir, "notes", "pids")
		testkit.Equal(t, len(strings.Fields(testkit.Read(t, pids))), 2)
		testkit.Eventually(t, "the server has gone", func() bool { return testkit.Living(t, pids) == nil })
	})
}
