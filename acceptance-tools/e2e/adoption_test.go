//go:build unix

package e2e

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// adopt runs init in a folder, and returns what it says to add to the build.
func (p *project) adopt(release string, args ...string) map[string]string {
	p.t.Helper()
	var result struct {
		Additions []struct{ File, Lines string }
	}
	args = append([]string{"init", "--format=json", "--pins", filepath.Join(release, "pins.json")}, args...)
	printed := testkit.Succeed(p.t, p.tool(args...))
	testkit.Must(p.t, json.Unmarshal([]byte(printed.Stdout), &result))
	additions := map[string]string{}
	for _, addition := range result.Additions {
		additions[addition.File] = addition.Lines
	}
	return additions
}

// firstFiveMinutes runs what the README has a newcomer run. The first build also gets gradleFlags.
func (p *project) firstFiveMinutes(gradleFlags ...string) {
	p.t.Helper()
	commit := testkit.Commit(p.t, p.dir)
	testkit.Succeed(p.t, p.tool("check"))
	testkit.Succeed(p.t, p.tool("pins", "check"))
	testkit.Contains(p.t, p.green(append(gradleFlags, "-Ppass=gating", "acceptance")...), "gating: passed (1 of 1 passed)")
	testkit.Contains(p.t, p.green("-Ppass=wip"), "wip: passed (0 of 0 passed)")
	testkit.Succeed(p.t, p.tool("verify-artifact", "--require-passed", "--expect-commit", commit))
	testkit.Equal(p.t, testkit.Git(p.t, p.dir, "status", "--porcelain"), "")
	testkit.Equal(p.t, testkit.Run(p.t, command(p.dir, "git", "grep", "--fixed-strings", testkit.Repo())).Stdout, "")
}

func TestAdoptionFromAReleaseInKotlin(t *testing.T) {
	p := &project{t: t, dir: t.TempDir(), binary: filepath.Join(release(t), binaryName)}
	testkit.Equal(t, len(p.adopt(release(t))), 0)
	testkit.Contains(t, p.read("settings.gradle.kts"), `include("acceptance-jvm")`)
	p.firstFiveMinutes("--refresh-dependencies") // Verifies what only an empty cache would.
}

func TestAdoptionFromACloneInGroovy(t *testing.T) {
	p := &project{t: t, dir: t.TempDir(), binary: sharedClone.get(t, buildClone).installed}
	p.adopt(release(t), "--dsl=groovy")
	p.firstFiveMinutes()
}

func TestAdoptionInABuildWhoseCLIIsAnotherOfItsProjects(t *testing.T) {
	const installDist = `tasks.getByPath(':shop:installDist').with { files("$destinationDir/bin").builtBy(it) }`
	p := &project{t: t, dir: t.TempDir(), binary: filepath.Join(release(t), binaryName)}
	testkit.Unpack(t, p.dir, testkit.Read(t, "testdata/existing.txtar"))
	additions := p.adopt(release(t))
	testkit.Equal(t, len(additions), 2)
	for file, lines := range additions {
		p.write(file, strings.Replace(lines, `"path/to/your/cli"`, installDist, 1)+p.read(file))
	}
	p.firstFiveMinutes()
}
