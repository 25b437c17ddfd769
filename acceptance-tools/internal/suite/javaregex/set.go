package javaregex

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// set is a set of characters: spans in ascending order that do not touch. Sets are never changed in place.
type set []span

type span struct{ first, last rune }

func between(first, last rune) set {
	return set{{first, last}}
}

// spans makes a set of pairs of characters, each the first and the last of a span.
func spans(pairs string) set {
	var s set
	for runes := []rune(pairs); len(runes) > 0; runes = runes[2:] {
		s = append(s, span{runes[0], runes[1]})
	}
	return union(s)
}

func tables(all ...*unicode.RangeTable) set {
	var s set
	add := func(first, last, stride rune) {
		if stride == 1 {
			s = append(s, span{first, last})
			return
		}
		for r := first; r <= last; r += stride {
			s = append(s, span{r, r})
		}
	}
	for _, table := range all {
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return union(s)
}

func union(sets ...set) set {
	all := slices.Concat(sets...)
	slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	merged := all[:0]
	for _, next := range all {
		if n := len(merged); n > 0 && next.first <= merged[n-1].last+1 {
			merged[n-1].last = max(merged[n-1].last, next.last)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

func (s set) not() set {
	var rest set
	var next rune
	for _, taken := range s {
		if taken.first > next {
			rest = append(rest, span{next, taken.first - 1})
		}
		next = taken.last + 1
	}
	if next <= unicode.MaxRune {
		rest = append(rest, span{next, unicode.MaxRune})
	}
	return rest
}

func (s set) and(other set) set {
	return union(s.not(), other.not()).not()
}

// folded adds the characters that Java takes for the same when it ignores case.
func (s set) folded(f flags) set {
	if f&ignoreCase == 0 {
		return s
	}
	cased := spans("AZaz")
	if f&unicodeCase != 0 {
		cased = casedCharacters()
	}
	var others set
	for _, letters := range s.and(cased) {
		for r := letters.first; r <= letters.last; r++ {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				others = append(others, span{other, other})
			}
		}
	}
	return union(s, union(others).and(cased))
}

func casedCharacters() set {
	var s set
	for _, r := range unicode.CaseRanges {
		s = append(s, span{rune(r.Lo), rune(r.Hi)})
	}
	return union(s)
}

// String returns the set in a form that both engines read alike.
func (s set) String() string {
	switch {
	case len(s) == 0:
		return `[^\x{0}-\x{10ffff}]`
	case len(s) == 1 && s[0].first == s[0].last:
		return character(s[0].first)
	}
	var text strings.Builder
	for _, part := range s {
		text.WriteString(character(part.first))
		if part.last > part.first {
			text.WriteString("-" + character(part.last))
		}
	}
	return "[" + text.String() + "]"
}

func character(r rune) string {
	if isASCIILetter(r) || r > 0xff && unicode.IsGraphic(r) {
		return string(r)
	}
	return `\x{` + strconv.FormatInt(int64(r), 16) + "}"
}

func isASCIILetter(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}
