package glue

import (
	"slices"

	"acceptance/acceptance-tools/internal/suite/java"
)

// construction follows the building of one object through the statements that are sure to run.
type construction struct {
	*reader
	built      *java.Type
	registrars []string
	calls      []call
	// runs counts the entries into each method. Two show a duplicate, and end any recursion.
	runs map[*java.Method]int
}

// construct returns the registering calls that building a t is sure to make, in their order.
func (r *reader) construct(t *java.Type) []call {
	c := construction{reader: r, built: t, registrars: r.registrars(t), runs: map[*java.Method]int{}}
	if len(c.registrars) == 0 {
		return nil
	}
	candidates := publicConstructors(t)
	if len(candidates) == 0 {
		candidates = t.Constructors
	}
	c.constructor(t, candidates, len(r.program.Lineage(t))*2+len(t.Constructors))
	return c.calls
}

// constructor runs the one candidate. Of several, it runs only what they all do: the initializers of t and above.
func (c *construction) constructor(t *java.Type, candidates []*java.Method, hops int) {
	if t == nil || hops == 0 {
		return
	}
	chosen := &java.Method{Owner: t}
	if len(candidates) == 1 {
		chosen = candidates[0]
	}
	if arguments, ok := explicitCall(chosen.Body, "this"); ok {
		c.constructor(t, taking(t.Constructors, arguments), hops-1)
	} else {
		if super := c.superclass(t); super != nil {
			arguments, _ = explicitCall(chosen.Body, "super")
			c.constructor(super, taking(super.Constructors, arguments), hops-1)
		}
		for _, block := range t.Initializers {
			c.run(&java.Method{Owner: t, Body: block})
		}
	}
	c.run(chosen)
}

func (c *construction) superclass(t *java.Type) *java.Type {
	if lineage := c.program.Lineage(t); len(lineage) > 1 && !lineage[1].Interface {
		return lineage[1]
	}
	return nil
}

// explicitCall finds this(…) or super(…) in a constructor's body, and counts its arguments.
func explicitCall(body java.Tokens, keyword string) (arguments int, ok bool) {
	for i := 0; i < len(body); i = body.After(i) {
		if body.Is(i, keyword) && body.Is(i+1, "(") {
			return len(body.Inside(i + 1).Split()), true
		}
	}
	return 0, false
}

func taking(methods []*java.Method, arguments int) []*java.Method {
	return slices.DeleteFunc(slices.Clone(methods), func(method *java.Method) bool { return len(method.Parameters) != arguments })
}

// run follows the calls that are whole statements of a method, up to the first point at which it may return.
func (c *construction) run(method *java.Method) {
	if c.runs[method]++; c.runs[method] > 2 {
		return
	}
	body := method.Body
	for i := 0; i < len(body) && !mayReturn(body, i); i = body.After(i) {
		if i > 0 && !body.Is(i-1, ";") && !body.Is(i-1, "}") {
			continue
		}
		name := i
		if body.Is(i, "this") && body.Is(i+1, ".") {
			name += 2
		}
		if body.At(name).IsWord() && body.Is(name+1, "(") && body.Is(body.After(name+1), ";") {
			c.statement(call{method.Owner, method, body[name], body.Inside(name + 1).Split()})
		}
	}
}

// mayReturn reports whether the token at i is a return, or opens a block that holds one outside any argument.
func mayReturn(body java.Tokens, i int) bool {
	if !body.Is(i, "{") || body.Is(i-1, "->") {
		return body.Is(i, "return")
	}
	block := body.Inside(i)
	for j := 0; j < len(block); j = block.After(j) {
		if mayReturn(block, j) {
			return true
		}
	}
	return false
}

func (c *construction) statement(made call) {
	if slices.Contains(c.registrars, made.name.Text) && len(made.arguments) > 1 {
		c.calls = append(c.calls, made)
		return
	}
	// A private method is the caller's own; any other is the nearest override.
	methods := taking(c.methodsNamed(made.owner, made.name.Text), len(made.arguments))
	if len(methods) == 0 || !methods[0].Private {
		methods = taking(c.methodsNamed(c.built, made.name.Text), len(made.arguments))
	}
	if len(methods) == 1 || len(methods) > 1 && methods[0].Owner != methods[1].Owner {
		c.run(methods[0])
	}
}
