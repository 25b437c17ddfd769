package evidence

import (
	"iter"
	"strings"
)

// endsOf yields a path, and then the same without its first folder, and so on down to the file's name.
func endsOf(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		end, more := path, true
		for more && yield(end) {
			_, end, more = strings.Cut(end, "/")
		}
	}
}

// cutWayUp returns a relative path without its leading "../", and how many of those it had.
func cutWayUp(path string) (rest string, levels int) {
	for strings.HasPrefix(path, "../") {
		path = strings.TrimPrefix(path, "../")
		levels++
	}
	return path, levels
}
