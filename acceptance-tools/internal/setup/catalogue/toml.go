package catalogue

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// SyntaxError says where a text stops being TOML.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string {
	return e.Message
}

// value is a string with its line, an array of strings, or a table.
type value struct {
	text  string
	line  int
	items []string
	keys  map[string]*value
}

// get returns what a table has under the key, or an empty value.
func (v *value) get(key string) *value {
	if found, exists := v.keys[key]; exists {
		return found
	}
	return &value{}
}

// readTOML returns the top table of a document. It uses the library's parser, because its decoder drops the lines.
func readTOML(text string) (*value, error) {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	document := &value{}
	table := document
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			table.create(node.Key()).set(&parser, node.Value())
		} else {
			table = document.create(node.Key())
		}
	}
	if fault, isFault := errors.AsType[*unstable.ParserError](parser.Error()); isFault {
		return nil, &SyntaxError{Line: parser.Shape(parser.Range(fault.Highlight)).Start.Line, Message: fault.Message}
	}
	return document, parser.Error()
}

// create returns what lies at a dotted key, after adding the tables that are missing.
func (v *value) create(key unstable.Iterator) *value {
	for key.Next() {
		if v.keys == nil {
			v.keys = map[string]*value{}
		}
		part := string(key.Node().Data)
		v.keys[part] = v.get(part)
		v = v.keys[part]
	}
	return v
}

func (v *value) set(parser *unstable.Parser, node *unstable.Node) {
	switch node.Kind {
	case unstable.String:
		v.text, v.line = strings.TrimSpace(string(node.Data)), parser.Shape(node.Raw).Start.Line
	case unstable.Array:
		for items := node.Children(); items.Next(); {
			v.items = append(v.items, string(items.Node().Data))
		}
	case unstable.InlineTable:
		for pairs := node.Children(); pairs.Next(); {
			v.create(pairs.Node().Key()).set(parser, pairs.Node().Value())
		}
	}
}
