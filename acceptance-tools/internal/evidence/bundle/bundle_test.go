package bundle

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// archiveOf writes empty entries that claim the given size.
func archiveOf(t *testing.T, size uint64, names ...string) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range names {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size})
		testkit.Must(t, err)
	}
	testkit.Must(t, archive.Close())
	path := filepath.Join(t.TempDir(), "bundle.zip")
	testkit.Write(t, path, packed.String())
	return path
}

func TestArchivesAsPeopleMakeThem(t *testing.T) {
	for _, names := range [][]string{
		{"evidence.json", "gating/a"},
		{"./", "./evidence.json", "./gating/a"},
		{`gating\a`, "evidence.json"},
		{"leg/", "leg/in/evidence.json", "leg/in/gating/a", "leg/.DS_Store", "__MACOSX/leg/._in"},
	} {
		b, err := Open(archiveOf(t, 0, names...))
		testkit.Must(t, err)
		testkit.Equal(t, b.Names, []string{"evidence.json", "gating/a"})
		_, err = b.Open("absent")
		testkit.Equal(t, err, fs.ErrNotExist)
		b.Close()
	}
}

func TestBadArchivesAreRefusedUnread(t *testing.T) {
	for path, code := range map[string]string{
		archiveOf(t, 0, "../outside"):     Unreadable,
		archiveOf(t, 0, "/outside"):       Unreadable,
		archiveOf(t, 0, "a", "a"):         Unreadable,
		archiveOf(t, 1<<63, "a", "b"):     TooLarge,
		archiveOf(t, smallArchive+1, "a"): TooLarge,
		os.DevNull:                        Unreadable,
	} {
		_, err := Open(path)
		testkit.Code(t, err, code)
	}
	many := make([]*zip.File, maxEntries+1)
	for i, one := 0, new(zip.File); i < len(many); i++ {
		many[i] = one
	}
	testkit.Code(t, checkLimits(many, 1), TooLarge)
}

func TestLinksAreNotFollowed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("making a link needs a privilege")
	}
	dir, outside := t.TempDir(), testkit.Unpack(t, t.TempDir(), "-- secret --\n")
	testkit.Must(t, os.Symlink(outside, filepath.Join(dir, "folder")))
	testkit.Must(t, os.Symlink(filepath.Join(outside, "secret"), filepath.Join(dir, "file")))
	b, err := Open(dir)
	testkit.Must(t, err)
	testkit.Equal(t, b.Names, []string{"file", "folder"})
	file, err := b.Open("file")
	testkit.Equal(t, file, io.ReadCloser(nil))
	testkit.Contains(t, err.Error(), "link")
}
