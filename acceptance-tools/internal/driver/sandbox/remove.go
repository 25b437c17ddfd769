package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// Remove deletes the sandbox, whatever its permissions, and nothing that a link in it points to. The record goes
// after the box, so that a removal that fails can be tried again.
func (s *Sandbox) Remove() error {
	if err := removeAll(s.Box); err != nil {
		return err
	}
	return removeAll(s.Dir)
}

// removeAll tries for a moment, since on Windows a virus scanner or a process that has just died can hold a file.
func removeAll(dir string) error {
	err := os.RemoveAll(dir)
	for pause := 10 * time.Millisecond; err != nil && pause < time.Second; pause *= 2 {
		unlock(dir)
		time.Sleep(pause)
		err = os.RemoveAll(dir)
	}
	return err
}

// unlock gives back the permissions that removal needs. What it cannot mend, the removal reports.
func unlock(dir string) {
	// WalkDir follows no link, and shows a folder before it reads it.
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		// A file may be a hard link to one outside, so its mode is left alone wherever it does not matter.
		if entry != nil && (entry.IsDir() || runtime.GOOS == "windows" && entry.Type().IsRegular()) {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
}
