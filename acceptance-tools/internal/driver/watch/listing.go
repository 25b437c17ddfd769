package watch

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// listing has the files, links and folders of a Scope by name. A folder's name ends in a slash.
type listing map[string]entry

// entry is the state of one file, link or folder.
type entry struct {
	mode       fs.FileMode
	size       int64
	modified   time.Time
	linkTarget string
	// hasChildren is true for a folder that is not empty.
	hasChildren bool
	// hash is that of a file's content, and is set only if hasHash.
	hasHash bool
	hash    uint64
}

// namesNotIn returns the sorted names that other lacks. A folder that is not empty is left out, since what it holds
// stands for it.
func (l listing) namesNotIn(other listing) []string {
	names := []string{}
	for name, own := range l {
		if _, inOther := other[name]; !inOther && !own.hasChildren {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// list returns what the scope holds at present, without hashes.
func (s Scope) list() listing {
	found := listing{}
	if s.Paths == nil {
		s.addChildren(found, ".")
	}
	for _, name := range s.Paths {
		s.add(found, path.Clean(name), os.Stat) // Stat follows a link, as Paths promises.
	}
	return found
}

// addChildren adds all below a folder, and reports whether there is anything. A folder that cannot be read counts as
// empty.
func (s Scope) addChildren(found listing, folder string) bool {
	children, _ := os.ReadDir(filepath.Join(s.Root, folder))
	for _, child := range children {
		s.add(found, path.Join(folder, child.Name()), os.Lstat)
	}
	return len(children) > 0
}

// add adds a name and all below it, unless it is skipped.
func (s Scope) add(found listing, name string, stat func(string) (fs.FileInfo, error)) {
	if s.Skip != nil && s.Skip(name) {
		return
	}
	file := filepath.Join(s.Root, name)
	info, err := stat(file)
	if err != nil {
		return // It is not there, or no longer.
	}
	state := entry{mode: info.Mode(), size: info.Size(), modified: info.ModTime()}
	if info.IsDir() {
		state.hasChildren = s.addChildren(found, name)
		name += "/"
	} else if !info.Mode().IsRegular() {
		state.linkTarget, _ = os.Readlink(file) // Pipes and sockets have none.
	}
	found[name] = state
}
