package pins_test

import (
	"debug/macho"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// buildForMacOS builds a program with the release's own function, in a new folder. The program is tiny, since
// acceptance-tools takes a minute to compile for another system.
func buildForMacOS(t *testing.T, body string) string {
	t.Helper()
	testkit.Tool(t, "go")
	dir := testkit.Unpack(t, t.TempDir(),
		"-- go.mod --\nmodule tiny\n-- acceptance-tools/main.go --\npackage main\nfunc main() {"+body+"}\n")
	const script = `source "$1" && use_go && repo=$2 && build_binary darwin arm64 built`
	testkit.Succeed(t, exec.Command("bash", "-c", script, "build", testkit.Repo("scripts/common.sh"), dir))
	return filepath.Join(dir, "built")
}

func uuidOf(t *testing.T, path string) string {
	t.Helper()
	const loadUUID, headerSize = 0x1b, 8
	file, err := macho.NewFile(strings.NewReader(testkit.Read(t, path)))
	testkit.Must(t, err)
	for _, load := range file.Loads {
		if file.ByteOrder.Uint32(load.Raw()) == loadUUID {
			return string(load.Raw()[headerSize:])
		}
	}
	t.Fatal("the binary has no LC_UUID")
	return ""
}

func TestAMacOSBinaryHasAUUIDOfItsOwnAndStillReproduces(t *testing.T) {
	first, again, other := buildForMacOS(t, "print(1)"), buildForMacOS(t, "print(1)"), buildForMacOS(t, "print(2)")
	if testkit.Read(t, first) != testkit.Read(t, again) {
		t.Error("the same source gave other bytes in another folder")
	}
	if uuidOf(t, first) == uuidOf(t, other) {
		t.Error("two programs have the same UUID")
	}
}
