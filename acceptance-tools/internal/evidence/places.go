package evidence

import (
	"path"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// planIndex finds a planned scenario by the path that a report gives. That path may be absolute, on a machine that
// is long gone, so it is matched by its longest end.
type planIndex map[string]map[int]int

func indexOf(planned []pass.Planned) planIndex {
	index := planIndex{}
	for i, p := range planned {
		file := p.File
		for strings.HasPrefix(file, "../") {
			file = file[len("../"):]
		}
		if index[file] == nil {
			index[file] = map[int]int{}
		}
		index[file][p.Line] = i
	}
	return index
}

// find returns the scenario's position in the plan, or -1, and a place for it that names nothing of the machine.
func (index planIndex) find(c results.Case) (position int, place string) {
	line := ":" + strconv.Itoa(c.Line)
	for file, more := c.Path, true; more; _, file, more = strings.Cut(file, "/") {
		if lines, ok := index[file]; ok {
			if i, ok := lines[c.Line]; ok {
				return i, file + line
			}
			return -1, file + line
		}
	}
	return -1, path.Base(c.Path) + line
}
