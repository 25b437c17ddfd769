//go:build unix

package setup

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/setup/pins"
	"acceptance/acceptance-tools/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the generated files instead of comparing them")

const (
	checkFile   = ".github/workflows/acceptance-check.yml"
	nightlyFile = ".github/workflows/acceptance-nightly.yml"
)

type step struct {
	Name, If, Uses, Run string
	With                map[string]any
	Tolerated           bool `yaml:"continue-on-error"`
	Minutes             int  `yaml:"timeout-minutes"`
}

type workflow struct {
	On   map[string]any
	Jobs map[string]struct {
		If, Needs string
		Minutes   int `yaml:"timeout-minutes"`
		Env       map[string]string
		Strategy  map[string]any
		Steps     []step
	}
}

func parse(t *testing.T, text string) (w workflow) {
	t.Helper()
	testkit.Must(t, yaml.Unmarshal([]byte(text), &w))
	return w
}

// from returns the steps from the one with that name on.
func from(steps []step, name string) []step {
	return steps[slices.IndexFunc(steps, func(s step) bool { return s.Name == name }):]
}

func example(t *testing.T) workflows {
	t.Helper()
	settings, err := config.Load(testkit.Repo("gradle/example", config.FileName))
	testkit.Must(t, err)
	release, err := pins.Load(testkit.Repo(pins.FileName))
	testkit.Must(t, err)
	w := workflowsOf(testkit.Repo(), settings, "gradle/example/acceptance-jvm", release)
	w.Pins, w.Python, w.FromSource = "dist/dev/pins.json", true, true
	return w
}

func rendered(t *testing.T, w workflows) map[string]string {
	t.Helper()
	var d draft
	w.addTo(&d)
	testkit.Must(t, d.err)
	return d.contents
}

func TestTheExampleAndInitShareTheirSources(t *testing.T) {
	want := rendered(t, example(t))
	want["acceptance-tools/internal/setup/templates/verification-metadata.xml.tmpl"] = testkit.Read(t, testkit.Repo("gradle/example/acceptance-jvm/gradle/verification-metadata.xml"))
	for name, text := range want {
		if *update {
			testkit.Write(t, testkit.Repo(name), text)
		} else if testkit.Read(t, testkit.Repo(name)) != text {
			t.Errorf("%s is out of date; run `make generate`", name)
		}
	}
}

func TestThePullRequestNeedsNoJDK(t *testing.T) {
	text := testkit.Read(t, testkit.Repo(checkFile))
	testkit.Contains(t, fmt.Sprint(parse(t, text).On), "map[pull_request:map[paths:[gradle/example/acceptance-jvm/** gradle/example/tests/regression/** gradle/example/tests/scenarios/** ")
	testkit.Contains(t, text, "run: acceptance-tools check --config gradle/example/acceptance.json --format github")
	testkit.Lacks(t, text, "setup-java", "setup-gradle", "run: gradle", "scripts/gradle")
	testkit.Lacks(t, rendered(t, workflows{Home: ".", Pins: "pins.json"})[checkFile], "setup-")
}

func TestTheNightly(t *testing.T) {
	nightly := parse(t, testkit.Read(t, testkit.Repo(nightlyFile)))
	testkit.Equal(t, fmt.Sprint(nightly.On), "map[schedule:[map[cron:17 2 * * *]] workflow_dispatch:<nil>]")
	job := nightly.Jobs["acceptance-bdd"]
	testkit.Equal(t, fmt.Sprint(job.If, job.Strategy), "map[fail-fast:false matrix:map[os:[ubuntu-latest macos-latest windows-latest]]]")
	testkit.Equal(t, from(job.Steps, "Start from an empty evidence root")[0].Run, `rm -rf -- "$EVIDENCE"`)

	steps := from(job.Steps, "Gating pass")
	gating, wip, sweep, verify, upload := steps[0], steps[1], steps[2], steps[3], steps[4]
	testkit.Equal(t, []any{gating.If, gating.Tolerated, wip.If, wip.Tolerated, verify.If, upload.If}, []any{"", false, "${{ !cancelled() }}", true, "always()", "always()"})
	testkit.Contains(t, gating.Run, "-Ppass=gating acceptance")
	testkit.Contains(t, wip.Run, "-Ppass=wip acceptance")
	testkit.Contains(t, sweep.Run, "acceptanceSweep")
	testkit.Contains(t, verify.Run, "acceptance-tools verify-artifact", "--expect-commit", "--expect-run")
	testkit.Equal(t, min(gating.Minutes, wip.Minutes, sweep.Minutes) > 0 && gating.Minutes+wip.Minutes+sweep.Minutes < job.Minutes, true)
	testkit.Equal(t, upload.With, map[string]any{
		"name": "acceptance-bdd-results-${{ matrix.os }}", "path": "gradle/example/acceptance-jvm/build/acceptance/",
		"if-no-files-found": "error", "retention-days": 30, "overwrite": true,
	})
	report := nightly.Jobs["report"]
	testkit.Equal(t, []string{report.Needs, report.If}, []string{"acceptance-bdd", "always()"})
	testkit.Contains(t, from(report.Steps, "Report")[0].Run, "acceptance-tools report legs/* --expect-os linux,darwin,windows")

	sharded := parse(t, rendered(t, workflows{Shards: []int{1, 2}})[nightlyFile]).Jobs["acceptance-bdd"]
	testkit.Equal(t, sharded.Env["ORG_GRADLE_PROJECT_shard"], "${{ matrix.shard }}/2")
	testkit.Equal(t, from(sharded.Steps, "Upload the evidence")[0].With["name"], "acceptance-bdd-results-${{ matrix.os }}-shard-${{ matrix.shard }}")
}

