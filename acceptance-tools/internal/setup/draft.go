package setup

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
)

// draft collects the files that Init wants to write, so that none is written unless all could be made.
type draft struct {
	// contents holds each file's text, by its path from the top of the repository.
	contents map[string]string
	// err says why a file could not be made. Only the first such error is kept.
	err error
}

func newDraft() *draft {
	return &draft{contents: map[string]string{}}
}

func (d *draft) add(name, content string) {
	d.contents[name] = content
}

func (d *draft) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// addRendered adds a file that is the template, filled with data.
func (d *draft) addRendered(name, template string, data any) {
	text, err := render(template, data)
	if err != nil {
		d.fail(err)
		return
	}
	d.add(name, text)
}

func (d *draft) addJSON(name string, document any) {
	var text strings.Builder
	if err := jsondoc.Print(&text, document); err != nil {
		d.fail(err)
		return
	}
	d.add(name, text.String())
}

// addCopy adds a copy of a file in source.
func (d *draft) addCopy(name string, source fs.FS, file string) {
	content, err := fs.ReadFile(source, file)
	if err != nil {
		d.fail(err)
		return
	}
	d.add(name, string(content))
}

// write makes the files that dir lacks, keeps those that it has, and lists both in result.
func (d *draft) write(dir string, result *Result) error {
	if d.err != nil {
		return d.err
	}
	for _, name := range slices.Sorted(maps.Keys(d.contents)) {
		path := filepath.Join(dir, filepath.FromSlash(name))
		_, err := os.Lstat(path)
		if err == nil {
			result.Kept = append(result.Kept, name)
			continue
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := files.Replace(path, []byte(d.contents[name])); err != nil {
			return err
		}
		result.Written = append(result.Written, name)
	}
	return nil
}

// keep has the result list a file that is known to exist.
func (d *draft) keep(name string) {
	d.add(name, "")
}
