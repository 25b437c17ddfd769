package binding

import (
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/suite/expressions"
)

// gramSize is the number of bytes by which definitions are filed.
const gramSize = 4

// index finds the few definitions that can match a text. Each is filed under the rarest run of gramSize bytes that
// its steps must hold.
type index struct {
	entries []entry
	byGram  map[uint32][]int
	// unfiled have no literal text that is long enough.
	unfiled []int
}

type entry struct {
	*Definition
	expression *expressions.Expression
}

func eachGram(text string, visit func(gram uint32)) {
	var gram uint32
	for i := range len(text) {
		if gram = gram<<8 | uint32(text[i]); i >= gramSize-1 {
			visit(gram)
		}
	}
}

// index files the definitions as they are for a language that writes numbers so.
func (s *Set) index(numbers cucumber.Numbers) *index {
	x := &index{byGram: map[uint32][]int{}}
	types, frequency := s.types(numbers), map[uint32]int{}
	for _, d := range s.Definitions {
		if d.Original != nil || d.Expression == nil {
			continue
		}
		e := entry{d, d.Expression}
		if !d.invalid && numbers != cucumber.NumbersOf("en") {
			if local, err := expressions.Compile(d.Pattern, types); err == nil {
				e.expression = local
			}
		}
		x.entries = append(x.entries, e)
		for _, literal := range e.expression.Literals() {
			eachGram(literal, func(gram uint32) { frequency[gram]++ })
		}
	}
	for i := range x.entries {
		x.file(i, frequency)
	}
	return x
}

func (x *index) file(i int, frequency map[uint32]int) {
	var rarest uint32
	found := false
	for _, literal := range x.entries[i].expression.Literals() {
		eachGram(literal, func(gram uint32) {
			if !found || frequency[gram] < frequency[rarest] {
				rarest, found = gram, true
			}
		})
	}
	if found {
		x.byGram[rarest] = append(x.byGram[rarest], i)
	} else {
		x.unfiled = append(x.unfiled, i)
	}
}

// match returns the definitions that match text, in their order.
func (x *index) match(text string) []*Definition {
	candidates := append(make([]int, 0, 64), x.unfiled...)
	eachGram(text, func(gram uint32) {
		if filed := x.byGram[gram]; filed != nil && !slices.Contains(candidates, filed[0]) {
			candidates = append(candidates, filed...)
		}
	})
	candidates = slices.DeleteFunc(candidates, func(i int) bool { return !x.entries[i].matches(text) })
	slices.Sort(candidates)
	var matches []*Definition
	for _, i := range candidates {
		matches = append(matches, x.entries[i].Definition)
	}
	return matches
}

// matches takes a pattern that has run away to match whatever holds its literal text.
func (e entry) matches(text string) bool {
	rest := text
	for _, literal := range e.expression.Literals() {
		i := strings.Index(rest, literal)
		if i < 0 {
			return false
		}
		rest = rest[i+len(literal):]
	}
	if e.runaway.Load() != nil {
		return true
	}
	matches, err := e.expression.Matches(text)
	if err != nil {
		e.runaway.CompareAndSwap(nil, new(text))
	}
	return matches
}
