package jsondoc

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
)

// keyChecker finds unknown and repeated keys. It walks valid JSON beside the Go type that it was decoded into. The
// standard decoder cannot do this job: it ignores the case of keys, lets the last of two equal keys win, and names no
// line.
type keyChecker struct {
	// name is the file's, for the place of a problem.
	name   string
	data   []byte
	tokens *json.Decoder
}

// anyType stands for a value in which every key is allowed, once.
var anyType = reflect.TypeFor[any]()

// checkValue reads the next value, which was decoded into the type t.
func (k keyChecker) checkValue(t reflect.Type) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	decodesItself := reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	if decodesItself {
		t = anyType
	}
	token, err := k.tokens.Token()
	if err != nil {
		return err
	}
	switch token {
	case json.Delim('{'):
		return k.checkObject(t)
	case json.Delim('['):
		return k.checkArray(t)
	default:
		return nil
	}
}

// checkArray reads the items of an array, and its closing bracket.
func (k keyChecker) checkArray(t reflect.Type) error {
	for k.tokens.More() {
		if err := k.checkValue(elementType(t)); err != nil {
			return err
		}
	}
	_, err := k.tokens.Token()
	return err
}

// checkObject reads the members of an object, and its closing brace.
func (k keyChecker) checkObject(t reflect.Type) error {
	seen := map[string]bool{}
	for k.tokens.More() {
		token, err := k.tokens.Token()
		if err != nil {
			return err
		}
		key := fmt.Sprint(token)
		if seen[key] {
			return problem.New(DuplicateKey, "the key %q stands twice in one object", key).AtLine(k.name, k.line())
		}
		seen[key] = true
		member, err := k.memberType(t, key)
		if err != nil {
			return err
		}
		if err := k.checkValue(member); err != nil {
			return err
		}
	}
	_, err := k.tokens.Token()
	return err
}

// memberType returns the type of key's value in an object of type t, or an UnknownKey problem.
func (k keyChecker) memberType(t reflect.Type, key string) (reflect.Type, error) {
	if t.Kind() != reflect.Struct {
		return elementType(t), nil
	}
	fields := fieldTypes(t)
	if field, ok := fields[key]; ok {
		return field, nil
	}
	return nil, problem.New(UnknownKey, "unknown key %q", key).AtLine(k.name, k.line()).
		WithHint("%s", suggest.Hint(key, slices.Sorted(maps.Keys(fields))))
}

// line returns the line of the token that was read last.
func (k keyChecker) line() int {
	return lineAt(k.data, k.tokens.InputOffset())
}

func elementType(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Map || t.Kind() == reflect.Slice {
		return t.Elem()
	}
	return anyType
}

// fieldTypes returns the types of a struct's fields, by their JSON keys.
func fieldTypes(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key != "" && key != "-" {
			fields[key] = field.Type
		}
	}
	return fields
}
