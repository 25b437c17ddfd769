package process

import (
	"encoding/json"
	"strings"
)

// maxJSONDepth keeps a Result readable: parsers refuse deep nesting, some from 256 levels on.
const maxJSONDepth = 200

const byteOrderMark = "\uFEFF"

// parseJSON returns text if it is one JSON document of at most maxJSONDepth levels, and otherwise nil.
func parseJSON(text string) json.RawMessage {
	document := []byte(strings.TrimPrefix(text, byteOrderMark))
	if !json.Valid(document) || nestingDepth(document) > maxJSONDepth {
		return nil
	}
	return document
}

// nestingDepth returns how deeply the arrays and objects of a valid JSON document are nested.
func nestingDepth(document []byte) int {
	var depth, deepest int
	inString := false
	for i := 0; i < len(document); i++ {
		switch document[i] {
		case '\\':
			i++ // Skips the escaped character, which may be a quote.
		case '"':
			inString = !inString
		case '[', '{':
			if !inString {
				depth++
				deepest = max(deepest, depth)
			}
		case ']', '}':
			if !inString {
				depth--
			}
		}
	}
	return deepest
}
