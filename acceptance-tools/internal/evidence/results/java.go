package results

import (
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// lenientJSON returns the options that accept what Java can write, such as a string with half a surrogate pair.
func lenientJSON() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// pathOf returns the path in a "file:" URI. If its escapes are not valid, they are left as they are.
func pathOf(uri string) string {
	path := strings.TrimPrefix(uri, "file:")
	if decoded, err := url.PathUnescape(path); err == nil {
		return decoded
	}
	return path
}
