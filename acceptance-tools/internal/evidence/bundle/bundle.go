// Package bundle reads the files of a folder or a zip archive, and nothing outside it.
package bundle

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Codes of this package's problems.
const (
	Unreadable = "UNREADABLE_BUNDLE"
	TooLarge   = "ARCHIVE_TOO_LARGE"
)

// The limits of an archive. Past smallArchive unpacked bytes, it may not have been packed more than maxRatio times.
const (
	maxEntries   = 1_000_000
	maxUnpacked  = 8 << 30
	smallArchive = 64 << 20
	maxRatio     = 200
)

// Bundle is an open folder or archive.
type Bundle struct {
	// Names lists the files, sorted, with forward slashes. Dot-files are no part of a bundle, since uploads drop them.
	Names   []string
	openers map[string]func() (io.ReadCloser, error)
	archive io.Closer
}

// Open opens a folder, or a zip archive of one's content or of the folder itself.
func Open(location string) (*Bundle, error) {
	info, err := os.Stat(location)
	var b *Bundle
	switch {
	case err != nil:
		err = errors.Unwrap(err)
	case info.IsDir():
		b, err = OpenPart(location, ".")
	case info.Mode().IsRegular():
		b, err = openArchive(location, info.Size())
	default:
		err = errors.New("it is a device or a pipe")
	}
	if p, ok := errors.AsType[problem.Problem](err); ok {
		return nil, p.At(files.Display(location))
	} else if err != nil {
		return nil, problem.New(Unreadable, "this cannot be read as a folder or a zip archive: %v", err).At(files.Display(location))
	}
	return b, nil
}

// OpenPart opens the folder root, as far as it lies in the folder part.
func OpenPart(root, part string) (*Bundle, error) {
	b := &Bundle{openers: map[string]func() (io.ReadCloser, error){}}
	err := fs.WalkDir(os.DirFS(root), part, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			b.add(name, entry.Type(), func() (io.ReadCloser, error) { return os.Open(filepath.Join(root, name)) })
		}
		return err
	})
	slices.Sort(b.Names)
	return b, err
}

func hidden(name string) bool {
	return name[0] == '.' || strings.Contains(name, "/.")
}

func (b *Bundle) add(name string, mode fs.FileMode, open func() (io.ReadCloser, error)) {
	if hidden(name) {
		return
	}
	if !mode.IsRegular() {
		open = func() (io.ReadCloser, error) { return nil, errors.New("it is a link or a device, not a file") }
	}
	b.Names, b.openers[name] = append(b.Names, name), open
}

func openArchive(file string, size int64) (*Bundle, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, err
	}
	b := &Bundle{openers: map[string]func() (io.ReadCloser, error){}, archive: archive}
	if err = checkLimits(archive.File, uint64(size)); err == nil {
		err = b.addEntries(archive.File)
	}
	if err != nil {
		return nil, errors.Join(err, archive.Close())
	}
	return b, nil
}

// checkLimits goes by the declared sizes, which the zip reader holds each entry to.
func checkLimits(entries []*zip.File, packed uint64) error {
	var unpacked uint64
	for _, entry := range entries {
		unpacked += min(entry.UncompressedSize64, maxUnpacked+1)
	}
	switch {
	case len(entries) > maxEntries:
		return problem.New(TooLarge, "the archive has %d entries, and the limit is %d", len(entries), maxEntries)
	case unpacked > maxUnpacked:
		return problem.New(TooLarge, "the archive unpacks to more than the limit of %d GiB", maxUnpacked>>30)
	case unpacked > smallArchive && unpacked/packed > maxRatio:
		return problem.New(TooLarge, "the archive unpacks to %d times its size, and the limit is %d", unpacked/packed, maxRatio)
	}
	return nil
}

func (b *Bundle) addEntries(entries []*zip.File) error {
	byName := map[string]*zip.File{}
	var names []string
	for _, entry := range entries {
		name := strings.TrimPrefix(strings.ReplaceAll(entry.Name, `\`, "/"), "./") // As PowerShell and tar write them.
		switch {
		case name == "" || strings.HasSuffix(name, "/"):
		case !fs.ValidPath(name):
			return problem.New(Unreadable, "the entry %q leads out of the archive", entry.Name)
		case byName[name] != nil:
			return problem.New(Unreadable, "the archive has %q twice", name)
		case !hidden(name):
			byName[name], names = entry, append(names, name)
		}
	}
	slices.Sort(names)
	top := commonFolder(names)
	for _, name := range names {
		b.add(strings.TrimPrefix(name, top), byName[name].Mode(), byName[name].Open)
	}
	return nil
}

// commonFolder returns the folder, with its final slash, that all the sorted names lie in.
func commonFolder(names []string) string {
	if len(names) == 0 {
		return ""
	}
	for dir := path.Dir(names[0]); dir != "."; dir = path.Dir(dir) {
		if strings.HasPrefix(names[len(names)-1], dir+"/") {
			return dir + "/"
		}
	}
	return ""
}

// Open opens one of Names. It may be called from many goroutines.
func (b *Bundle) Open(name string) (io.ReadCloser, error) {
	if open, ok := b.openers[name]; ok {
		return open()
	}
	return nil, fs.ErrNotExist
}

// Close releases an archive.
func (b *Bundle) Close() {
	if b.archive != nil {
		_ = b.archive.Close() // It was only read.
	}
}
