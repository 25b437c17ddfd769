package sandbox

import (
	"path"
	"path/filepath"
	"strings"
)

// defaultParent returns the folder in which sandboxes are made, given the caller's temporary folder.
//
// macOS gives each user one such as /var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T. It allows the path of a Unix
// socket only 104 bytes, of which the TMPDIR of a sandbox in there would take 86. In /tmp, a sandbox's TMPDIR is
// shorter than the user's own. A folder that the caller chose is kept, however long.
func defaultParent(temp string) string {
	_, below, found := strings.Cut(path.Clean(filepath.ToSlash(temp)), "/var/folders/")
	isOfUser, _ := path.Match("*/*/T", below) // The pattern is valid.
	if found && isOfUser {
		return "/tmp"
	}
	return temp
}
