package java

import "fmt"

// Parse reads the text of the file at path. It checks only as much syntax as it takes to find every declaration.
func Parse(path, text string) (*File, *SyntaxError) {
	f := &File{Path: path}
	f.setText(text)
	tokens, err := f.lex()
	if err != nil {
		return f, err
	}
	p := parser{file: f}
	// Members outside any type are those of a compact source file's class, which no other code can name.
	p.members(&Type{File: f, Fields: map[string]*Field{}, Nested: map[string]*Type{}}, tokens)
	return f, p.err
}

type parser struct {
	file *File
	err  *SyntaxError
}

// members reads the body of owner, which for the top level of a file has no name.
func (p *parser) members(owner *Type, ts Tokens) {
	for len(ts) > 0 && p.err == nil {
		first := ts[0]
		var m Modifiers
		if m, ts = ts.modifiers(); owner.Interface {
			m.Public = !m.Private
		}
		var ok bool
		if ts, ok = p.member(owner, m, ts); !ok {
			p.err = p.file.syntaxError(first, fmt.Sprintf("%q starts no declaration", first.Text[:min(len(first.Text), 40)]))
		}
	}
}

func (p *parser) member(owner *Type, m Modifiers, ts Tokens) (rest Tokens, ok bool) {
	switch {
	case ts.Is(0, ";"):
		return ts[1:], true
	case ts.Is(0, "{"):
		if owner.Code = append(owner.Code, ts.Inside(0)); !m.Static {
			owner.Initializers = append(owner.Initializers, ts.Inside(0))
		}
		return ts[ts.After(0):], true
	case ts.Is(0, "package"), ts.Is(0, "import"):
		return p.header(ts)
	case owner.Name == "" && startsModule(ts):
		return nil, true
	case startsType(ts):
		return p.typeDeclaration(owner, m, ts)
	}
	return p.fieldOrMethod(owner, m, ts)
}

func startsModule(ts Tokens) bool {
	return ts.Is(0, "module") || ts.Is(0, "open") && ts.Is(1, "module")
}

func startsType(ts Tokens) bool {
	switch ts.At(0).Text {
	case "class", "interface", "enum":
		return ts.At(1).IsWord()
	case "record":
		return ts.At(1).IsWord() && (ts.Is(2, "(") || ts.Is(2, "<"))
	}
	return false
}

func (p *parser) header(ts Tokens) (Tokens, bool) {
	isPackage, static := ts.Is(0, "package"), ts.Is(1, "static")
	if ts = ts[1:]; static || ts.Is(0, "module") && ts.At(1).IsWord() {
		ts = ts[1:]
	}
	name, ts := ts.Name()
	if ts.Is(0, ".") && ts.Is(1, "*") {
		name, ts = name+".*", ts[2:]
	}
	if isPackage {
		p.file.Package = name
	} else {
		p.file.Imports = append(p.file.Imports, Import{name, static})
	}
	return ts, ts.Is(0, ";")
}

func (p *parser) typeDeclaration(owner *Type, m Modifiers, ts Tokens) (Tokens, bool) {
	open := ts.Index("{")
	if open == len(ts) {
		return nil, false
	}
	t := &Type{
		Modifiers: m, File: p.file, At: ts[1], Name: ts[1].Text, Qualified: qualify(p.file.Package, ts[1].Text),
		Interface: ts.Is(0, "interface"), Fields: map[string]*Field{}, Nested: map[string]*Type{},
	}
	if t.Abstract = t.Abstract || t.Interface; owner.Name != "" {
		t.Outer, t.Qualified, owner.Nested[t.Name] = owner, owner.Qualified+"."+t.Name, t
		t.Static = t.Static || owner.Interface || !ts.Is(0, "class")
	}
	t.readHeader(ts[2:open])
	p.file.Types = append(p.file.Types, t)
	body := ts.Inside(open)
	if ts.Is(0, "enum") {
		body = body[body.Index(";"):]
	}
	p.members(t, body)
	return ts[ts.After(open):], true
}

// readHeader reads what stands between a type's name and its body.
func (t *Type) readHeader(ts Tokens) {
	rest := ts.afterAngles()
	for i := range len(ts) - len(rest) {
		if (i == 1 || ts.Is(i-1, ",")) && ts[i].IsWord() {
			t.Variables = append(t.Variables, ts[i].Text)
		}
	}
	for ts = rest; len(ts) > 0 && !ts.Is(0, "permits"); {
		if ts.Is(0, "extends") || ts.Is(0, "implements") || ts.Is(0, ",") {
			var super string
			super, ts = ts[1:].typeName()
			t.Supers = append(t.Supers, super)
		} else {
			ts = ts[ts.After(0):]
		}
	}
}

func (p *parser) fieldOrMethod(owner *Type, m Modifiers, ts Tokens) (Tokens, bool) {
	// A method's annotations may also follow its type parameters.
	later, ts := ts.afterAngles().modifiers()
	m.Annotations = append(m.Annotations, later.Annotations...)
	typeName, ts := ts.typeName()
	switch {
	case typeName == "":
		return nil, false
	case typeName == owner.Name && (ts.Is(0, "(") || ts.Is(0, "{")):
		constructor := &Method{Modifiers: m, Owner: owner, Name: typeName}
		owner.Constructors = append(owner.Constructors, constructor)
		return constructor.read(ts)
	case !ts.At(0).IsWord():
		return nil, false
	case ts.Is(1, "("):
		method := &Method{Modifiers: m, Owner: owner, Name: ts[0].Text, Result: typeName}
		owner.Methods = append(owner.Methods, method)
		return method.read(ts[1:])
	}
	return owner.readFields(m, typeName, ts)
}

// read takes a method from its parameters to its end.
func (m *Method) read(ts Tokens) (Tokens, bool) {
	if ts.Is(0, "(") {
		m.Parameters = ts.Inside(0).Parameters()
	}
	end := ts.Index("{", ";")
	if ts.Is(end, "{") {
		m.Body = ts.Inside(end)
		m.Owner.Code = append(m.Owner.Code, m.Body)
	} else {
		m.Abstract = true
	}
	return ts[ts.After(end):], end < len(ts)
}

func (t *Type) readFields(m Modifiers, typeName string, ts Tokens) (Tokens, bool) {
	end := ts.Index(";")
	if end == len(ts) || ts.Index("=", ",", ";", "[") != 1 {
		return nil, false
	}
	m.Final, m.Static = m.Final || t.Interface, m.Static || t.Interface
	t.Code = append(t.Code, ts[:end])
	// A comma between type arguments also cuts here, but what it leaves is no constant and seldom a declarator.
	for _, declarator := range ts[:end].Split() {
		if declarator.Is(1, "=") {
			t.Fields[declarator[0].Text] = &Field{Modifiers: m, Owner: t, Type: typeName, Value: declarator[2:]}
		} else if len(declarator) == 1 && t.Fields[declarator[0].Text] == nil {
			t.Fields[declarator[0].Text] = &Field{Modifiers: m, Owner: t, Type: typeName}
		}
	}
	return ts[end+1:], true
}
