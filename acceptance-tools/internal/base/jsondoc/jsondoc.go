// Package jsondoc reads and writes the tool's JSON documents.
package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"regexp"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Version is the schema_version of every document that this release writes.
const Version = 1

// Codes of the problems that reading gives.
const (
	BadJSON      = "BAD_JSON"
	UnknownKey   = "UNKNOWN_KEY"
	DuplicateKey = "DUPLICATE_KEY"
	NewerSchema  = "NEWER_SCHEMA"
)

// Print writes document to w, indented, with a final line feed.
func Print(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// Write replaces the file at path with document, atomically.
func Write(path string, document any) error {
	var text bytes.Buffer
	if err := Print(&text, document); err != nil {
		return err
	}
	return files.Replace(path, text.Bytes())
}

// Read reads a file that a program wrote. Keys that target lacks are ignored, since later releases add fields.
func Read(path string, target any) error {
	data, err := files.ReadText(path)
	if err != nil {
		return err
	}
	return Decode(files.Display(path), data, target)
}

// ReadStrict reads a file that a person wrote. A key that target lacks, or that stands twice, is an error.
func ReadStrict(path string, target any) error {
	data, err := files.ReadText(path)
	if err != nil {
		return err
	}
	name := files.Display(path)
	if err := Decode(name, data, target); err != nil {
		return err
	}
	keys := keyChecker{name: name, data: data, tokens: json.NewDecoder(bytes.NewReader(data))}
	return keys.checkValue(reflect.TypeOf(target))
}

// ReadStrictVersioned is ReadStrict for a document with a schema_version; version points at that field of target.
// A version that is too new is reported in place of any other error, since it explains the unknown keys.
func ReadStrictVersioned(path string, target any, version *int) error {
	readErr := ReadStrict(path, target)
	if err := CheckVersion(files.Display(path), *version); err != nil {
		return err
	}
	return readErr
}

// Decode is json.Unmarshal with errors that name the line in the file called name.
func Decode(name string, data []byte, target any) error {
	err := json.Unmarshal(data, target)
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return problem.New(BadJSON, "%v", err).AtLine(name, lineAt(data, syntax.Offset)).
			WithHint("JSON has no comments, no comma after the last item, and only double quotes; write \\ as \\\\")
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := describeField(mismatch.Field)
		wanted := describeType(mismatch.Type)
		return problem.New(BadJSON, "%s must be %s, but is a JSON %s", field, wanted, mismatch.Value).
			AtLine(name, lineAt(data, mismatch.Offset))
	}
	return problem.New(BadJSON, "%v", err).At(name)
}

// CheckVersion returns a NewerSchema problem, placed at name, if version is later than this release can read.
func CheckVersion(name string, version int) error {
	if version <= Version {
		return nil
	}
	return problem.New(NewerSchema, "schema_version is %d, and this release reads up to %d", version, Version).
		At(name).WithHint("upgrade acceptance-tools")
}

// lineAt returns the number of the line that holds the last byte before offset.
func lineAt(data []byte, offset int64) int {
	before := data[:max(0, offset-1)]
	return 1 + bytes.Count(before, []byte("\n"))
}

// describeField turns the decoder's path of a field into words for a message.
func describeField(field string) string {
	if field == "" {
		return "the document"
	}
	// The decoder's path names Go's embedded structs too, which no document has. Only their names are capitalised.
	embedded := regexp.MustCompile(`\b[A-Z]\w*\.`)
	return `"` + embedded.ReplaceAllString(field, "") + `"`
}

// describeType says which JSON value decodes into t.
func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "an array"
	case reflect.Map, reflect.Struct:
		return "an object"
	default:
		return "a number of type " + t.Kind().String()
	}
}
