//go:build unix

package process

import (
	"encoding/binary"
	"strings"
)

// splitArgumentBlock returns the arguments and the environment in what macOS answers to kern.procargs2: the argument
// count as an int32, then the program's path, some NULs of padding, the arguments and the environment. Each string
// ends in a NUL. The block of a restricted process, such as one of the system's own programs, ends after the arguments.
func splitArgumentBlock(block []byte) (arguments []string, environment []byte) {
	const countSize = 4
	if len(block) < countSize {
		return nil, nil
	}
	count := int(binary.NativeEndian.Uint32(block))
	_, afterPath, _ := strings.Cut(string(block[countSize:]), "\x00")
	rest := strings.TrimLeft(afterPath, "\x00")
	for len(arguments) < count && rest != "" {
		var argument string
		argument, rest, _ = strings.Cut(rest, "\x00")
		arguments = append(arguments, argument)
	}
	return arguments, []byte(strings.Trim(rest, "\x00"))
}
