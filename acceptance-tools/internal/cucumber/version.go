package cucumber

import (
	"slices"
	"strconv"
	"strings"
)

// The releases of Cucumber-JVM that are supported, and the one that a configuration means if it names none.
const (
	Oldest  = "7.20.1"
	Newest  = "8.1.0"
	Assumed = "7.34"
)

// Version is a release's number.
type Version struct {
	Major, Minor, Patch int
}

// ParseVersion reads "8", "7.34" or "8.1.0", and reports whether it could. It ignores a qualifier such as "-SNAPSHOT".
func ParseVersion(text string) (Version, bool) {
	withoutQualifier, _, _ := strings.Cut(text, "-")
	parts := strings.Split(withoutQualifier, ".")
	var numbers [3]int
	if len(parts) > len(numbers) {
		return Version{}, false
	}
	for i, part := range parts {
		const bits = 16
		number, err := strconv.ParseUint(part, 10, bits)
		if err != nil {
			return Version{}, false
		}
		numbers[i] = int(number)
	}
	return Version{Major: numbers[0], Minor: numbers[1], Patch: numbers[2]}, true
}

// Before reports whether v is an earlier release than other.
func (v Version) Before(other Version) bool {
	return slices.Compare([]int{v.Major, v.Minor, v.Patch}, []int{other.Major, other.Minor, other.Patch}) < 0
}
