package glue

import "acceptance/acceptance-tools/internal/suite/java"

// countParameters returns how many parameters the body of a step takes, which is the lambda or the method reference
// after the call's pattern.
func (r *reader) countParameters(c call) (count int, known bool) {
	body := unwrapped(c.arguments[1])
	name, rest := body.Name()
	switch {
	case body.Is(0, "("): // (a, b) -> …
		return len(body.Inside(0).Parameters()), true
	case rest.Is(0, "->"): // a -> …
		return 1, true
	case rest.Is(0, "::") && len(rest) == 2: // receiver::method
		return r.countReferredParameters(c, name, rest[1].Text)
	}
	return 0, false
}

// unwrapped returns an expression without the casts before it and the parentheses around it.
func unwrapped(expression java.Tokens) java.Tokens {
	for expression.Is(0, "(") {
		after := expression.Skip()
		switch {
		case after.Is(0, "->"): // The parentheses hold a lambda's parameters.
			return expression
		case len(after) == 0:
			expression = expression.Inside(0)
		default: // They are a cast.
			expression = after
		}
	}
	return expression
}

// countReferredParameters returns how many parameters receiver::name takes. That is known when all the methods of that
// name agree.
func (r *reader) countReferredParameters(c call, receiver, name string) (count int, known bool) {
	t, isValue := r.receiverType(c, receiver)
	for _, method := range r.methodsNamed(t, name) {
		takes := len(method.Parameters)
		if !isValue && !method.Static && name != "new" {
			takes++ // Type::method takes the object as its first argument.
		}
		if known && takes != count {
			return 0, false
		}
		count = takes
		known = true
	}
	return count, known
}

// receiverType returns the type of what stands before a "::", and whether that is a value rather than the type itself.
func (r *reader) receiverType(c call, receiver string) (t *java.Type, isValue bool) {
	if receiver == "this" || receiver == "super" {
		return c.owner, true
	}
	if name, ok := c.variableType(receiver); ok {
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
