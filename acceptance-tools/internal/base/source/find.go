package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
)

// maxLinkedFolders bounds a walk: a few dozen folders that link to each other, without any loop, can make billions
// of paths.
const maxLinkedFolders = 10_000

// Find returns the absolute paths of the files at or below roots whose names are wanted: each once, ordered alike on
// every OS. Like Cucumber, it follows links and enters hidden folders.
func Find(roots []string, wanted func(name string) bool) ([]string, []Fault) {
	w := walk{wanted: wanted}
	for _, root := range roots {
		if absolute, err := filepath.Abs(root); err == nil {
			root = absolute
		}
		if info, err := os.Stat(root); err != nil {
			w.faults = append(w.faults, ReadFault(root, err))
		} else {
			w.visit(root, info, nil)
		}
	}
	slices.SortFunc(w.paths, comparePaths)
	slices.SortFunc(w.faults, func(a, b Fault) int { return comparePaths(a.Path, b.Path) })
	return slices.Compact(w.paths), slices.Compact(w.faults)
}

func comparePaths(a, b string) int {
	return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b))
}

type walk struct {
	wanted func(name string) bool
	paths  []string
	faults []Fault
	linked int
}

func (w *walk) visit(path string, info fs.FileInfo, above []fs.FileInfo) {
	if !info.IsDir() {
		w.file(path)
		return
	}
	if slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }) {
		w.loop(path, problem.New(LinkLoop, "this link leads back to a folder that holds it"))
		return
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		w.faults = append(w.faults, ReadFault(path, err))
	}
	for _, entry := range entries {
		w.entry(filepath.Join(path, entry.Name()), entry, append(above, info))
	}
}

func (w *walk) entry(path string, entry fs.DirEntry, above []fs.FileInfo) {
	if entry.Type().IsRegular() {
		w.file(path)
		return
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		w.file(path) // A dangling link matters only under a wanted name, and reading it says why.
	case err != nil:
		w.faults = append(w.faults, ReadFault(path, err))
	case entry.IsDir() || !info.IsDir() || w.mayFollow(path):
		w.visit(path, info, above)
	}
}

func (w *walk) mayFollow(link string) bool {
	if w.linked++; w.linked == maxLinkedFolders+1 {
		w.loop(link, problem.New(LinkLoop, "more than %d links to folders lead here", maxLinkedFolders))
	}
	return w.linked <= maxLinkedFolders
}

func (w *walk) loop(path string, p problem.Problem) {
	w.faults = append(w.faults, Fault{Path: path, Problem: p.WithHint("remove the link")})
}

func (w *walk) file(path string) {
	if w.wanted(filepath.Base(path)) {
		w.paths = append(w.paths, path)
	}
}
