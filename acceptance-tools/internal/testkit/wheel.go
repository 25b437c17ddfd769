package testkit

import (
	"archive/zip"
	"bytes"
	"path/filepath"
	"testing"
	"testing/fstest"
)

// Zip writes an archive that holds contents, by slash-separated path.
func Zip(t testing.TB, path string, contents map[string]string) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, content := range contents {
		tree[name] = &fstest.MapFile{Data: []byte(content), Mode: 0o644}
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	Must(t, archive.AddFS(tree))
	Must(t, archive.Close())
	Write(t, path, packed.String())
}

// Wheel writes into dir an installable wheel, whose command `greet` prints greeting, and returns its path.
func Wheel(t testing.TB, dir, version, greeting string) string {
	t.Helper()
	path, info := filepath.Join(dir, "greet-"+version+"-py3-none-any.whl"), "greet-"+version+".dist-info/"
	Zip(t, path, map[string]string{
		"greet.py":                "def main() -> None:\n    print('" + greeting + "')\n",
		info + "METADATA":         "Metadata-Version: 2.1\nName: greet\nVersion: " + version + "\n",
		info + "WHEEL":            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
		info + "entry_points.txt": "[console_scripts]\ngreet = greet:main\n",
		info + "RECORD":           "",
	})
	return path
}
