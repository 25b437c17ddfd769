package javaregex

import (
	"fmt"
	"strings"
)

// group translates what follows a "(". For a group that only sets flags, it returns "".
func (t *translator) group() string {
	defer t.deeper()()
	outer := t.flags
	opening := "("
	if t.accept('?') {
		if opening = t.specialOpening(); opening == "" {
			return ""
		}
	}
	if opening == "(" {
		t.groups++
	}
	body, _ := t.alternatives()
	if !t.accept(')') {
		t.fail(`a "(" is never closed`)
	}
	t.flags = outer
	if opening == "(?>" {
		return atomicGroup(body)
	}
	return opening + body + ")"
}

// atomicGroup hides its body in a named group, which takes none of the pattern's numbers. Without one, the engine
// merges neighbouring repeats and loses matches, as of (?>a+){0,2}(?>a+) on "aa".
func atomicGroup(body string) string {
	return "(?>(?<atomic>" + body + "))"
}

func (t *translator) specialOpening() string {
	switch t.peek() {
	case '=', '!', '>':
		return "(?" + string(t.next())
	case '<':
		t.next()
		if r := t.peek(); r == '=' || r == '!' {
			return "(?<" + string(t.next())
		}
		t.nameGroup(t.until('>'))
		return "("
	}
	if t.setFlags() == ')' {
		return ""
	}
	return "(?:"
}

func (t *translator) nameGroup(name string) {
	illegal := func(r rune) bool { return !isASCIILetter(r) && (r < '0' || r > '9') }
	if name == "" || !isASCIILetter(rune(name[0])) || strings.ContainsFunc(name, illegal) {
		t.fail(fmt.Sprintf("the group name %q is not a letter followed by letters and digits", name))
	}
	if t.names[name] != 0 {
		t.fail(fmt.Sprintf("two groups are named %q", name))
	}
	t.names[name] = t.groups + 1
}

// setFlags reads flags such as "i-s", and returns the ":" or ")" that ends them.
func (t *translator) setFlags() rune {
	for on := true; ; {
		r := t.next()
		i := strings.IndexRune(flagLetters, r)
		switch {
		case r == ':' || r == ')':
			return r
		case r == '-' && on:
			on = false
		case r == 'c':
			t.unsupported("the flag c")
		case i < 0:
			t.fail(`a "(?" starts no kind of group that Java knows`)
			return ')'
		default:
			t.setFlag(1<<i, on)
		}
	}
}

func (t *translator) setFlag(flag flags, on bool) {
	if flag == unicodeClass {
		flag |= unicodeCase
	}
	if t.flags &^= flag; on {
		t.flags |= flag
	}
}

// class reads what follows a "[".
func (t *translator) class() set {
	defer t.deeper()()
	negated := len(t.rest) > 0 && t.rest[0] == '^' && t.accept('^')
	var operands []set
	var members []set
	for first := true; first || !t.accept(']'); first = false {
		switch {
		case t.peek() == end:
			t.fail(`a "[" is never closed`)
			return nil
		case string(t.rest[:min(2, len(t.rest))]) == "&&":
			t.rest = t.rest[2:]
			operands, members = withOperand(operands, members), nil
		default:
			members = append(members, t.member())
			t.spend(len(members[len(members)-1]))
		}
	}
	if operands = withOperand(operands, members); operands == nil {
		t.fail(`a class holds nothing but "&&"`)
	}
	class := set{}.not()
	for _, operand := range operands {
		class = class.and(operand)
	}
	if negated {
		return class.not()
	}
	return class
}

func withOperand(operands, members []set) []set {
	if members == nil {
		return operands
	}
	return append(operands, union(members...))
}

// member reads a character, a range or a class inside a class.
func (t *translator) member() set {
	first := t.next()
	switch first {
	case '[':
		return t.class()
	case '\\':
		letter := t.raw()
		if class, ok := t.classEscape(letter); ok {
			return class
		}
		first = t.characterEscape(letter)
	}
	last := first
	if t.peek() == '-' && len(t.rest) > 1 && t.rest[1] != ']' && t.rest[1] != '[' {
		t.next()
		if last = t.next(); last == '\\' {
			last = t.characterEscape(t.raw())
		}
	}
	if last < first {
		t.fail("a range of characters ends below its start")
		return nil
	}
	return between(first, last).folded(t.flags)
}