func TestActionlintAcceptsEveryWorkflow(t *testing.T) {
	all, err := filepath.Glob(testkit.Repo(".github/workflows/*.yml"))
	testkit.Must(t, err)
	consumer := example(t)
	consumer.FromSource, consumer.BuildsWheel, consumer.Shards, consumer.Regression = false, true, []int{1, 2}, "it's: here"
	for name, text := range rendered(t, consumer) {
		all = append(all, filepath.Join(t.TempDir(), name))
		testkit.Write(t, all[len(all)-1], text)
	}
	testkit.Equal(t, len(all), 6)
	testkit.Succeed(t, exec.Command(testkit.Tool(t, "actionlint"), all...))
	testkit.Contains(t, testkit.Read(t, testkit.Repo(".github/workflows/release.yml")), `"$govulncheck" ./...`, "scripts/reproduced")
}

func TestTheWorkflowsRunOnlyThePinnedBinary(t *testing.T) {
	dir, script := t.TempDir(), from(parse(t, testkit.Read(t, testkit.Repo(checkFile))).Jobs["acceptance-check"].Steps, "Get the pinned acceptance-tools")[0].Run
	testkit.Write(t, filepath.Join(dir, "the binary"), "pinned")
	digest, err := files.Digest(filepath.Join(dir, "the binary"))
	testkit.Must(t, err)
	get := func(location string) (testkit.Result, string) {
		temp := t.TempDir()
		testkit.Write(t, filepath.Join(dir, "pins.json"), fmt.Sprintf(`{"binary": {"platforms": {"darwin-arm64": {"location": %q, "sha256": %q}}}}`, location, digest))
		cmd := exec.Command("bash", "-eo", "pipefail", "-c", script)
		cmd.Dir, cmd.Env = dir, []string{
			"PATH=" + filepath.Dir(testkit.Tool(t, "jq")) + ":" + os.Getenv("PATH"), "PINS=pins.json",
			"RUNNER_OS=macOS", "RUNNER_ARCH=ARM64", "RUNNER_TEMP=" + temp, "GITHUB_PATH=" + temp + "/path",
		}
		return testkit.Run(t, cmd), testkit.Snapshot(t, temp)["path"]
	}
	for _, location := range []string{"the binary", "file://" + dir + "/the%20binary"} {
		_, path := get(location)
		testkit.Equal(t, testkit.Read(t, strings.TrimSpace(path)+"/acceptance-tools"), "pinned")
	}
	refused, path := get("pins.json")
	testkit.Equal(t, []any{refused.Status, path}, []any{1, ""})
	testkit.Contains(t, refused.Stdout, digest)
}

func TestThisRepositoryKeepsToItsPins(t *testing.T) {
	compared, err := pins.Check(testkit.Repo(pins.FileName), nil)
	testkit.Must(t, err)
	for _, p := range compared.Problems {
		if !strings.HasPrefix(p.Message, "binary.") { // Between releases, dist/ may hold a later build.
			t.Error(p)
		}
	}
	testkit.Contains(t, fmt.Sprint(compared.Compared), "{go ", "{jdk ", "{gradle.version ", "{wheel.version ", "{wheel.sha256 ")
}
