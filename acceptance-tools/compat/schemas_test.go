package compat

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"acceptance/acceptance-tools/internal/testkit"
)

var (
	// inputs are the documents that users write and the tool reads.
	inputs = []string{"acceptance", "regression-merged", "run-request", "worktrees"}
	// stored are the documents that the tool writes and a later release reads. All others are only written.
	stored = []string{"checkpoint-manifest", "evidence", "pins", "plan", "regression-record", "regression-results"}
)

// field is one place in a document. Its path starts with "$", with "[]" for any item and ".*" for any key.
type field struct {
	document string
	path     string
	types    []string
	required bool
	// values is empty unless the field is an enum.
	values []string
}

func (f field) name() string {
	return f.document + " " + f.path
}

func (f field) isRead() bool {
	return slices.Contains(inputs, f.document) || slices.Contains(stored, f.document)
}

func (f field) isWritten() bool {
	return !slices.Contains(inputs, f.document)
}

// line returns the field as the frozen list has it: "probe $.tools[].tier string required core|extended".
func (f field) line() string {
	presence := "optional"
	if f.required {
		presence = "required"
	}
	columns := []string{f.document, f.path, strings.Join(f.types, "|"), presence, strings.Join(f.values, "|")}
	return strings.TrimSpace(strings.Join(columns, " "))
}

func parseField(line string) field {
	columns := strings.SplitN(line, " ", 5)
	f := field{document: columns[0], path: columns[1], types: strings.Split(columns[2], "|"), required: columns[3] == "required"}
	if len(columns) == 5 {
		f.values = strings.Split(columns[4], "|")
	}
	return f
}

func TestJSONFieldsRemain(t *testing.T) {
	const list = "surface/json-fields.txt"
	current := currentFields(t)
	var lines []string
	for _, f := range current {
		lines = append(lines, f.line())
	}
	forEachRelease(t, func(t *testing.T, r release) {
		r.recordList(t, list, lines)
		frozen := map[string]field{}
		for _, line := range r.list(t, list) {
			f := parseField(line)
			frozen[f.name()] = f
		}
		for _, name := range slices.Sorted(maps.Keys(frozen)) {
			now, exists := current[name]
			if !exists {
				t.Errorf("%s is gone", name)
				continue
			}
			compareTypes(t, frozen[name], now)
			compareValues(t, frozen[name], now)
			if now.isWritten() && frozen[name].required && !now.required {
				t.Errorf("%s is no longer always there", name)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(current)) {
			if now := current[name]; now.isRead() && now.required && !frozen[name].required {
				// A new object may require what it likes, since no old document has one.
				parent := name[:strings.LastIndex(name, ".")]
				if _, isOld := frozen[parent]; isOld {
					t.Errorf("%s is now required, and an old document may lack it", name)
				}
			}
		}
	})
}

// compareTypes lets an input gain a type. A reader of any other document would not expect the new one.
func compareTypes(t *testing.T, then, now field) {
	t.Helper()
	lostOne := !containsAll(now.types, then.types)
	gainedOne := !containsAll(then.types, now.types)
	if lostOne || gainedOne && now.isWritten() {
		t.Errorf("%s had the type %v, and has %v", now.name(), then.types, now.types)
	}
}

func compareValues(t *testing.T, then, now field) {
	t.Helper()
	if !containsAll(now.values, then.values) {
		t.Errorf("%s had the values %v, and has %v", now.name(), then.values, now.values)
	}
}

func containsAll(list, wanted []string) bool {
	for _, item := range wanted {
		if !slices.Contains(list, item) {
			return false
		}
	}
	return true
}

// currentFields returns the fields of every schema, by name.
func currentFields(t *testing.T) map[string]field {
	t.Helper()
	files, err := filepath.Glob(testkit.Repo("schema", "*.schema.json"))
	testkit.Must(t, err)
	fields := map[string]field{}
	for _, file := range files {
		var root jsonschema.Schema
		testkit.Must(t, json.Unmarshal([]byte(testkit.Read(t, file)), &root))
		walker := schemaWalker{t: t, document: strings.TrimSuffix(filepath.Base(file), ".schema.json"), definitions: root.Defs, fields: fields}
		walker.add("$", &root, false)
	}
	return fields
}

// schemaWalker collects the fields of one schema. It follows references, so the names in $defs do not matter.
type schemaWalker struct {
	t           *testing.T
	document    string
	definitions map[string]*jsonschema.Schema
	fields      map[string]field
}

func (w schemaWalker) add(path string, s *jsonschema.Schema, required bool) {
	f := field{document: w.document, path: path, required: required}
	for _, form := range w.forms(s) {
		f.types = append(f.types, typesOf(form)...)
		for _, value := range form.Enum {
			f.values = append(f.values, fmt.Sprint(value))
		}
		for key, property := range form.Properties {
			w.add(path+"."+key, property, slices.Contains(form.Required, key))
		}
		if form.Items != nil {
			w.add(path+"[]", form.Items, false)
		}
		// The schema `false`, which closes an object, is read as {"not": {}}.
		if others := form.AdditionalProperties; others != nil && others.Not == nil {
			w.add(path+".*", others, false)
		}
	}
	if len(f.types) == 0 {
		f.types = []string{"any"}
	}
	slices.Sort(f.types)
	slices.Sort(f.values)
	w.fields[f.name()] = f
}

// forms returns s and each schema that it refers to or offers as an alternative.
func (w schemaWalker) forms(s *jsonschema.Schema) []*jsonschema.Schema {
	forms := []*jsonschema.Schema{s}
	if s.Ref != "" {
		target := w.definitions[strings.TrimPrefix(s.Ref, "#/$defs/")]
		if target == nil {
			w.t.Fatalf("the schema %s does not define %s", w.document, s.Ref)
		}
		forms = append(forms, w.forms(target)...)
	}
	for _, alternative := range slices.Concat(s.OneOf, s.AnyOf) {
		forms = append(forms, w.forms(alternative)...)
	}
	return forms
}

func typesOf(s *jsonschema.Schema) []string {
	if s.Type != "" {
		return []string{s.Type}
	}
	return s.Types
}
