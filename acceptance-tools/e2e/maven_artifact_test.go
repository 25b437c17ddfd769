//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"testing"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/setup/pins"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestTheReleaseHasItsBinariesAsAMavenArtifact(t *testing.T) {
	const platform = runtime.GOOS + "-" + runtime.GOARCH
	pinned, err := pins.Load(filepath.Join(release(t), "pins-maven.json"))
	testkit.Must(t, err)
	version, build := pinned.Binary.Version, pinned.Binary.Platforms[platform]
	testkit.Equal(t, build.Location, "maven:acceptance-tools:binary:"+version+":"+platform+"@exe")

	artifact := filepath.Join(release(t), "maven-binaries/acceptance-tools/binary", version, "binary-"+version)
	digest, err := files.Digest(artifact + "-" + platform + ".exe")
	testkit.Must(t, err)
	testkit.Equal(t, digest, build.SHA256)
	testkit.Contains(t, testkit.Read(t, artifact+".pom"), "<version>"+version+"</version>")

	// A POM in the copy that a team commits would end Gradle's search there.
	for file := range testkit.Snapshot(t, filepath.Join(release(t), "maven")) {
		testkit.Lacks(t, file, "/binary/")
	}
}

func TestABuildGetsTheReleasesBinaryFromARepositoryThatWantsCredentials(t *testing.T) {
	p := newProject(t)
	// Gradle caches by the repository's address, and an earlier run may have had this port and another binary.
	prefix := "/" + p.binaryDigest()
	artifacts := http.StripPrefix(prefix, http.FileServer(http.Dir(filepath.Join(release(t), "maven-binaries"))))
	repository := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if user, password, _ := request.BasicAuth(); user != "ci" || password != "sesame" {
			w.Header().Set("WWW-Authenticate", `Basic realm="shop"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		artifacts.ServeHTTP(w, request)
	}))
	defer repository.Close()
	p.remove("release/" + binaryName)
	p.remove("release/maven-binaries")
	p.write("pins.json", p.read("release/pins-maven.json"))
	p.add(buildFile, fmt.Sprintf(`repositories.exclusiveContent {
    forRepository {
        repositories.maven { name = 'shop'; url = '%s'; allowInsecureProtocol = true; credentials(PasswordCredentials) }
    }
    filter { includeModule('acceptance-tools', 'binary') }
}`, repository.URL+prefix))

	p.green("acceptance", "-PshopUsername=ci", "-PshopPassword=sesame")
	testkit.Equal(t, p.verify("--require-passed"), 0)
	testkit.Succeed(t, p.tool("pins", "check"))
}
