package java

import (
	"slices"
	"strings"
)

// maxAncestors bounds the supertypes that are followed from one type.
const maxAncestors = 200

// Program resolves names across files. It is not safe for concurrent use.
type Program struct {
	types map[string]*Type
	// library says which types exist beside those of the files, by their qualified names.
	library   func(qualified string) bool
	supers    map[*Type][]string
	ancestors map[*Type][]*Type
	constants map[*Field]constant
	depth     int
}

// NewProgram returns the program that the files and a library make.
func NewProgram(files []*File, library func(qualified string) bool) *Program {
	p := &Program{
		types: map[string]*Type{}, library: library,
		supers: map[*Type][]string{}, ancestors: map[*Type][]*Type{}, constants: map[*Field]constant{},
	}
	for _, file := range slices.Backward(files) {
		for _, t := range file.Types {
			p.types[t.Qualified] = t
		}
	}
	return p
}

// Type returns the type that a name, written inside scope, stands for, or nil when its source is not there.
func (p *Program) Type(scope *Type, name string) *Type {
	return p.types[p.Qualify(scope, name)]
}

// Qualify returns the qualified name of a type that is named inside scope. An unknown one stays as it is written.
func (p *Program) Qualify(scope *Type, name string) string {
	return p.qualify(scope.File, scope, name)
}

func (p *Program) qualify(file *File, scope *Type, name string) string {
	parts := strings.Split(name, ".")
	qualified := p.qualifySimple(file, scope, parts[0])
	for _, part := range parts[1:] {
		if member := p.memberType(p.types[qualified], part); member != nil {
			qualified = member.Qualified
		} else {
			qualified += "." + part
		}
	}
	return qualified
}

// qualifySimple follows Java's order: members of the enclosing types, single imports, the package, imports on demand.
func (p *Program) qualifySimple(file *File, scope *Type, name string) string {
	for ; scope != nil; scope = scope.Outer {
		if member := p.memberType(scope, name); member != nil {
			return member.Qualified
		}
	}
	for _, imported := range file.Imports {
		if SimpleName(imported.Name) == name {
			return imported.Name
		}
	}
	if sibling := qualify(file.Package, name); p.types[sibling] != nil {
		return sibling
	}
	for _, imported := range file.Imports {
		if prefix, ok := strings.CutSuffix(imported.Name, "*"); ok && (p.types[prefix+name] != nil || p.library(prefix+name)) {
			return prefix + name
		}
	}
	return name
}

func (p *Program) memberType(t *Type, name string) *Type {
	for _, owner := range p.Lineage(t) {
		if member := owner.Nested[name]; member != nil && (owner == t || !member.Private) {
			return member
		}
	}
	return nil
}

// Supers returns the qualified names of the types that t itself extends and implements.
func (p *Program) Supers(t *Type) []string {
	supers, known := p.supers[t]
	if !known && p.depth < maxDepth {
		p.depth++
		p.supers[t] = nil // A type may be among its own supertypes, though no compiler takes it.
		for _, name := range t.Supers {
			supers = append(supers, p.qualify(t.File, t.Outer, name))
		}
		p.supers[t] = supers
		p.depth--
	}
	return supers
}

// Lineage returns t and then its supertypes whose source is there, the nearest first. For nil it returns none.
func (p *Program) Lineage(t *Type) []*Type {
	if lineage, known := p.ancestors[t]; known || t == nil {
		return lineage
	}
	lineage := []*Type{t}
	for i := 0; i < len(lineage) && len(lineage) < maxAncestors; i++ {
		for _, name := range p.Supers(lineage[i]) {
			if super := p.types[name]; super != nil && !slices.Contains(lineage, super) {
				lineage = append(lineage, super)
			}
		}
	}
	p.ancestors[t] = lineage
	return lineage
}

// Field returns the field that a name, written inside scope, stands for, or nil when its source is not there.
func (p *Program) Field(scope *Type, name string) *Field {
	if i := strings.LastIndexByte(name, '.'); i >= 0 {
		if name[:i] == "this" {
			return p.memberField(scope, name[i+1:])
		}
		return p.memberField(p.Type(scope, name[:i]), name[i+1:])
	}
	for t := scope; t != nil; t = t.Outer {
		if field := p.memberField(t, name); field != nil {
			return field
		}
	}
	return p.importedField(scope.File, name)
}

func (p *Program) importedField(file *File, name string) *Field {
	var onDemand *Field
	for _, imported := range file.Imports {
		member := SimpleName(imported.Name)
		if !imported.Static || member != name && member != "*" {
			continue
		}
		field := p.memberField(p.types[strings.TrimSuffix(imported.Name, "."+member)], name)
		if member == name {
			return field
		}
		if onDemand == nil && field != nil && field.Static && !field.Private {
			onDemand = field
		}
	}
	return onDemand
}

func (p *Program) memberField(t *Type, name string) *Field {
	for _, owner := range p.Lineage(t) {
		if field := owner.Fields[name]; field != nil && (owner == t || !field.Private) {
			return field
		}
	}
	return nil
}
