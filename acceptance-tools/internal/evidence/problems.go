package evidence

import (
	"maps"
	"regexp"
	"slices"

	"acceptance/acceptance-tools/internal/base/problem"
)

// maxListed keeps a crash of a large suite from filling evidence.json with one problem.
const maxListed = 50

// problems collects a pass's problems, up to maxListed of each code.
type problems struct {
	listed []problem.Problem
	counts map[string]int
}

func (p *problems) add(code, place, format string, args ...any) {
	if p.counts == nil {
		p.counts = map[string]int{}
	}
	if p.counts[code]++; p.counts[code] > maxListed {
		return
	}
	found := problem.New(code, format, args...).At(place)
	if code == RunFailed || code == BrokenResults { // The others quote only the plan.
		found = publishable(found)
	}
	p.listed = append(p.listed, found)
}

func (p *problems) list() []problem.Problem {
	all := append([]problem.Problem{}, p.listed...)
	for _, code := range slices.Sorted(maps.Keys(p.counts)) {
		if more := p.counts[code] - maxListed; more > 0 {
			all = append(all, problem.New(code, "and %d more", more))
		}
	}
	return all
}

// publishable cuts each absolute path down to its last name: the folders above may name a user or a machine.
func publishable(p problem.Problem) problem.Problem {
	folders := regexp.MustCompile(`(^|[\s"'(=\[]|file:)(?:[A-Za-z]:|\.\.)?[/\\](?:[^/\\"':\n]*[/\\])+`)
	for _, text := range []*string{&p.Place, &p.Message, &p.Hint} {
		*text = folders.ReplaceAllString(*text, "$1…/")
	}
	return p
}
