// Package version knows which release this binary is. The number comes from a committed file, so that a build
// depends on nothing but the source.
package version

import (
	_ "embed"
	"strings"
)

//go:embed VERSION
var file string

// Number returns the release number, such as "0.1.0".
func Number() string {
	return strings.TrimSpace(file)
}
