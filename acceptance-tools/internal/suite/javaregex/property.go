package javaregex

import (
	"strings"
	"sync"
	"unicode"
)

// asciiClasses are the POSIX classes without UNICODE_CHARACTER_CLASS, and the one behind \w.
var asciiClasses = sync.OnceValue(func() map[string]set {
	return map[string]set{
		"Lower": spans("az"), "Upper": spans("AZ"), "ASCII": between(0, 0x7f), "Alpha": spans("azAZ"), "Digit": spans("09"),
		"Alnum": spans("azAZ09"), "Punct": spans("!/:@[`{~"), "Graph": spans("!~"), "Print": spans(" ~"), "Blank": spans("  \t\t"),
		"Cntrl": spans("\x00\x1f\x7f\x7f"), "XDigit": spans("09afAF"), "Space": spans("  \t\r"), "Word": spans("azAZ09__"),
	}
})

// unicodeClasses are Unicode's binary properties and its forms of the POSIX classes, by their names in upper case and
// without underscores.
var unicodeClasses = sync.OnceValue(func() map[string]func() set {
	of := func(all ...*unicode.RangeTable) func() set {
		return sync.OnceValue(func() set { return tables(all...) })
	}
	join := func(a, b func() set) func() set {
		return sync.OnceValue(func() set { return union(a(), b()) })
	}
	lower, upper := of(unicode.Ll, unicode.Other_Lowercase), of(unicode.Lu, unicode.Other_Uppercase)
	alphabetic := join(of(unicode.L, unicode.Nl, unicode.Other_Alphabetic), join(lower, upper))
	digit, space, control, punctuation := of(unicode.Nd), of(unicode.White_Space), of(unicode.Cc), of(unicode.P)
	graph, hex := of(unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Cf, unicode.Co), of(unicode.Nd, unicode.Hex_Digit)
	return map[string]func() set{
		"ALPHABETIC": alphabetic, "ALPHA": alphabetic, "LETTER": of(unicode.L), "IDEOGRAPHIC": of(unicode.Ideographic),
		"LOWERCASE": lower, "LOWER": lower, "UPPERCASE": upper, "UPPER": upper, "TITLECASE": of(unicode.Lt),
		"WHITESPACE": space, "SPACE": space, "CONTROL": control, "CNTRL": control, "PUNCTUATION": punctuation, "PUNCT": punctuation,
		"HEXDIGIT": hex, "XDIGIT": hex, "DIGIT": digit, "ALNUM": join(alphabetic, digit), "JOINCONTROL": of(unicode.Join_Control),
		"GRAPH": graph, "PRINT": join(graph, of(unicode.Zs)), "BLANK": join(of(unicode.Zs), func() set { return spans("\t\t") }),
		"WORD": join(alphabetic, of(unicode.M, unicode.Nd, unicode.Pc, unicode.Join_Control)),
	}
})

// posix returns a POSIX class, whose meaning depends on the flags.
func posix(name string, f flags) (set, bool) {
	if class, ok := unicodeClasses()[strings.ToUpper(name)]; ok && f&unicodeClass != 0 {
		return class(), true
	}
	class, ok := asciiClasses()[name]
	return class, ok
}

// shorthand returns the class of an escape such as \d or \W.
func shorthand(letter rune, f flags) (class set, ok bool) {
	switch letter {
	case 'd', 'D':
		class, _ = posix("Digit", f)
	case 's', 'S':
		class, _ = posix("Space", f)
	case 'w', 'W':
		class, _ = posix("Word", f)
	case 'h', 'H':
		class = union(tables(unicode.Zs), spans("\t\t\u180e\u180e"))
	case 'v', 'V':
		class = spans("\n\r\u0085\u0085\u2028\u2029")
	default:
		return nil, false
	}
	if unicode.IsUpper(letter) {
		class = class.not()
	}
	return class, true
}

// property returns the class of \p{name}.
func property(name string, f flags) (set, bool) {
	if class, ok := caseless(name, f); ok && f&ignoreCase != 0 {
		return class, true
	}
	if key, value, ok := strings.Cut(name, "="); ok {
		switch strings.ToLower(key) {
		case "sc", "script":
			return script(value)
		case "gc", "general_category":
			return category(value)
		}
		return nil, false
	}
	if rest, ok := strings.CutPrefix(name, "Is"); ok {
		return prefixed(rest)
	}
	if rest, ok := strings.CutPrefix(name, "java"); ok {
		return characterMethod(rest)
	}
	if class, ok := category(name); ok {
		return class, true
	}
	return posix(name, f)
}

// caseless returns the class that stands in for one of a single case when case is ignored.
func caseless(name string, f flags) (set, bool) {
	switch strings.TrimPrefix(name, "Is") {
	case "Lu", "Ll", "Lt":
		return category("LC")
	case "Lower", "Upper", "Lowercase", "Uppercase", "Titlecase", "javaLowerCase", "javaUpperCase", "javaTitleCase":
		if f&unicodeClass == 0 && (name == "Lower" || name == "Upper") {
			return posix("Alpha", f)
		}
		return tables(unicode.LC, unicode.Other_Lowercase, unicode.Other_Uppercase), true
	}
	return nil, false
}

func prefixed(name string) (set, bool) {
	if class, ok := unicodeClasses()[strings.ReplaceAll(strings.ToUpper(name), "_", "")]; ok {
		return class(), true
	}
	if class, ok := category(name); ok {
		return class, true
	}
	return script(name)
}

func characterMethod(name string) (set, bool) {
	switch name {
	case "LowerCase", "UpperCase", "TitleCase", "Digit", "Letter", "Alphabetic", "Ideographic":
		return prefixed(name)
	case "LetterOrDigit":
		return category("LD")
	case "SpaceChar":
		return category("Z")
	case "Whitespace":
		return union(tables(unicode.Z).and(spans("\u00a0\u00a0\u2007\u2007\u202f\u202f").not()), spans("\t\r\x1c\x1f")), true
	}
	return nil, false
}

func category(name string) (set, bool) {
	switch name {
	case "LD":
		return tables(unicode.L, unicode.Nd), true
	case "L1":
		return between(0, 0xff), true
	case "all":
		return set{}.not(), true
	}
	if table, ok := unicode.Categories[name]; ok {
		return tables(table), true
	}
	return nil, false
}

func script(name string) (set, bool) {
	for known, table := range unicode.Scripts {
		if strings.EqualFold(known, name) {
			return tables(table), true
		}
	}
	return nil, false
}
