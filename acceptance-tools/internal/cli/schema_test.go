package cli

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the generated files instead of comparing them")

// walk visits c and every command below it, with the words that call it.
func walk(c *command, path []string, visit func(c *command, path []string)) {
	visit(c, path)
	for _, sub := range c.subcommands {
		walk(sub, append(slices.Clip(path), sub.name), visit)
	}
}

// qualifiedName keeps apart types of one name from different packages.
func qualifiedName(t reflect.Type) string {
	if !strings.HasPrefix(t.PkgPath(), "acceptance/") {
		return ""
	}
	return t.String()
}

// generateSchemas returns the text of every schema, by the name of its file.
func generateSchemas(t *testing.T) map[string]string {
	t.Helper()
	t.Chdir(testkit.Repo())
	reflector := jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, Namer: qualifiedName}
	testkit.Must(t, reflector.AddGoComments("acceptance", "acceptance-tools/internal"))
	generated := map[string]string{}
	add := func(documents map[string]any) {
		for name, document := range documents {
			schema := reflector.Reflect(document)
			schema.Title = name
			var text strings.Builder
			testkit.Must(t, jsondoc.Print(&text, schema))
			generated[name+".schema.json"] = text.String()
		}
	}
	walk(rootCommand(), nil, func(c *command, _ []string) {
		reflector.AllowAdditionalProperties = true // A later release may add fields.
		add(c.documents)
		reflector.AllowAdditionalProperties = false
		add(c.handWritten)
	})
	return generated
}

func TestSchemasMatchTheTypes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the generator finds the types' comments by Unix paths")
	}
	generated := generateSchemas(t)
	stored := testkit.Snapshot(t, "schema")
	maps.DeleteFunc(stored, func(name, _ string) bool { return filepath.Ext(name) != ".json" })
	for name := range stored {
		if _, inUse := generated[name]; inUse {
			continue
		}
		if *update {
			testkit.Must(t, os.Remove(filepath.Join("schema", name)))
		} else {
			t.Errorf("no command has the document of schema/%s; run `make generate`", name)
		}
	}
	for name, text := range generated {
		if *update {
			testkit.Write(t, filepath.Join("schema", name), text)
		} else if stored[name] != text {
			t.Errorf("schema/%s differs from its Go type; run `make generate`", name)
		}
	}
}
