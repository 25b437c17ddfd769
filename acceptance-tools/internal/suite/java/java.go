// Package java reads the declarations in Java source: types, their members and annotations, and the values of
// constants. It knows nothing of Cucumber.
package java

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"acceptance/acceptance-tools/internal/base/source"
)

// File is a compilation unit.
type File struct {
	Path    string
	Package string
	Imports []Import
	// Types are all the named types, nested ones too, but for those inside a method or an expression.
	Types []*Type

	// text has its Unicode escapes replaced; shifts say by how much that shortened the lines.
	text   string
	lines  []int
	shifts []shift
}

// Import is an import declaration. The name of one on demand ends in ".*".
type Import struct {
	Name   string
	Static bool
}

// Modifiers are those of a declaration, implied ones included.
type Modifiers struct {
	Public, Private, Static, Abstract, Final bool
	Annotations                              []Annotation
}

// Annotation is an annotation's use, with its name as written.
type Annotation struct {
	At   Token
	Name string
	// Elements holds the expression of each element, by its name.
	Elements map[string]Tokens
}

// Type is a class, an interface, an enum, a record or an annotation type.
type Type struct {
	Modifiers
	File  *File
	Outer *Type
	At    Token
	// Name is the simple name, and Qualified the one by which it is imported.
	Name, Qualified string
	Interface       bool
	// Variables are the names of its type parameters.
	Variables []string
	// Supers are what it extends and implements, as written.
	Supers                []string
	Nested                map[string]*Type
	Fields                map[string]*Field
	Methods, Constructors []*Method
	// Initializers are the blocks that run with every constructor.
	Initializers []Tokens
	// Code is all of its bodies and initializing expressions.
	Code []Tokens
}

// Field is a field. Its type is as written, without type arguments.
type Field struct {
	Modifiers
	Owner *Type
	Type  string
	Value Tokens
}

// Method is a method or a constructor.
type Method struct {
	Modifiers
	Owner        *Type
	Name, Result string
	Parameters   []Parameter
	Body         Tokens
}

// Parameter is a formal parameter. Its type is as written, without type arguments, and with "[]" for "...".
type Parameter struct {
	Type, Name string
}

// SyntaxError says why a file is no Java.
type SyntaxError struct {
	source.Position
	Reason string
}

func (e *SyntaxError) Error() string {
	return e.Reason
}

// Position returns where a token of the file is written.
func (f *File) Position(t Token) source.Position {
	offset := int(t.offset)
	line := sort.SearchInts(f.lines, offset+1)
	start := f.lines[line-1]
	escapes := f.shiftBefore(offset) - f.shiftBefore(start)
	return source.Position{Line: line, Column: utf8.RuneCountInString(f.text[start:offset]) + escapes + 1}
}

func (f *File) shiftBefore(offset int) int {
	i, _ := slices.BinarySearchFunc(f.shifts, offset, func(s shift, offset int) int { return s.offset - offset })
	if i == 0 {
		return 0
	}
	return f.shifts[i-1].total
}

// SimpleName returns the last part of a dotted name.
func SimpleName(name string) string {
	return name[strings.LastIndexByte(name, '.')+1:]
}

func qualify(outer, name string) string {
	if outer == "" {
		return name
	}
	return outer + "." + name
}
