package e2e

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// Only on Linux: net/http would slow `go vet` for every other target.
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
