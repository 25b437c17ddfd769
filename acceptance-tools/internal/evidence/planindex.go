package evidence

import (
	"path"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// planIndex has each planned scenario's position in the plan, by file and then by line.
//
// A report's path may be absolute, and from a machine that is long gone. So a planned file is known by the end of
// such a path: "/ci/shop/features/a.feature" is the plan's "features/a.feature".
type planIndex map[string]map[int]int

func newPlanIndex(planned []pass.Planned) planIndex {
	index := planIndex{}
	for position, scenario := range planned {
		file := scenario.File
		// The plan's "../x/a.feature" is reported as "/ci/x/a.feature", so it is matched without the "../".
		for strings.HasPrefix(file, "../") {
			file = strings.TrimPrefix(file, "../")
		}
		if index[file] == nil {
			index[file] = map[int]int{}
		}
		index[file][scenario.Line] = position
	}
	return index
}

// position returns where a report's case stands in the plan, and whether it is planned at all.
func (index planIndex) position(c results.Case) (position int, planned bool) {
	file, ok := index.plannedFile(c.Path)
	if !ok {
		return 0, false
	}
	position, planned = index[file][c.Line]
	return position, planned
}

// place returns "file:line" for a report's case, without any folder of the machine that ran it.
func (index planIndex) place(c results.Case) string {
	file, ok := index.plannedFile(c.Path)
	if !ok {
		file = path.Base(c.Path)
	}
	return file + ":" + strconv.Itoa(c.Line)
}

// plannedFile returns the longest end of a report's path that is a planned file, and whether there is one.
func (index planIndex) plannedFile(reported string) (string, bool) {
	end := reported
	for index[end] == nil {
		_, rest, hadFolder := strings.Cut(end, "/")
		if !hadFolder {
			return "", false
		}
		end = rest
	}
	return end, true
}
