package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"acceptance/acceptance-tools/internal/testkit"
)

// canary makes a home, and returns a function that tells whether anything has used it since it was last asked.
func canary(t *testing.T) (home string, touched func() bool) {
	home = testkit.Unpack(t, t.TempDir(), "-- .gitconfig --\n-- .config/settings --\n-- .kittify/state --\n")
	events, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, unix.Close(events)) })
	for _, dir := range []string{"", ".config", ".kittify"} {
		_, err := unix.InotifyAddWatch(events, filepath.Join(home, dir), unix.IN_ALL_EVENTS)
		testkit.Must(t, err)
	}
	return home, func() bool {
		n, _ := unix.Read(events, make([]byte, 1<<20))
		return n > 0
	}
}

const example = "gradle/example/"

func TestTheExampleChecksAndCompiles(t *testing.T) {
	p := &project{t: t, dir: sharedClone.get(t, buildClone).source, build: example + "acceptance-jvm", binary: testkit.Binary(t)}
	testkit.Succeed(t, p.tool("check", "--config", example+"acceptance.json"))
	testkit.Contains(t, p.green("compileTestJava"), "> Task :compileTestJava\n")
}

// The real CLI is slow, so one run of the example's scenarios, in three shards, has to show everything.
func TestTheExampleFromAFreshClone(t *testing.T) {
	testkit.OnlyInTestAll(t, "it installs and runs a real CLI, which takes minutes")
	p := &project{t: t, dir: filepath.Join(t.TempDir(), "the clone"), binary: testkit.Binary(t)}
	clone(t, p.dir)
	home, touched := canary(t)
	p.add(example+buildFile, fmt.Sprintf(`tasks.withType(Test).configureEach {
		environment HOME: '%[1]s', XDG_CONFIG_HOME: '%[1]s/.config', SPEC_KITTY_HOME: '%[1]s/.kittify'
	}`, home))
	run := func(shard, program string, args ...string) string {
		cmd := command(p.dir, program, args...)
		cmd.Env = append(cmd.Env, "ORG_GRADLE_PROJECT_shard="+shard, "ORG_GRADLE_PROJECT_checkpoints="+p.path("dist/checkpoints"))
		return testkit.Succeed(t, cmd).Output()
	}

	var ran []string
	for _, shard := range []string{"1", "2", "3"} {
		output := run(shard+"/3", "make", "acceptance")
		testkit.Contains(t, output, "gating: passed", "evidence: "+root+"/evidence.json")
		ran = append(ran, regexp.MustCompile(`(?m)^\[\d+ of \d+\] passed  .*\n`).FindAllString(output, -1)...)
		if shard == "1" {
			testkit.Contains(t, run("", "make", "acceptance", "PASS=wip"), "wip: failed (0 of 5 passed)")
			testkit.Contains(t, run("", "make", "acceptance", "PASS=orchestrator"), "path: 3+-agent",
				"fallback: gemini (stand-in), starts: 1\n", "orchestrator: passed (14 of 14 passed), with stand-ins")
			testkit.Contains(t, run("", "scripts/example", "acceptanceSmoke"), "agents.smoke: passed (3 of 3 passed), with stand-ins")
			testkit.Contains(t, run("", "scripts/example", "acceptanceSweep"), "regression: passed (2 of 2 passed)")
		}
		testkit.Must(t, os.Rename(p.path(example+root), p.path("leg"+shard)))
	}
	var listed struct{ Scenarios []struct{ Name string } }
	gating := testkit.Succeed(t, p.tool("list", "scenarios", "--pass=gating", "--format=json", "--config", example+"acceptance.json"))
	testkit.Must(t, json.Unmarshal([]byte(gating.Stdout), &listed))
	testkit.Equal(t, len(ran), len(listed.Scenarios))
	for _, scenario := range listed.Scenarios {
		testkit.Equal(t, strings.Count(strings.Join(ran, "\n"), " > "+scenario.Name+"\n"), 1)
	}
	testkit.Succeed(t, p.tool("report", "leg1", "leg2", "leg3", "--require-pass=regression", "--require-pass=orchestrator"))
	testkit.Contains(t, testkit.Run(t, p.tool("report", "leg1", "leg3")).Stdout, "MISSING_SHARD: shard 2/3")
	testkit.Equal(t, touched(), false)

	// The controls: the canary notices a mere read, and the CLI when nothing keeps it away.
	testkit.Read(t, filepath.Join(home, ".kittify/state"))
	testkit.Equal(t, touched(), true)
	var settings struct {
		Sandbox struct{ Env map[string]string }
	}
	testkit.Must(t, json.Unmarshal([]byte(p.read(example+"acceptance.json")), &settings))
	loose := command(t.TempDir(), p.path(example+"acceptance-jvm/build/acceptance-venv/bin/spec-kitty"), "init", "--non-interactive", "--ai", "claude")
	loose.Env = []string{"HOME=" + home, "PATH=/usr/bin:/bin"}
	for name, value := range settings.Sandbox.Env {
		loose.Env = append(loose.Env, name+"="+value)
	}
	testkit.Succeed(t, loose)
	testkit.Equal(t, touched(), true)
}

func TestTheBuildersWriteOnlyWhatAPersonWould(t *testing.T) {
	sources := testkit.Snapshot(t, testkit.Repo("gradle/example/acceptance-jvm/src/test/java/kitty/acceptance/environment"))
	var written []string
	for _, document := range regexp.MustCompile(`(?m)^    [A-Z_]+\("([^"]+)"`).FindAllStringSubmatch(sources["HandWritten.java"], -1) {
		written = append(written, document[1])
		testkit.Contains(t, testkit.Read(t, testkit.Repo("docs/example.md")), "`"+document[1]+"`")
	}
	testkit.Equal(t, slices.Compact(written), []string{
		"run_tests.py", ".kittify/config.yaml",
		"kitty-specs/{mission}/spec.md", "kitty-specs/{mission}/plan.md", "kitty-specs/{mission}/tasks.md",
		"kitty-specs/{mission}/tasks/{wp}-part.md", "src/{wp}/part.txt", "feedback-{wp}.md",
	})
	testkit.Equal(t, strings.Count(sources["HandWritten.java"], "Files.write"), 1)
	delete(sources, "HandWritten.java")
	for _, source := range sources {
		source = strings.Replace(source, "import java.io.Serializable;", "", 1)
		testkit.Lacks(t, source, "java.io", "Files", "ProcessBuilder", "python", ".kittify")
		for _, program := range regexp.MustCompile(`(?:driver\.run|Command\.of|<>\(List\.of)\("([^"]+)"`).FindAllStringSubmatch(source, -1) {
			testkit.Contains(t, "git spec-kitty", program[1])
		}
	}
}
