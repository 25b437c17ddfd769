package checkpoint

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"acceptance/acceptance-tools/internal/base/files"
)

// copier copies a tree with its modes and times, and its links as links. It leaves out sockets and pipes, which mean
// nothing without their process. Its hooks, all optional, get slash-separated names that start at the tree's top.
type copier struct {
	skip func(name string) bool
	// content sees each file of up to files.MaxSource bytes, and returns what to write.
	content func(name string, data []byte) ([]byte, error)
	// target returns where the copy of a link points.
	target func(target string) string
}

// copy returns the number of files and links.
func (c copier) copy(from, to string) (entries int, err error) {
	var finish []func() error // A read-only folder gets its mode only when it is full.
	err = fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || c.skip != nil && c.skip(name) {
			return skipped(entry, err)
		}
		info, err := entry.Info()
		source, destination := filepath.Join(from, name), filepath.Join(to, name)
		switch {
		case err != nil:
			return err
		case info.IsDir():
			finish = append(finish, func() error { return os.Chmod(destination, info.Mode().Perm()) })
			return os.MkdirAll(destination, 0o700)
		case info.Mode()&fs.ModeSymlink != 0:
			entries++
			return c.link(source, destination)
		case info.Mode().IsRegular():
			entries++
			return c.file(name, source, destination, info)
		}
		return nil
	})
	for _, step := range slices.Backward(finish) {
		if err == nil {
			err = step()
		}
	}
	return entries, err
}

func skipped(entry fs.DirEntry, err error) error {
	if err == nil && entry.IsDir() {
		return fs.SkipDir
	}
	return err
}

func (c copier) link(source, destination string) error {
	target, err := os.Readlink(source)
	if err != nil {
		return err
	}
	if c.target != nil {
		target = c.target(target)
	}
	return os.Symlink(target, destination)
}

func (c copier) file(name, source, destination string, info fs.FileInfo) error {
	out, err := os.OpenFile(destination, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, info.Mode().Perm())
	if err != nil {
		return err
	}
	if c.content == nil || info.Size() > files.MaxSource {
		err = stream(out, source)
	} else {
		err = c.filter(out, name, source)
	}
	if err = errors.Join(err, out.Close()); err != nil {
		return err
	}
	return os.Chtimes(destination, info.ModTime(), info.ModTime())
}

func stream(out io.Writer, source string) error {
	in, err := os.Open(source)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, in.Close())
}

func (c copier) filter(out io.Writer, name, source string) error {
	data, err := os.ReadFile(source)
	if err == nil {
		data, err = c.content(name, data)
	}
	if err == nil {
		_, err = out.Write(data)
	}
	return err
}
