package setup

import (
	"cmp"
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

// draft collects files, so that none is written unless all could be made.
type draft struct {
	contents map[string]string
	err      error
}

func (d *draft) add(name, content string, err error) {
	if d.contents == nil {
		d.contents = map[string]string{}
	}
	d.contents[name], d.err = content, cmp.Or(d.err, err)
}

func (d *draft) render(name, template string, data any) {
	text, err := render(template, data)
	d.add(name, text, err)
}

func (d *draft) document(name string, document any) {
	var text strings.Builder
	err := jsondoc.Print(&text, document)
	d.add(name, text.String(), err)
}

// write makes the files that dir lacks, and keeps those that it has.
func (d *draft) write(dir string, result *Result) error {
	if d.err != nil {
		return d.err
	}
	for _, name := range slices.Sorted(maps.Keys(d.contents)) {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			if err != nil {
				return err
			}
			result.Kept = append(result.Kept, name)
			continue
		}
		if err := files.Replace(path, []byte(d.contents[name])); err != nil {
			return err
		}
		result.Written = append(result.Written, name)
	}
	return nil
}
