package source

import "path/filepath"

// RealPaths resolves the links among the folders of paths. It remembers each folder, since a suite has many files in few.
type RealPaths map[string]string

// Of returns a path whose folder holds no link.
func (known RealPaths) Of(path string) string {
	folder, name := filepath.Split(path)
	if _, isKnown := known[folder]; !isKnown {
		resolved, err := filepath.EvalSymlinks(folder)
		if err != nil {
			resolved = folder // A folder that is missing has no other name.
		}
		known[folder] = resolved
	}
	return filepath.Join(known[folder], name)
}
