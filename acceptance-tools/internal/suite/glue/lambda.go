package glue

import (
	"errors"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/suite/java"
)

// call is a call such as Given("…", () -> …) in the code of a type.
type call struct {
	owner *java.Type
	// within is the method, constructor or initializer that the call stands in.
	within    *java.Method
	name      java.Token
	arguments []java.Tokens
}

// lambdas gathers the glue that constructors register. Only a call that is sure to run once is read; any other is a
// fault.
func (r *reader) lambdas(types []*java.Type) {
	seen := map[Place]bool{}
	var passedOver []*java.Type
	for _, t := range types {
		if r.whyNotBuilt(t) != "" {
			passedOver = append(passedOver, t)
			continue
		}
		for _, c := range r.construct(t) {
			seen[c.place()] = true
			r.register(c, t, "")
		}
	}
	for _, t := range passedOver {
		for _, c := range r.construct(t) {
			if !seen[c.place()] {
				seen[c.place()] = true
				r.register(c, t, r.whyNotBuilt(t))
			}
		}
	}
	for _, t := range types {
		r.strayCalls(t, seen)
	}
}

func (c call) place() Place {
	return placeOf(c.owner, c.name)
}

// registrars returns the names of the registering methods that t inherits.
func (r *reader) registrars(t *java.Type) []string {
	var names []string
	for _, ancestor := range r.program.Lineage(t) {
		for _, super := range r.program.Supers(ancestor) {
			names = append(names, lambdaMethods(super)...)
		}
	}
	return names
}

func (r *reader) whyNotBuilt(t *java.Type) string {
	switch {
	case !r.scans(t.File.Package):
		return outside
	case t.Abstract:
		return "its class is abstract or an interface"
	case len(publicConstructors(t)) == 0 && (!t.Public || len(t.Constructors) > 0):
		return "its class has no public constructor"
	}
	return ""
}

func publicConstructors(t *java.Type) []*java.Method {
	return slices.DeleteFunc(slices.Clone(t.Constructors), func(constructor *java.Method) bool { return !constructor.Public })
}

// strayCalls reports the registering calls in t that no constructor is sure to make.
func (r *reader) strayCalls(t *java.Type, seen map[Place]bool) {
	var names []string
	for scope := t; scope != nil; scope = scope.Outer {
		names = append(names, r.registrars(scope)...)
	}
	names = append(names, importedRegistrars(t.File)...)
	if len(names) == 0 || !r.scans(t.File.Package) {
		return
	}
	for _, code := range t.Code {
		for i, token := range code {
			if !code.Is(i+1, "(") || !slices.Contains(names, token.Text) || code.Is(i-1, "new") || code.Is(i-1, "@") {
				continue
			}
			if at := placeOf(t, token); !seen[at] && len(code.Inside(i+1).Split()) > 1 {
				r.report(at, problem.New(Unreadable, "only running the code can tell whether, and how often, this %s(…) is registered", token.Text).
					WithHint("make the call a plain statement of the class's one public constructor"))
			}
		}
	}
}

// importedRegistrars returns the registering methods that code can call on an En, or the like, that it was handed.
func importedRegistrars(file *java.File) []string {
	var names []string
	for _, imported := range file.Imports {
		names = append(names, lambdaMethods(strings.Replace(imported.Name, "*", "En", 1))...)
	}
	return names
}

func (r *reader) register(c call, built *java.Type, why string) {
	texts := c.arguments[:1]
	if c.name.Text == "ParameterType" {
		texts = c.arguments[:2]
	}
	for _, argument := range texts {
		if name, ok := c.localIn(argument); ok && why == "" {
			r.unreadable(c.place(), "the pattern of "+c.name.Text, errors.New(name+" is a variable"))
			return
		}
	}
	if c.name.Text == "ParameterType" {
		r.lambdaType(c, why)
		return
	}
	d := &Definition{Place: c.place(), Keyword: c.name.Text, Owner: built.Qualified, Parameters: r.parameters(c), Why: why}
	if r.define(c.owner, d, c.arguments[0]); d.Parameters == UnknownParameters && d.Pattern != "" && why == "" {
		r.report(d.Place, problem.New(Unreadable, "the number of parameters of this %s(…) cannot be known from the source", d.Keyword).
			WithHint("write a lambda, or refer to a method whose name is not overloaded"))
	}
}

func (r *reader) lambdaType(c call, why string) {
	if why != "" {
		return
	}
	if name, err := r.program.String(c.owner, c.arguments[0]); err != nil {
		r.unreadable(c.place(), "the name of ParameterType", err)
	} else {
		r.declareType(c.owner, c.place(), name, c.arguments[1])
	}
}

// localIn returns a name in an argument that is that of a parameter or a local variable, which hides any field.
func (c call) localIn(argument java.Tokens) (string, bool) {
	for i, token := range argument {
		if token.IsWord() && !argument.Is(i-1, ".") {
			if _, ok := c.localType(token.Text); ok {
				return token.Text, true
			}
		}
	}
	return "", false
}

// localType returns the type of the parameter or local variable that has a name.
func (c call) localType(name string) (string, bool) {
	for _, parameter := range c.within.Parameters {
		if parameter.Name == name {
			return parameter.Type, true
		}
	}
	body := c.within.Body
	for i := 0; i < len(body); i = body.After(i) {
		if body.Is(i, name) && body.At(i-1).IsWord() && (body.Is(i+1, "=") || body.Is(i+1, ";")) {
			return body[i-1].Text, true
		}
	}
	return "", false
}

// parameters counts those of the lambda or the method reference that is the call's last argument.
func (r *reader) parameters(c call) int {
	body := c.arguments[1]
	for body.Is(0, "(") && !body.Is(body.After(0), "->") {
		if body.After(0) == len(body) {
			body = body.Inside(0)
		} else {
			body = body[body.After(0):] // A cast.
		}
	}
	switch name, rest := body.Name(); {
	case body.Is(0, "("):
		return len(body.Inside(0).Parameters())
	case rest.Is(0, "->"):
		return 1
	case rest.Is(0, "::") && len(rest) == 2:
		return r.referredParameters(c, name, rest[1].Text)
	}
	return UnknownParameters
}

// referredParameters counts the parameters that receiver::name takes.
func (r *reader) referredParameters(c call, receiver, name string) int {
	t, bound := r.receiverType(c, receiver)
	count := UnknownParameters
	for _, method := range r.methodsNamed(t, name) {
		takes := len(method.Parameters)
		if !bound && !method.Static && name != "new" {
			takes++
		}
		if count != UnknownParameters && count != takes {
			return UnknownParameters
		}
		count = takes
	}
	return count
}

// receiverType returns the type before a "::", and whether the receiver is a value of it.
func (r *reader) receiverType(c call, receiver string) (t *java.Type, bound bool) {
	if receiver == "this" || receiver == "super" {
		return c.owner, true
	}
	if name, ok := c.localType(receiver); ok {
		return r.program.Type(c.owner, name), true
	}
	if field := r.program.Field(c.owner, receiver); field != nil {
		return r.program.Type(field.Owner, field.Type), true
	}
	return r.program.Type(c.owner, receiver), false
}

// methodsNamed returns the methods of a name that t declares or inherits, the nearest first.
func (r *reader) methodsNamed(t *java.Type, name string) []*java.Method {
	if t != nil && name == "new" {
		return t.Constructors
	}
	var methods []*java.Method
	for _, owner := range r.program.Lineage(t) {
		for _, method := range owner.Methods {
			if method.Name == name {
				methods = append(methods, method)
			}
		}
	}
	return methods
}
