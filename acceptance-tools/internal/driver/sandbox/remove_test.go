package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestRemovalCopesWithLockedFolders(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("no mode locks root out of a folder")
	}
	s := newSandbox(record{Dir: filepath.Join(t.TempDir(), "sandbox")})
	locked := filepath.Join(s.Work, "locked")
	readOnly := filepath.Join(locked, "read-only")
	testkit.Write(t, readOnly, "")
	testkit.Must(t, os.Chmod(readOnly, 0o400))
	testkit.Must(t, os.Chmod(locked, 0o000))

	testkit.Must(t, s.Remove())
	_, err := os.Stat(s.Dir)
	testkit.Equal(t, errors.Is(err, fs.ErrNotExist), true)
}
