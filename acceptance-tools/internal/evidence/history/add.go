package history

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// Added says what Add has done.
type Added struct {
	SchemaVersion int `json:"schema_version"`
	// OK is true when there is no problem.
	OK bool `json:"ok"`
	// Problems are those of the bundles that do not verify. Nothing of such a bundle is added.
	Problems []problem.Problem `json:"problems"`
	// Legs counts those that are new, and Known those that the file had already.
	Legs  int `json:"legs_added"`
	Known int `json:"legs_known"`
	// Nights is how many the file now has of each system.
	Nights map[string]int `json:"nights"`
}

// Add verifies the bundles, and adds their legs to a history file, which need not exist yet.
func Add(file string, bundles []string) (Added, error) {
	added := Added{SchemaVersion: jsondoc.Version, Problems: []problem.Problem{}, Nights: map[string]int{}}
	var passes []evidence.Judged
	for _, location := range bundles {
		// Only the steps' source says which row an earlier release has run.
		verified := evidence.Verify(location, evidence.Expectations{}, results.WithSteps)
		added.Problems = append(added.Problems, verified.ProblemsIn(location)...)
		if verified.OK {
			passes = append(passes, verified.Passes...)
		}
	}
	added.OK = len(added.Problems) == 0
	err := update(file, func(h *History) {
		for _, judged := range passes {
			if h.put(h.legOf(judged)) {
				added.Legs++
			} else {
				added.Known++
			}
		}
		h.prune()
		for system, nights := range h.nightsBySystem() {
			added.Nights[system] = len(nights)
		}
	})
	return added, err
}

// update holds a lock, so that jobs which finish at once do not overwrite each other's legs.
func update(file string, change func(*History)) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return files.WithLock(file+".lock", func() error { return rewrite(file, change) })
}

func rewrite(file string, change func(*History)) error {
	h := newHistory()
	if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
		if h, err = Load(file); err != nil {
			return err
		}
	}
	change(h)
	content, err := h.encode()
	if err != nil {
		return err
	}
	return files.WriteOutput(file, content)
}
