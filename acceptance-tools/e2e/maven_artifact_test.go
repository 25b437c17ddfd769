//go:build unix

package e2e

import (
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
