package files_test

import (
	"os"
	"path/filepath"
	"testing"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestReadTextFollowsTheByteOrderMark(t *testing.T) {
	encodings := map[string]string{
		"plain":    "é",
		"utf-8":    "\xef\xbb\xbfé",
		"utf-16le": "\xff\xfe\xe9\x00",
		"utf-16be": "\xfe\xff\x00\xe9",
	}
	for name, saved := range encodings {
		path := filepath.Join(t.TempDir(), name)
		testkit.Write(t, path, saved)
		if got, err := files.ReadText(path); err != nil || string(got) != "é" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestReadRefusesFoldersAndHugeFiles(t *testing.T) {
	dir := t.TempDir()
	huge := filepath.Join(dir, "huge")
	testkit.Write(t, huge, "")
	testkit.Must(t, os.Truncate(huge, files.MaxSource+1))
	codes := map[string]string{dir: files.NotAFile, huge: files.TooLarge, huge + ".missing": problem.CommandFailed}
	for path, want := range codes {
		if _, err := files.ReadText(path); err == nil || problem.From(err).Code != want {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
}

func TestReplaceLeavesOnlyTheNewContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	testkit.Must(t, files.Replace(path, []byte("old")))
	testkit.Must(t, files.Replace(path, []byte("abc")))
	if err := files.Replace(filepath.Dir(path), nil); err == nil {
		t.Error("a folder was replaced by a file")
	}
	if err := files.Replace(filepath.Join(path, "below"), nil); err == nil {
		t.Error("a file was replaced by a folder")
	}
	for _, dir := range []string{filepath.Dir(path), filepath.Dir(filepath.Dir(path))} {
		if entries, _ := os.ReadDir(dir); len(entries) != 1 {
			t.Errorf("%s holds %v", dir, entries)
		}
	}
	const digestOfABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	if got, err := files.Digest(path); got != digestOfABC || err != nil {
		t.Errorf("digest %s, %v", got, err)
	}
}
