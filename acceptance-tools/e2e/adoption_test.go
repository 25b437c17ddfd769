//go:build unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// clone returns a clone, from a git URL, of the working tree as it would be committed.
func clone(t *testing.T) string {
	t.Helper()
	testkit.Binary(t) // Skips under -short.
	origin, dir := t.TempDir(), filepath.Join(t.TempDir(), "the clone")
	testkit.Git(t, origin, "init", "--quiet", "--bare", "--initial-branch=main")
	for _, args := range [][]string{{"add", "--all"}, {"commit", "--quiet", "--message=Working tree"}} {
		testkit.Git(t, testkit.Repo(), append([]string{"--git-dir", origin, "--work-tree", "."}, args...)...)
	}
	testkit.Git(t, origin, "clone", "--quiet", "file://"+origin, dir)
	return dir
}

// adopt runs init in a folder, and returns what it says to add to the build.
func (p *project) adopt(release string, args ...string) map[string]string {
	p.t.Helper()
	var result struct {
		Additions []struct{ File, Lines string }
	}
	printed := testkit.Succeed(p.t, p.tool(append([]string{"init", "--format=json", "--pins", filepath.Join(release, "pins.json")}, args...)...))
	testkit.Must(p.t, json.Unmarshal([]byte(printed.Stdout), &result))
	additions := map[string]string{}
	for _, addition := range result.Additions {
		additions[addition.File] = addition.Lines
	}
	return additions
}

// firstFiveMinutes runs what the README has a newcomer run.
func (p *project) firstFiveMinutes() {
	p.t.Helper()
	commit := testkit.Commit(p.t, p.dir)
	testkit.Succeed(p.t, p.tool("check"))
	testkit.Succeed(p.t, p.tool("pins", "check"))
	testkit.Contains(p.t, p.green("-Ppass=gating", "acceptance"), "gating: passed (1 of 1 passed)")
	testkit.Contains(p.t, p.green("-Ppass=wip"), "wip: passed (0 of 0 passed)")
	testkit.Succeed(p.t, p.tool("verify-artifact", "--require-passed", "--expect-commit", commit))
	testkit.Equal(p.t, testkit.Git(p.t, p.dir, "status", "--porcelain"), "")
	testkit.Equal(p.t, testkit.Run(p.t, command(p.dir, "git", "grep", "--fixed-strings", testkit.Repo())).Stdout, "")
}

func TestAdoption(t *testing.T) {
	source, installed := clone(t), t.TempDir()
	dist := filepath.Join(installed, "dist")
	testkit.Succeed(t, command(source, "make", "dist", "PLATFORMS="+runtime.GOOS+"-"+runtime.GOARCH))
	testkit.Must(t, os.Rename(filepath.Join(source, "dist"), dist))
	install := command(source, "scripts/go", "install", "-trimpath", "-tags=urfave_cli_no_docs", "./acceptance-tools")
	install.Env = append(install.Env, "GOBIN="+installed, "CGO_ENABLED=0")
	testkit.Succeed(t, install)
	testkit.Must(t, os.RemoveAll(source))

	t.Run("another folder builds the same bytes", func(t *testing.T) {
		testkit.Equal(t, testkit.Read(t, filepath.Join(dist, binaryName)) == testkit.Read(t, testkit.Binary(t)), true)
	})
	t.Run("from dist, in Kotlin", func(t *testing.T) {
		p := &project{t: t, dir: t.TempDir(), binary: filepath.Join(dist, binaryName)}
		testkit.Equal(t, len(p.adopt(dist)), 0)
		testkit.Contains(t, p.read("settings.gradle.kts"), `include("acceptance-jvm")`)
		p.firstFiveMinutes()
		p.green("--refresh-dependencies", "-Ppass=gating", "acceptance") // Verifies what only an empty cache would.
	})
	t.Run("from a clone, in Groovy", func(t *testing.T) {
		p := &project{t: t, dir: t.TempDir(), binary: filepath.Join(installed, "acceptance-tools")}
		p.adopt(dist, "--dsl=groovy")
		p.firstFiveMinutes()
	})
	t.Run("in a build whose CLI is another of its projects", func(t *testing.T) {
		p := &project{t: t, dir: testkit.Unpack(t, t.TempDir(), testkit.Read(t, "testdata/existing.txtar")), binary: filepath.Join(dist, binaryName)}
		additions := p.adopt(dist)
		testkit.Equal(t, len(additions), 2)
		for file, lines := range additions {
			p.write(file, strings.Replace(lines, `"path/to/your/cli"`, `tasks.getByPath(':shop:installDist').with { files("$destinationDir/bin").builtBy(it) }`, 1)+p.read(file))
		}
		p.firstFiveMinutes()
	})
}
