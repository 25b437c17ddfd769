package jsondoc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
)

type source struct {
	name string
	data []byte
}

// lineAt returns the line of the last byte before offset.
func (s source) lineAt(offset int64) int {
	before := s.data[:max(0, offset-1)]
	return 1 + bytes.Count(before, []byte("\n"))
}

// keyChecker walks valid JSON beside the Go type that it was decoded into. The standard decoder cannot do this job:
// it ignores the case of keys, lets the last of two equal keys win, and names no line.
type keyChecker struct {
	source
	tokens *json.Decoder
}

var anyType = reflect.TypeFor[any]()

func (k keyChecker) value(t reflect.Type) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		t = anyType
	}
	opening, err := k.tokens.Token()
	if _, nested := opening.(json.Delim); !nested {
		return err
	}
	seen := map[string]bool{}
	for k.tokens.More() {
		member := elementType(t)
		if opening == json.Delim('{') {
			if member, err = k.key(t, seen); err != nil {
				return err
			}
		}
		if err := k.value(member); err != nil {
			return err
		}
	}
	_, err = k.tokens.Token()
	return err
}

// key reads the next key of an object of type t, and returns the type of its value.
func (k keyChecker) key(t reflect.Type, seen map[string]bool) (reflect.Type, error) {
	token, err := k.tokens.Token()
	if err != nil {
		return nil, err
	}
	key := fmt.Sprint(token)
	if seen[key] {
		return nil, problem.New(DuplicateKey, "the key %q stands twice in one object", key).AtLine(k.name, k.lineAt(k.tokens.InputOffset()))
	}
	seen[key] = true
	if t.Kind() != reflect.Struct {
		return elementType(t), nil
	}
	fields := fieldTypes(t)
	if field, ok := fields[key]; ok {
		return field, nil
	}
	return nil, problem.New(UnknownKey, "unknown key %q", key).AtLine(k.name, k.lineAt(k.tokens.InputOffset())).
		WithHint("%s", suggest.Hint(key, slices.Sorted(maps.Keys(fields))))
}

func elementType(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Map || t.Kind() == reflect.Slice {
		return t.Elem()
	}
	return anyType
}

func fieldTypes(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			fields[name] = field.Type
		}
	}
	return fields
}
