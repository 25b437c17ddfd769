package java

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxDepth bounds a chain of constants, or of supertypes, that name each other.
const maxDepth = 1000

// maxString is the most that a class file can hold in one constant.
const maxString = 65535

// constant is the value of a constant expression, or why there is none.
type constant struct {
	// typ is String, char, int (for every kind of whole number) or boolean.
	typ    string
	text   string
	number int64
	err    error
}

func unknown(format string, args ...any) constant {
	return constant{err: fmt.Errorf(format, args...)}
}

func whole(n int64) constant {
	if int64(int32(n)) != n {
		return unknown("it holds a number that is no int")
	}
	return constant{typ: "int", text: strconv.FormatInt(n, 10), number: n}
}

// String returns the value of a constant expression of type String that is written inside scope. The error says why
// the source alone does not tell it.
func (p *Program) String(scope *Type, expression Tokens) (string, error) {
	value := p.evaluate(scope, expression)
	if value.err == nil && value.typ != "String" {
		return "", errors.New("it is no string")
	}
	return value.text, value.err
}

func (p *Program) evaluate(scope *Type, ts Tokens) constant {
	if p.depth++; p.depth > maxDepth {
		p.depth--
		return unknown("its constants are nested deeper than %d", maxDepth)
	}
	defer func() { p.depth-- }()
	if question := ts.Index("?"); question < len(ts) {
		return p.conditional(scope, ts[:question], ts[question+1:])
	}
	sum, ts := p.product(scope, ts)
	for sum.err == nil && len(ts) > 0 {
		operator := ts[0].Text
		var term constant
		term, ts = p.product(scope, ts[1:])
		sum = apply(sum, operator, term)
	}
	return sum
}

func (p *Program) conditional(scope *Type, condition, branches Tokens) constant {
	colon := branches.Index(":")
	test := p.evaluate(scope, condition)
	if test.typ != "boolean" || colon == len(branches) {
		return unknown("it depends on a condition")
	}
	chosen := branches[colon+1:]
	if test.text == "true" {
		chosen = branches[:colon]
	}
	if value := p.evaluate(scope, chosen); value.err != nil || value.typ == "String" {
		return value
	}
	return unknown("it depends on a condition")
}

func (p *Program) product(scope *Type, ts Tokens) (constant, Tokens) {
	product, ts := p.operand(scope, ts)
	for product.err == nil && (ts.Is(0, "*") || ts.Is(0, "/")) {
		operator := ts[0].Text
		var factor constant
		factor, ts = p.operand(scope, ts[1:])
		product = apply(product, operator, factor)
	}
	return product, ts
}

func apply(left constant, operator string, right constant) constant {
	switch {
	case right.err != nil && operator != ".":
		return right
	case operator == "+" && (left.typ == "String" || right.typ == "String"):
		if len(left.text)+len(right.text) > maxString {
			return unknown("it is longer than the %d bytes that Java allows", maxString)
		}
		return constant{typ: "String", text: left.text + right.text}
	case left.isNumber() && right.isNumber():
		return calculate(left.number, operator, right.number)
	}
	return unknown("it is computed when the code runs")
}

func (c constant) isNumber() bool {
	return c.typ == "int" || c.typ == "char"
}

func calculate(left int64, operator string, right int64) constant {
	switch {
	case operator == "+":
		return whole(left + right)
	case operator == "-":
		return whole(left - right)
	case operator == "*":
		return whole(left * right)
	case operator == "/" && right != 0:
		return whole(left / right)
	}
	return unknown("it uses the operator %s", operator)
}

func (p *Program) operand(scope *Type, ts Tokens) (constant, Tokens) {
	for ts.Is(0, "(") && ts.Is(1, "String") && ts.Is(2, ")") {
		ts = ts[3:]
	}
	switch first := ts.At(0); {
	case first.Text == "(":
		return p.evaluate(scope, ts.Inside(0)), ts[ts.After(0):]
	case first.Text == "-" && ts.At(1).kind == number:
		return apply(whole(0), "-", literal(ts[1])), ts[2:]
	case first.Text == "true", first.Text == "false":
		return constant{typ: "boolean", text: first.Text}, ts[1:]
	case first.kind == word:
		name, rest := ts.Name()
		if rest.Is(0, "(") {
			return unknown("it calls %s()", name), nil
		}
		return p.named(scope, name), rest
	case first.kind == symbol:
		return unknown("it is no constant expression"), nil
	}
	return literal(ts[0]), ts[1:]
}

func literal(t Token) constant {
	if t.kind == number {
		n, err := strconv.ParseInt(strings.TrimRight(t.Text, "lL"), 0, 64)
		if err != nil {
			return unknown("it holds the number %s, which is no int", t.Text)
		}
		return whole(n)
	}
	text, err := literalText(t)
	switch runes := []rune(text); {
	case err != nil:
		return constant{err: err}
	case len(text) > maxString:
		return unknown("it is longer than the %d bytes that Java allows", maxString)
	case t.kind == charLiteral && len(runes) == 1:
		return constant{typ: "char", text: text, number: int64(runes[0])}
	}
	return constant{typ: "String", text: text}
}

func (p *Program) named(scope *Type, name string) constant {
	field := p.Field(scope, name)
	switch {
	case field == nil:
		return unknown("%s is no constant in the folders of step definitions", name)
	case !field.Final || field.Value == nil:
		return unknown("%s is not a final field with a value", name)
	}
	value, known := p.constants[field]
	if !known {
		p.constants[field] = unknown("%s is defined by itself", name)
		value = converted(p.evaluate(field.Owner, field.Value), SimpleName(field.Type))
		p.constants[field] = value
	}
	return value
}

// converted returns a value as a field of a type holds it.
func converted(value constant, typ string) constant {
	switch {
	case value.err != nil || value.typ == typ:
		return value
	case value.isNumber() && typ == "char":
		return constant{typ: typ, text: string(rune(value.number)), number: value.number}
	case value.isNumber() && slices.Contains([]string{"byte", "short", "int", "long"}, typ):
		return whole(value.number)
	}
	return unknown("it uses a field of type %s", typ)
}
