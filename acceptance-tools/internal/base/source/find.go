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
		info, err := os.Stat(root)
		if err != nil {
			w.faults = append(w.faults, ReadFault(root, err))
			continue
		}
		w.visit(root, info, nil)
	}
	slices.SortFunc(w.paths, comparePaths)
	slices.SortFunc(w.faults, func(a, b Fault) int { return comparePaths(a.Path, b.Path) })
	return slices.Compact(w.paths), slices.Compact(w.faults)
}

func comparePaths(a, b string) int {
	return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b))
}

// walk collects what one call of Find returns.
type walk struct {
	wanted func(name string) bool
	paths  []string
	faults []Fault
	// linkedFolders counts the links to folders that the walk has met.
	linkedFolders int
}

// visit collects the file at path, or all below the folder at path. parents are the folders that led here.
func (w *walk) visit(path string, info fs.FileInfo, parents []fs.FileInfo) {
	if !info.IsDir() {
		w.addIfWanted(path)
		return
	}
	if slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
		w.refuseLink(path, problem.New(LinkLoop, "this link leads back to a folder that holds it"))
		return
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		w.faults = append(w.faults, ReadFault(path, err))
	}
	parents = append(parents, info)
	for _, entry := range entries {
		w.visitEntry(filepath.Join(path, entry.Name()), entry, parents)
	}
}

// visitEntry is visit for an entry of a folder, which may be a link.
func (w *walk) visitEntry(path string, entry fs.DirEntry, parents []fs.FileInfo) {
	if entry.Type().IsRegular() {
		w.addIfWanted(path)
		return
	}
	target, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		w.addIfWanted(path) // A dangling link matters only under a wanted name, and reading it says why.
		return
	}
	if err != nil {
		w.faults = append(w.faults, ReadFault(path, err))
		return
	}
	linksToFolder := target.IsDir() && !entry.IsDir()
	if linksToFolder {
		w.linkedFolders++
		if w.linkedFolders == maxLinkedFolders+1 { // Only the first link too many is reported.
			w.refuseLink(path, problem.New(LinkLoop, "more than %d links to folders lead here", maxLinkedFolders))
		}
		if w.linkedFolders > maxLinkedFolders {
			return
		}
	}
	w.visit(path, target, parents)
}

func (w *walk) refuseLink(path string, why problem.Problem) {
	w.faults = append(w.faults, Fault{Path: path, Problem: why.WithHint("remove the link")})
}

func (w *walk) addIfWanted(path string) {
	if w.wanted(filepath.Base(path)) {
		w.paths = append(w.paths, path)
	}
}
