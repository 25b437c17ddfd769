package trial

import (
	"regexp"
	"slices"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/suite/features"
)

// NoneSelected is the code of a selection that leaves nothing to run.
const NoneSelected = "NONE_SELECTED"

// Selection says which scenarios to try: those that meet all that it gives.
type Selection struct {
	// Places are feature files, each perhaps with ":LINE", and folders. A scenario must be at one of them.
	Places []string
	// Bases are the folders in which a relative place is looked for, in this order.
	Bases []string
	// Name is a regular expression that must be found in the scenario's name.
	Name string
	// Tags is a tag expression.
	Tags string
	// Failed, unless it is nil, has the scenarios that failed in some run. Dir is the folder at which their paths start.
	Failed []pass.Planned
	Dir    string
}

// Gone returns a notice for each of the failed scenarios that the suite no longer has.
func (s Selection) Gone(suite []*features.Scenario) []problem.Problem {
	if s.Failed == nil {
		return nil
	}
	isDealtWith := map[string]bool{}
	for _, scenario := range pass.Describe(s.Dir, suite) {
		isDealtWith[scenario.Identity()] = true
	}
	var notices []problem.Problem
	for _, failed := range s.Failed {
		if !isDealtWith[failed.Identity()] {
			isDealtWith[failed.Identity()] = true
			notices = append(notices, problem.New(NoneSelected, "%s has failed, but has since been renamed, changed or removed",
				features.Quote(failed.Title())).At(failed.Place()))
		}
	}
	return notices
}

// failedOf returns those of the suite that are among the failed ones, or nil if the selection does not go by that.
func (s Selection) failedOf(suite []*features.Scenario) map[*features.Scenario]bool {
	if s.Failed == nil {
		return nil
	}
	hasFailed := map[string]bool{}
	for _, failed := range s.Failed {
		hasFailed[failed.Identity()] = true
	}
	found := map[*features.Scenario]bool{}
	for i, scenario := range pass.Describe(s.Dir, suite) {
		found[suite[i]] = hasFailed[scenario.Identity()]
	}
	return found
}

// Select returns the chosen scenarios of a suite, in its order. It fails if there is none. A @manual one is chosen only
// if it is named: by its line, its name, its failure, or tags that would not select it without its @manual.
func (s Selection) Select(suite []*features.Scenario) ([]*features.Scenario, error) {
	chooser, err := s.parse(suite)
	if err != nil {
		return nil, err
	}
	var chosen []*features.Scenario
	unnamed := 0
	for _, scenario := range suite {
		switch {
		case !chooser.matches(scenario):
		case scenario.Manual() && !chooser.names(scenario):
			unnamed++
		default:
			chosen = append(chosen, scenario)
		}
	}
	if len(chosen) > 0 {
		return chosen, nil
	}
	none := problem.New(NoneSelected, "none of the suite's %d scenarios is selected", len(suite))
	if unnamed > 0 {
		return nil, none.WithHint("those that match are @manual; name such a scenario by --scenario FILE:LINE or --name")
	}
	if s.Failed != nil {
		return nil, none.WithHint("those that failed do not meet the other options, or have been renamed, changed or removed")
	}
	if s.Name != regexp.QuoteMeta(s.Name) {
		return nil, none.WithHint("a scenario must meet all options, and --name is a regular expression; for this very text, write %s",
			regexp.QuoteMeta(s.Name))
	}
	return nil, none.WithHint("a scenario must meet --scenario, --name and --tags alike; `list scenarios` shows them all")
}

// chooser is a Selection that has been parsed.
type chooser struct {
	places []place
	// name is nil if none was given.
	name *regexp.Regexp
	tags features.Filter
	// failed is nil if the selection does not go by that.
	failed map[*features.Scenario]bool
}

func (s Selection) parse(suite []*features.Scenario) (chooser, error) {
	tags, err := features.ParseFilter(s.Tags)
	if err != nil {
		return chooser{}, err
	}
	parsed := chooser{tags: tags, failed: s.failedOf(suite)}
	if s.Name != "" {
		if parsed.name, err = regexp.Compile(s.Name); err != nil {
			return chooser{}, problem.New(problem.Usage, "--name is no regular expression: %v", err).
				WithHint(`put a \ before a character that is meant as it is`)
		}
	}
	for _, text := range s.Places {
		found, err := findPlace(text, s.Bases, suite)
		if err != nil {
			return chooser{}, err
		}
		parsed.places = append(parsed.places, found)
	}
	return parsed, nil
}

func (c chooser) matches(s *features.Scenario) bool {
	isAtAPlace := len(c.places) == 0 || slices.ContainsFunc(c.places, func(p place) bool { return p.scenarios[s] })
	return isAtAPlace && (c.name == nil || c.name.MatchString(s.Name)) && c.tags.Matches(s) && (c.failed == nil || c.failed[s])
}

// names reports whether a @manual scenario that matches was asked for as such.
func (c chooser) names(s *features.Scenario) bool {
	byLine := slices.ContainsFunc(c.places, func(p place) bool { return p.hasLine && p.scenarios[s] })
	automatic := *s
	automatic.Tags = slices.DeleteFunc(slices.Clone(s.Tags), func(tag features.Tag) bool { return tag.Name == "@manual" })
	return byLine || c.name != nil || c.failed[s] || !c.tags.Matches(&automatic)
}
