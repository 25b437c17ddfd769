// Package schema holds the JSON Schema of every document that the tool reads or writes. The files are generated
// from the Go types by `make generate`.
package schema

import (
	"embed"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
)

//go:embed *.schema.json
var schemas embed.FS

// Validate checks a document, as encoding/json decodes it into an `any`, against the schema called name.
func Validate(name string, document any) error {
	text, err := schemas.ReadFile(name + ".schema.json")
	if err != nil {
		return err
	}
	var parsed jsonschema.Schema
	if err := json.Unmarshal(text, &parsed); err != nil {
		return err
	}
	resolved, err := parsed.Resolve(nil)
	if err != nil {
		return err
	}
	return resolved.Validate(document)
}
