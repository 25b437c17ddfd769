//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/testkit"
)

// bareToolchain returns a copy of scripts/toolchain with other pins, on a machine without Gradle or micromamba.
func bareToolchain(t *testing.T, dir, pins string) func(name string) testkit.Result {
	t.Helper()
	testkit.Must(t, os.CopyFS(filepath.Join(dir, "scripts"), os.DirFS(testkit.Repo("scripts"))))
	testkit.Write(t, filepath.Join(dir, "pins.json"), pins)
	bin := t.TempDir()
	for program := range strings.FieldsSeq("bash basename cat curl cut dirname grep mkdir rm sed sha256sum shasum touch unzip") {
		if path, err := exec.LookPath(program); err == nil {
			testkit.Must(t, os.Symlink(path, filepath.Join(bin, program)))
		}
	}
	return func(name string) testkit.Result {
		cmd := exec.Command(filepath.Join(dir, "scripts", "toolchain"), name)
		cmd.Env = []string{"PATH=" + bin, "HOME=" + dir, "GRADLE_DISTRIBUTIONS=file://" + dir}
		return testkit.Run(t, cmd)
	}
}

func TestTheGradleZipMustMatchItsPin(t *testing.T) {
	dir := t.TempDir()
	zip := filepath.Join(dir, "gradle-1.2-bin.zip")
	digestOf := func(content string) string {
		testkit.Zip(t, zip, map[string]string{"gradle-1.2/bin/gradle": content})
		digest, err := files.Digest(zip)
		testkit.Must(t, err)
		return digest
	}
	pinned, other := digestOf("pinned"), digestOf("other")
	toolchain := bareToolchain(t, dir, "{\n  \"gradle\": {\n    \"version\": \"1.2\",\n    \"sha256\": \""+pinned+"\"\n  }\n}\n")

	refused := toolchain("gradle")
	testkit.Equal(t, []any{refused.Status, refused.Stdout}, []any{2, ""})
	testkit.Contains(t, refused.Stderr, pinned, other)

	digestOf("pinned")
	testkit.Equal(t, testkit.Read(t, strings.TrimSpace(toolchain("gradle").Stdout)), "pinned")
}

func TestAToolThatCannotBeHadIsNamed(t *testing.T) {
	toolchain := bareToolchain(t, t.TempDir(), "{\n  \"go\": \"1.0\",\n  \"jdk\": \"999\"\n}\n")
	for name, cause := range map[string]string{"jdk": "install JDK 999", "go": "install Go", "hammer": "no tool is called hammer"} {
		result := toolchain(name)
		testkit.Equal(t, result.Status, 2)
		testkit.Contains(t, result.Stderr, cause)
	}
}
