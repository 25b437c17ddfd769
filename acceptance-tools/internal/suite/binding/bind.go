package binding

import (
	"iter"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/suite/features"
)

// batchSize is how many texts a core takes at a time.
const batchSize = 256

// Use is a step of a scenario, with the definitions that match it.
type Use struct {
	Feature  *features.Feature
	Scenario *features.Scenario
	Step     features.Step
	Matches  []*Definition
}

// text is a distinct step text in one way of writing numbers.
type text struct {
	text    string
	index   *index
	matches []*Definition
}

// Bind matches every step of the features, each distinct text once, and returns them all in order. It adds a fault to
// the set for each pattern that runs away.
func (s *Set) Bind(features []*features.Feature) iter.Seq[Use] {
	texts, ids := s.distinct(features)
	for again := true; again; again = s.reportRunaways() {
		source.Each((len(texts)+batchSize-1)/batchSize, func(batch int) {
			for i := batch * batchSize; i < min((batch+1)*batchSize, len(texts)); i++ {
				texts[i].matches = texts[i].index.match(texts[i].text)
			}
		})
	}
	return func(yield func(Use) bool) {
		next := 0
		for _, feature := range features {
			for _, one := range feature.Scenarios {
				for _, step := range one.Steps {
					if !yield(Use{feature, one, step, texts[ids[next]].matches}) {
						return
					}
					next++
				}
			}
		}
	}
}

// distinct returns the distinct texts, and for each step in order the index of its own.
func (s *Set) distinct(features []*features.Feature) (texts []text, ids []int32) {
	type locale struct {
		index *index
		ids   map[string]int32
	}
	steps := 0
	for _, feature := range features {
		for _, one := range feature.Scenarios {
			steps += len(one.Steps)
		}
	}
	// This runs on one core, and growing these would take half of its time.
	texts, ids = make([]text, 0, steps), make([]int32, 0, steps)
	locales := map[cucumber.Numbers]locale{}
	for _, feature := range features {
		numbers := cucumber.NumbersOf(feature.Language)
		here, ok := locales[numbers]
		if !ok {
			here = locale{s.index(numbers), make(map[string]int32, (steps-len(ids))/2)}
			locales[numbers] = here
		}
		for _, one := range feature.Scenarios {
			for _, step := range one.Steps {
				id, seen := here.ids[step.Text]
				if !seen {
					id = int32(len(texts))
					here.ids[step.Text], texts = id, append(texts, text{text: step.Text, index: here.index})
				}
				ids = append(ids, id)
			}
		}
	}
	return texts, ids
}

// reportRunaways reports whether any pattern has newly run away. The texts are then matched again, so that no result
// depends on when that was noticed.
func (s *Set) reportRunaways() (found bool) {
	for _, d := range s.Definitions {
		if step := d.runaway.Load(); step != nil && !d.reportedRunaway {
			found, d.Faulty, d.reportedRunaway = true, true, true
			s.report(d.Place, problem.New(Runaway, "%s takes seconds to match the step %s", d, features.Quote(*step)).
				WithHint("remove nested repeats such as (a+)+, or make them possessive"))
		}
	}
	return found
}

// Matcher returns a function that gives the definitions which match the text of a step in English.
func (s *Set) Matcher() func(step string) []*Definition {
	return s.index(cucumber.NumbersOf("en")).match
}
