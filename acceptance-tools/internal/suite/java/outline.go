package java

// Outline returns the file's package and its top-level classes, each with only its name and its annotations. It needs
// no more than paired brackets, so it reads Kotlin too.
func Outline(path, text string) (*File, *SyntaxError) {
	f := &File{Path: path}
	f.setText(text)
	rest, err := f.lex()
	if err != nil {
		return f, err
	}
	var annotations []Annotation
	for len(rest) > 0 {
		switch {
		case rest.Is(0, "package"):
			f.Package, rest = rest[1:].Name()
			annotations = nil
		case rest.Is(0, "@"):
			var annotation Annotation
			annotation, rest = rest.annotation()
			annotations = append(annotations, annotation)
		case rest.Is(0, "class") && rest.At(1).IsWord():
			class := &Type{File: f, At: rest[1], Name: rest[1].Text, Qualified: qualify(f.Package, rest[1].Text)}
			class.Annotations = annotations
			f.Types = append(f.Types, class)
			annotations = nil
			rest = rest[2:]
		default:
			rest = rest.Skip()
		}
	}
	return f, nil
}

// Elements returns the expressions of an annotation's array, as Java or Kotlin writes one. Any other expression is its
// own only element.
func (ts Tokens) Elements() []Tokens {
	if ts.Is(0, "arrayOf") && ts.Is(1, "(") {
		ts = ts[1:]
		return ts.Inside(0).Split()
	}
	if ts.Is(0, "{") || ts.Is(0, "[") {
		return ts.Inside(0).Split()
	}
	return []Tokens{ts}
}
