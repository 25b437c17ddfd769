//go:build unix

package e2e

import (
	"os"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/testkit"
)

func (p *project) binaryDigest() string {
	p.t.Helper()
	digest, err := files.Digest(p.path("release/" + binaryName))
	testkit.Must(p.t, err)
	return digest
}

func TestAChangedBinaryIsRefusedBeforeItRuns(t *testing.T) {
	p := newProject(t)
	testkit.Must(t, os.Chmod(p.path("release/"+binaryName), 0o644))
	p.write("pins.json", "\ufeff"+strings.ReplaceAll(p.read("pins.json"), "\n", "\r\n"))
	p.green("acceptancePrepare")
	p.remove(root)

	pinned, binary := p.binaryDigest(), []byte(p.read("release/"+binaryName))
	binary[len(binary)-1]++
	p.write("release/"+binaryName, string(binary))
	testkit.Contains(t, p.red("acceptancePrepare"), "Reusing configuration cache", pinned, p.binaryDigest())
	if _, err := os.Stat(p.path(root)); err == nil {
		t.Error("the changed binary ran")
	}
}
