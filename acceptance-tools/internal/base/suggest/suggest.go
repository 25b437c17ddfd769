// Package suggest finds what someone probably meant to type.
package suggest

import (
	"fmt"
	"strings"

	"github.com/xrash/smetrics"
)

// Nearest returns the candidate with the fewest edits from typed, provided that at most a third of typed has to
// change, or two characters of a short word. Case is ignored, and the first of equally near candidates wins.
func Nearest(typed string, candidates []string) (string, bool) {
	typed = strings.ToLower(typed)
	best, limit := "", min(max(2, len(typed)/3), len(typed)-1)
	for _, candidate := range candidates {
		if max(len(candidate)-len(typed), len(typed)-len(candidate)) > limit {
			continue
		}
		if edits := smetrics.WagnerFischer(typed, strings.ToLower(candidate), 1, 1, 1); edits <= limit {
			best, limit = candidate, edits-1
		}
	}
	return best, best != ""
}

// Hint asks about the nearest candidate, or lists them all when none is near.
func Hint(typed string, candidates []string) string {
	if nearest, ok := Nearest(typed, candidates); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "the choices are " + strings.Join(candidates, ", ")
}
