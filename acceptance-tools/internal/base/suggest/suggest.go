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
	maxEdits := max(2, len(typed)/3)
	maxEdits = min(maxEdits, len(typed)-1) // Something of typed has to remain.
	best := ""
	for _, candidate := range candidates {
		if len(candidate) > len(typed)+maxEdits || len(candidate) < len(typed)-maxEdits {
			continue // The lengths alone rule it out, which is cheaper to see.
		}
		if edits := editDistance(typed, strings.ToLower(candidate)); edits <= maxEdits {
			best = candidate
			maxEdits = edits - 1 // A later candidate has to be nearer.
		}
	}
	return best, best != ""
}

func editDistance(a, b string) int {
	const insertionCost, deletionCost, substitutionCost = 1, 1, 1
	return smetrics.WagnerFischer(a, b, insertionCost, deletionCost, substitutionCost)
}

// Hint asks about the nearest candidate, or lists them all when none is near.
func Hint(typed string, candidates []string) string {
	if nearest, ok := Nearest(typed, candidates); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "the choices are " + strings.Join(candidates, ", ")
}
