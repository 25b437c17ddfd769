//go:build unix

package e2e

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"acceptance/acceptance-tools/internal/files"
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

func TestBadPinsNameTheCause(t *testing.T) {
	p := newProject(t)
	good := p.read("pins.json")
	for cause, pins := range map[string]string{
		"cannot be read as JSON":  "{",
		"has no binary.platforms": "{}",
		"not 64 hex digits":       strings.Replace(good, p.binaryDigest(), "../..", 1),
		"NoSuchFileException":     strings.Replace(good, "release/", "absent/", 1),
	} {
		p.write("pins.json", pins)
		testkit.Contains(t, p.red("acceptanceCheck"), cause)
	}
	p.remove("pins.json")
	testkit.Contains(t, p.red("acceptanceCheck"), "There is no pins.json")
}

func TestABinaryGivenByURLIsFetchedOnce(t *testing.T) {
	p := newProject(t)
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.ServeFile(w, r, p.path("release"+r.URL.Path))
	}))
	defer server.Close()

	p.add("release/"+binaryName, rand.Text()) // Still runs, and is in nobody's cache.
	testkit.Succeed(t, p.tool("pins", "record", "release", "--base-url", server.URL))
	pinned, good := p.binaryDigest(), p.read("release/"+binaryName)
	cached := filepath.Join(cmp.Or(os.Getenv("GRADLE_USER_HOME"), filepath.Join(os.Getenv("HOME"), ".gradle")), "caches/acceptance-tools", pinned)
	t.Cleanup(func() { testkit.Must(t, os.RemoveAll(cached)) })

	testkit.Contains(t, p.red("acceptancePrepare", "--offline"), "offline")
	p.add("release/"+binaryName, "tampered")
	testkit.Contains(t, p.red("acceptancePrepare"), pinned, p.binaryDigest())
	testkit.Equal(t, len(testkit.Snapshot(t, cached)), 0)

	p.write("release/"+binaryName, good)
	requests.Store(0)
	p.green("acceptancePrepare")
	p.green("acceptancePrepare", "--offline")
	testkit.Equal(t, requests.Load(), 1)

	testkit.Write(t, filepath.Join(cached, "acceptance-tools"), "damaged")
	p.green("acceptancePrepare")
	testkit.Equal(t, requests.Load(), 2)
}
