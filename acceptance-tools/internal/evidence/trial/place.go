package trial

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/suite/features"
)

// place is a folder, a feature file or a line of one, as the scenarios that are there.
type place struct {
	hasLine   bool
	scenarios map[*features.Scenario]bool
}

// findPlace reads "PATH" or "PATH:LINE". It fails if no scenario of the suite is there, since that is a slip.
func findPlace(text string, bases []string, suite []*features.Scenario) (place, error) {
	name, lineText := text, ""
	if parts := regexp.MustCompile(`^(.+):([0-9]{1,9})$`).FindStringSubmatch(text); parts != nil {
		name, lineText = parts[1], parts[2]
	}
	path, err := resolve(name, bases)
	if err != nil {
		return place{}, err
	}
	there := scenariosBelow(path, suite)
	if len(there) == 0 {
		return place{}, problem.New(NoneSelected, "no scenario of the suite is here").At(name).
			WithHint(`name a feature file or a folder that lies in the "features" of acceptance.json`)
	}
	if lineText != "" {
		line, _ := strconv.Atoi(lineText) // It has only a few digits.
		if there, err = scenariosAt(line, path, there); err != nil {
			return place{}, problem.From(err).At(text)
		}
	}
	found := place{hasLine: lineText != "", scenarios: map[*features.Scenario]bool{}}
	for _, scenario := range there {
		found.scenarios[scenario] = true
	}
	return found, nil
}

// resolve returns the real path of the first file or folder that the name stands for.
func resolve(name string, bases []string) (string, error) {
	candidates := []string{name}
	if !filepath.IsAbs(name) {
		candidates = nil
		for _, base := range slices.Compact(slices.Clone(bases)) {
			candidates = append(candidates, filepath.Join(base, name))
		}
	}
	for _, candidate := range candidates {
		if path, err := filepath.EvalSymlinks(candidate); err == nil && name != "" {
			return path, nil
		}
	}
	return "", problem.New(NoneSelected, "there is no file or folder %q", name).
		WithHint("a path starts where the command was typed (for Gradle, in the folder of -p), or at the folder of acceptance.json")
}

// scenariosBelow returns those in the file or folder at a real path.
func scenariosBelow(path string, suite []*features.Scenario) []*features.Scenario {
	var below []*features.Scenario
	isBelow := map[string]bool{}
	for _, scenario := range suite {
		if _, known := isBelow[scenario.Path]; !known {
			isBelow[scenario.Path] = files.Within(path, realPath(scenario.Path)) ||
				files.Within(path, realPath(filepath.Dir(scenario.Path))) // The file itself may be a link.
		}
		if isBelow[scenario.Path] {
			below = append(below, scenario)
		}
	}
	return below
}

// realPath is for what has just been read, and so exists.
func realPath(path string) string {
	resolved, _ := filepath.EvalSymlinks(path)
	return resolved
}

// scenariosAt returns those of a file's scenarios that a line stands for.
func scenariosAt(line int, path string, ofFile []*features.Scenario) ([]*features.Scenario, error) {
	if realPath(ofFile[0].Path) != path {
		return nil, problem.New(NoneSelected, "a folder has no lines").WithHint("name a feature file, or leave the line out")
	}
	var there []*features.Scenario
	nearest := ofFile[0]
	for _, scenario := range ofFile {
		if isAt(line, scenario) {
			there = append(there, scenario)
		}
		if scenario.Line <= line {
			nearest = scenario
		}
	}
	if len(there) == 0 {
		return nil, problem.New(NoneSelected, "this line has no scenario, step of one, Examples or row").
			WithHint("line %d has %s", nearest.Line, features.Quote(nearest.Name))
	}
	return there, nil
}

// isAt reports whether the line has the scenario's title, one of its own steps, its Examples or its row.
func isAt(line int, s *features.Scenario) bool {
	isItsStep := func(step *features.StepLine) bool { return step.Line == line }
	isItsExamples := func(examples *features.Examples) bool {
		return examples.Line == line && slices.ContainsFunc(examples.Rows, func(row features.Row) bool { return row.Line == s.Line })
	}
	return s.Line == line || s.Declaration.Line == line ||
		slices.ContainsFunc(s.Declaration.Steps, isItsStep) || slices.ContainsFunc(s.Declaration.Examples, isItsExamples)
}
