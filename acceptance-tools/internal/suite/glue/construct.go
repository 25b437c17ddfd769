package glue

import (
	"slices"

	"acceptance/acceptance-tools/internal/suite/java"
)

// maxRuns is how often one method is followed. A second run shows its definitions to be duplicates, and the limit ends
// any recursion.
const maxRuns = 2

// construction follows the building of one object through the statements that are sure to run.
type construction struct {
	*reader
	built *java.Type
	// registering names the registering methods that it inherits.
	registering []string
	// calls are the registering calls so far.
	calls []call
	// runs counts the entries into each method.
	runs map[*java.Method]int
}

// registeringCalls returns those that building a t is sure to make, in their order.
func (r *reader) registeringCalls(t *java.Type) []call {
	c := construction{reader: r, built: t, registering: r.inheritedRegisteringMethods(t), runs: map[*java.Method]int{}}
	if len(c.registering) == 0 {
		return nil
	}
	candidates := publicConstructors(t)
	if len(candidates) == 0 {
		candidates = t.Constructors
	}
	// Constructors may call each other in a circle. This allows a this(…) and a super(…) for each class, and a chain
	// through all the constructors of t.
	maxChain := 2*len(r.program.Lineage(t)) + len(t.Constructors)
	c.runConstructor(t, candidates, maxChain)
	return c.calls
}

// runConstructor follows the one candidate, and at most maxChain constructors in all. Of several candidates, it follows
// only what they all do: the superclass's constructor and the initializers of t.
func (c *construction) runConstructor(t *java.Type, candidates []*java.Method, maxChain int) {
	if maxChain == 0 {
		return
	}
	chosen := &java.Method{Owner: t} // One with an empty body.
	if len(candidates) == 1 {
		chosen = candidates[0]
	}
	if arguments, ok := explicitCall(chosen.Body, "this"); ok {
		c.runConstructor(t, taking(t.Constructors, arguments), maxChain-1)
	} else {
		if super := c.superclass(t); super != nil {
			arguments, _ := explicitCall(chosen.Body, "super") // Without one, Java calls super().
			c.runConstructor(super, taking(super.Constructors, arguments), maxChain-1)
		}
		for _, block := range t.Initializers {
			c.run(&java.Method{Owner: t, Body: block})
		}
	}
	c.run(chosen)
}

// superclass returns the class that t extends, or nil when its source is not there.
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

// taking returns the methods that take a number of arguments.
func taking(methods []*java.Method, arguments int) []*java.Method {
	takesOther := func(method *java.Method) bool { return len(method.Parameters) != arguments }
	return slices.DeleteFunc(slices.Clone(methods), takesOther)
}

// run follows the calls that are whole statements of a method, up to the first point at which it may return.
func (c *construction) run(method *java.Method) {
	c.runs[method]++
	if c.runs[method] > maxRuns {
		return
	}
	body := method.Body
	for i := 0; i < len(body); i = body.After(i) {
		if mayReturn(body, i) {
			return
		}
		startsStatement := i == 0 || body.Is(i-1, ";") || body.Is(i-1, "}")
		if !startsStatement {
			continue
		}
		if made, ok := callStatement(method, body[i:]); ok {
			c.follow(made)
		}
	}
}

// callStatement reads "name(…);" or "this.name(…);" from the start of some code in a method.
func callStatement(within *java.Method, code java.Tokens) (call, bool) {
	if code.Is(0, "this") && code.Is(1, ".") {
		code = code[2:]
	}
	if !code.At(0).IsWord() || !code.Is(1, "(") || !code.Is(code.After(1), ";") {
		return call{}, false
	}
	return call{owner: within.Owner, within: within, name: code[0], arguments: code.Inside(1).Split()}, true
}

// mayReturn reports whether the token at i is a return, or opens a block that holds one. A return in a lambda, or
// anywhere in an argument, does not leave the method.
func mayReturn(body java.Tokens, i int) bool {
	if body.Is(i, "return") {
		return true
	}
	opensBlock := body.Is(i, "{") && !body.Is(i-1, "->")
	if !opensBlock {
		return false
	}
	block := body.Inside(i)
	for j := 0; j < len(block); j = block.After(j) {
		if mayReturn(block, j) {
			return true
		}
	}
	return false
}

// follow records a registering call, and runs the method of any other call if it is sure which one that is.
func (c *construction) follow(made call) {
	if slices.Contains(c.registering, made.name.Text) && len(made.arguments) >= minRegisteringArguments {
		c.calls = append(c.calls, made)
		return
	}
	// A private method is the caller's own; any other is the nearest override.
	methods := taking(c.methodsNamed(made.owner, made.name.Text), len(made.arguments))
	if len(methods) == 0 || !methods[0].Private {
		methods = taking(c.methodsNamed(c.built, made.name.Text), len(made.arguments))
	}
	if len(methods) == 0 {
		return
	}
	overloaded := len(methods) > 1 && methods[0].Owner == methods[1].Owner
	if !overloaded {
		c.run(methods[0])
	}
}
