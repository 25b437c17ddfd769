package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/base/suggest"
	"acceptance/acceptance-tools/internal/suite/binding"
	"acceptance/acceptance-tools/internal/suite/expressions"
	"acceptance/acceptance-tools/internal/suite/glue"
)

// Looking for the nearest definition costs a comparison with each one, so it is done for this many distinct steps, of
// at most this many bytes.
const (
	maxNearestSearches = 200
	maxNearestLength   = 200
)

// unboundHints says for unbound steps what was probably meant: a definition that Cucumber ignores, or a similar one.
func (c *checker) unboundHints(set *binding.Set, broken []*brokenStep) map[*brokenStep]string {
	unbound := slices.DeleteFunc(slices.Clone(broken), func(step *brokenStep) bool { return step.code != UnboundStep })
	if len(unbound) == 0 {
		return nil
	}
	// Errors come first, because only so many steps are looked up.
	slices.SortStableFunc(unbound, func(a, b *brokenStep) int { return rank(a) - rank(b) })
	defined, ignored, nearest := set.Matcher(), binding.Compile(c.glue.Ignored, c.glue.Types).Matcher(), nearestDefinitions(set, unbound)
	unreadable := slices.ContainsFunc(c.glue.Faults, func(fault source.Fault) bool { return fault.Problem.Code == glue.Unreadable })
	hints := map[*brokenStep]string{}
	for _, step := range unbound {
		if matches := ignored(step.Step.Text); len(matches) > 0 {
			hints[step] = fmt.Sprintf("%s would match, but %s", named(matches[0]), matches[0].IgnoredBecause)
		} else if hint := unseenDifference(step.Step.Text, defined); hint != "" {
			hints[step] = hint
		} else if nearest[step] != nil {
			hints[step] = "the nearest definition is " + named(nearest[step])
		} else if unreadable {
			hints[step] = "a definition that could not be read may match it"
		}
	}
	return hints
}

// unseenDifference explains a step that looks right in an editor, if it is one.
func unseenDifference(text string, defined func(string) []*binding.Definition) string {
	if strings.ContainsRune(text, unicode.ReplacementChar) {
		return `the line is not UTF-8: save the file as UTF-8, or start it with a line such as "# encoding: iso-8859-1"`
	}
	if plain := strings.Join(strings.Fields(norm.NFC.String(text)), " "); plain != text {
		if matches := defined(plain); len(matches) > 0 {
			return named(matches[0]) + " would match if the step had single plain spaces and composed accents"
		}
	}
	return ""
}

func rank(step *brokenStep) int {
	if step.gates {
		return 0
	}
	return 1
}

func nearestDefinitions(set *binding.Set, steps []*brokenStep) map[*brokenStep]*binding.Definition {
	shapes := make([]string, len(set.Definitions))
	for i, d := range set.Definitions {
		shapes[i] = expressions.PatternShape(d.Pattern)
	}
	var searches []string
	askers := map[string][]*brokenStep{}
	for _, step := range steps {
		if len(step.Step.Text) > maxNearestLength {
			continue
		}
		shape := expressions.StepShape(step.Step.Text)
		if askers[shape] = append(askers[shape], step); len(askers[shape]) == 1 && len(searches) < maxNearestSearches {
			searches = append(searches, shape)
		}
	}
	found := make([]*binding.Definition, len(searches))
	source.Each(len(searches), func(i int) {
		if shape, ok := suggest.Nearest(searches[i], shapes); ok {
			found[i] = set.Definitions[slices.Index(shapes, shape)]
		}
	})
	nearest := map[*brokenStep]*binding.Definition{}
	for i, shape := range searches {
		for _, step := range askers[shape] {
			nearest[step] = found[i]
		}
	}
	return nearest
}
