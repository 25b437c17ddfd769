//go:build unix

package process

import "time"

// A caller and its supervisor exchange two messages, both as JSON: the caller writes one order to the lifeline, and
// the supervisor writes one ending to the report pipe just before it exits.

// supervisorName is the whole command line of a supervisor.
const supervisorName = "acceptance-supervisor"

// The supervisor's file descriptors. It passes the first three on to the command.
const (
	stdinFD = iota
	stdoutFD
	stderrFD
	lifelineFD
	reportFD
)

// order tells a supervisor what to run. Paths, arguments and variables are bytes, because they need not be UTF-8,
// and JSON would change such a string.
type order struct {
	Path     []byte
	Dir      []byte
	Argv     [][]byte
	Env      [][]byte
	Writable [][]byte
	// Marker is the entry of Env by which a scan knows the command's processes.
	Marker          string
	Containment     Containment
	Grace           time.Duration
	Uninterruptible bool
}

func newOrder(command launch, marker string) order {
	return order{
		Path:            []byte(command.path),
		Dir:             []byte(command.Dir),
		Argv:            toBytes(command.Argv),
		Env:             append(toBytes(command.Env), []byte(marker)),
		Writable:        toBytes(command.Writable),
		Marker:          marker,
		Containment:     containment,
		Grace:           *command.Grace,
		Uninterruptible: command.Uninterruptible,
	}
}

func toBytes(list []string) [][]byte {
	converted := make([][]byte, len(list))
	for i, item := range list {
		converted[i] = []byte(item)
	}
	return converted
}

func toStrings(list [][]byte) []string {
	converted := make([]string, len(list))
	for i, item := range list {
		converted[i] = string(item)
	}
	return converted
}
