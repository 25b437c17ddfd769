package evidence

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// unnamedFolder stands in a path for a folder whose name no report gives. No real name can hold that character.
const unnamedFolder = "/\x00"

// planIndex finds the planned scenario that a report's case stands for.
//
// The plan names a file from the folder of acceptance.json. A report names it from the runner's working directory, or
// by its absolute path on a machine that may be long gone. The evidence does not say where that folder lay, so the index
// works it out from the message stream.
type planIndex struct {
	// configDir is where the folder of acceptance.json lay, and workingDir is where a relative path starts.
	configDir, workingDir string
	// byPath has the files by their paths below configDir.
	byPath map[string]*plannedFile
	// byEnd has them by their planned paths without any leading "../". It is for a path that byPath lacks, such as one
	// that was reached through a link: "/ci/shop/features/a.feature" is the plan's "features/a.feature".
	byEnd map[string]*plannedFile
}

// plannedFile has the position in the plan of each scenario of a file, by line.
type plannedFile struct {
	name      string
	positions map[int]int
}

// planIndex returns the index for the reports in the folder.
func (f *passFolder) planIndex(record Record) planIndex {
	index := planIndex{byPath: map[string]*plannedFile{}, byEnd: map[string]*plannedFile{}}
	for position, scenario := range f.plan.Scenarios {
		end, _ := cutWayUp(scenario.File)
		fileAt(index.byEnd, end, end).positions[scenario.Line] = position
	}
	if record.Rules == firstRules {
		return index
	}
	index.configDir = findConfigDir(f.plan.Scenarios, f.stream.Cases)
	index.workingDir = path.Join(index.configDir, record.WorkingDir)
	for position, scenario := range f.plan.Scenarios {
		fileAt(index.byPath, path.Join(index.configDir, scenario.File), scenario.File).positions[scenario.Line] = position
	}
	return index
}

// fileAt returns the file that has the key, after adding it if need be.
func fileAt(files map[string]*plannedFile, key, name string) *plannedFile {
	if files[key] == nil {
		files[key] = &plannedFile{name: name, positions: map[int]int{}}
	}
	return files[key]
}

// findConfigDir returns the folder from which the planned paths lead to the most files that ran, or "." if to none.
func findConfigDir(planned []pass.Planned, cases []results.Case) string {
	plannedFiles, ran := map[string]bool{}, map[string]bool{}
	for _, scenario := range planned {
		plannedFiles[scenario.File] = true
	}
	for _, c := range cases {
		if path.IsAbs(c.Path) {
			ran[path.Clean(c.Path)] = true
		}
	}
	best, mostFound := ".", 0
	for _, dir := range possibleConfigDirs(plannedFiles, ran) {
		found := map[string]bool{}
		for file := range plannedFiles {
			if full := path.Join(dir, file); ran[full] {
				found[full] = true
			}
		}
		if len(found) > mostFound {
			best, mostFound = dir, len(found)
		}
	}
	return best
}

// possibleConfigDirs returns, sorted, each folder from which a planned path leads to a file that ran.
func possibleConfigDirs(plannedFiles, ran map[string]bool) []string {
	levelsByEnd := map[string][]int{}
	for file := range plannedFiles {
		end, levels := cutWayUp(file)
		levelsByEnd[end] = append(levelsByEnd[end], levels)
	}
	dirs := map[string]bool{}
	for file := range ran {
		for end := range endsOf(file) {
			for _, levels := range levelsByEnd[end] {
				dirs[path.Join(strings.TrimSuffix(file, end), strings.Repeat(unnamedFolder, levels))] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}

// fromConfigDir returns the index for a report that names files as the plan does.
func (index planIndex) fromConfigDir() planIndex {
	index.workingDir = index.configDir
	return index
}

// position returns where a report's case stands in the plan, and whether it is planned at all.
func (index planIndex) position(c results.Case) (position int, planned bool) {
	file := index.file(c.Path)
	if file == nil {
		return 0, false
	}
	position, planned = file.positions[c.Line]
	return position, planned
}

// place returns "file:line" for a report's case, without any folder of the machine that ran it.
func (index planIndex) place(c results.Case) string {
	return index.fileName(c.Path) + ":" + strconv.Itoa(c.Line)
}

// fileName returns the plan's name for a report's path, or its last name if the plan lacks that file.
func (index planIndex) fileName(reported string) string {
	if file := index.file(reported); file != nil {
		return file.name
	}
	return path.Base(reported)
}

// file returns the planned file at a report's path, else the one that is the longest end of that path, else nil.
func (index planIndex) file(reported string) *plannedFile {
	full := path.Clean(reported)
	if !path.IsAbs(full) {
		full = path.Join(index.workingDir, full)
	}
	if file := index.byPath[full]; file != nil {
		return file
	}
	for end := range endsOf(reported) {
		if file := index.byEnd[end]; file != nil {
			return file
		}
	}
	return nil
}
