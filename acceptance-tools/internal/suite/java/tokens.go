package java

import "strings"

type kind uint8

const (
	symbol kind = iota
	word
	number
	stringLiteral
	textBlock
	charLiteral
)

// Token is a word, a literal with its quotes, or a symbol. The only symbols of two characters are "->" and "::".
type Token struct {
	Text   string
	offset int32
	// span is, for an opening bracket, the distance to its closing one.
	span int32
	kind kind
}

// IsWord reports whether the token is an identifier or a keyword.
func (t Token) IsWord() bool {
	return t.kind == word
}

// Tokens is a run of tokens in which brackets are paired.
type Tokens []Token

// At returns the token at i, or one without text when there is none.
func (ts Tokens) At(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{}
	}
	return ts[i]
}

// Is reports whether the token at i has this text.
func (ts Tokens) Is(i int, text string) bool {
	return ts.At(i).Text == text
}

// After returns the index that follows the token at i, or the whole bracket that it opens.
func (ts Tokens) After(i int) int {
	return min(i+int(ts.At(i).span)+1, len(ts))
}

// Inside returns what the bracket that opens at i holds.
func (ts Tokens) Inside(i int) Tokens {
	return ts[i+1 : i+int(ts[i].span)]
}

// Index returns the index of the first token outside brackets that has one of the texts, or else the length.
func (ts Tokens) Index(texts ...string) int {
	for i := 0; i < len(ts); i = ts.After(i) {
		for _, text := range texts {
			if ts[i].Text == text {
				return i
			}
		}
	}
	return len(ts)
}

// Split cuts a list of expressions at its commas.
func (ts Tokens) Split() []Tokens {
	var parts []Tokens
	for len(ts) > 0 {
		i := ts.Index(",")
		parts, ts = append(parts, ts[:i]), ts[min(i+1, len(ts)):]
	}
	return parts
}

// Name returns the dotted name that the tokens start with, and what follows it.
func (ts Tokens) Name() (string, Tokens) {
	if !ts.At(0).IsWord() {
		return "", ts
	}
	parts := []string{ts[0].Text}
	for ts = ts[1:]; ts.Is(0, ".") && ts.At(1).IsWord(); ts = ts[2:] {
		parts = append(parts, ts[1].Text)
	}
	return strings.Join(parts, "."), ts
}

// afterAngles returns what follows the type arguments or parameters that the tokens start with, if they do.
func (ts Tokens) afterAngles() Tokens {
	for depth := 0; len(ts) > 0 && (depth > 0 || ts.Is(0, "<")); ts = ts[ts.After(0):] {
		switch ts[0].Text {
		case "<":
			depth++
		case ">":
			depth--
		}
	}
	return ts
}

// annotation reads the annotation that the tokens start with.
func (ts Tokens) annotation() (Annotation, Tokens) {
	a := Annotation{At: ts[0]}
	if a.Name, ts = ts[1:].Name(); !ts.Is(0, "(") {
		return a, ts
	}
	a.Elements = map[string]Tokens{}
	for _, element := range ts.Inside(0).Split() {
		if element.Is(1, "=") && !element.Is(2, "=") {
			a.Elements[element[0].Text] = element[2:]
		} else {
			a.Elements["value"] = element
		}
	}
	return a, ts[ts.After(0):]
}

// Annotations reads an element's value that is an annotation or an array of them.
func (ts Tokens) Annotations() []Annotation {
	if ts.Is(0, "{") {
		ts = ts.Inside(0)
	}
	var all []Annotation
	for _, element := range ts.Split() {
		if element.Is(0, "@") {
			a, _ := element.annotation()
			all = append(all, a)
		}
	}
	return all
}

// typeName reads the type that the tokens start with, leaving out its annotations and type arguments.
func (ts Tokens) typeName() (string, Tokens) {
	var name strings.Builder
	for wantsWord := true; ; {
		switch {
		case ts.Is(0, "@"):
			_, ts = ts.annotation()
		case ts.Is(0, "<"):
			ts = ts.afterAngles()
		case ts.Is(0, "["):
			name.WriteString("[]")
			ts = ts[ts.After(0):]
		case ts.Is(0, ".") && ts.Is(1, ".") && ts.Is(2, "."):
			name.WriteString("[]")
			ts = ts[3:]
		case ts.Is(0, "."), wantsWord && ts.At(0).IsWord():
			name.WriteString(ts[0].Text)
			wantsWord, ts = ts.Is(0, "."), ts[1:]
		default:
			return name.String(), ts
		}
	}
}

// Parameters reads the formal parameters of a method or a lambda. One without a type has only a name.
func (ts Tokens) Parameters() []Parameter {
	var all []Parameter
	for len(ts) > 0 {
		var p Parameter
		_, ts = ts.modifiers()
		p.Type, ts = ts.typeName()
		if p.Name, ts = ts.Name(); p.Name == "" {
			p.Type, p.Name = "", p.Type
		}
		if ts.Is(0, "[") {
			p.Type += "[]"
		}
		if SimpleName(p.Name) != "this" {
			all = append(all, p)
		}
		ts = ts[min(ts.Index(",")+1, len(ts)):]
	}
	return all
}

func (ts Tokens) modifiers() (Modifiers, Tokens) {
	var m Modifiers
	for {
		switch ts.At(0).Text {
		case "@":
			if ts.Is(1, "interface") {
				return m, ts[1:]
			}
			var a Annotation
			a, ts = ts.annotation()
			m.Annotations = append(m.Annotations, a)
			continue
		case "public":
			m.Public = true
		case "private":
			m.Private = true
		case "static":
			m.Static = true
		case "abstract":
			m.Abstract = true
		case "final":
			m.Final = true
		case "protected", "default", "synchronized", "native", "strictfp", "transient", "volatile":
		default:
			if n := ts.sealing(); n > 0 {
				ts = ts[n:]
				continue
			}
			return m, ts
		}
		ts = ts[1:]
	}
}

// sealing returns the number of tokens in a leading "sealed" or "non-sealed", which elsewhere are plain names.
func (ts Tokens) sealing() int {
	switch {
	case ts.Is(0, "sealed") && (ts.At(1).IsWord() || ts.Is(1, "@")):
		return 1
	case ts.Is(0, "non") && ts.Is(1, "-") && ts.Is(2, "sealed"):
		return 3
	}
	return 0
}
