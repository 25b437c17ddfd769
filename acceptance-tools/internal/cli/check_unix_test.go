//go:build unix

package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"acceptance/acceptance-tools/internal/testkit"
)

func allowColour(t *testing.T) {
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
}

func closeAtEnd(t *testing.T, files ...*os.File) {
	for _, file := range files {
		t.Cleanup(func() { testkit.Must(t, file.Close()) })
	}
}

func TestATerminalTakesColourUnlessItIsTurnedOff(t *testing.T) {
	controller, terminal, err := pty.Open()
	if err != nil {
		t.Skipf("this machine has no pseudo-terminals: %v", err)
	}
	closeAtEnd(t, controller, terminal)

	allowColour(t)
	testkit.Equal(t, takesColour(terminal), true)

	t.Setenv("NO_COLOR", "1")
	testkit.Equal(t, takesColour(terminal), false)

	allowColour(t)
	t.Setenv("TERM", "dumb")
	testkit.Equal(t, takesColour(terminal), false)
}

func TestOnlyATerminalTakesColour(t *testing.T) {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0) // A character device, as a terminal is.
	testkit.Must(t, err)
	file, err := os.Create(filepath.Join(t.TempDir(), "output"))
	testkit.Must(t, err)
	pipeReader, pipe, err := os.Pipe()
	testkit.Must(t, err)
	closeAtEnd(t, null, file, pipeReader, pipe)

	allowColour(t)
	outputs := map[string]io.Writer{os.DevNull: null, "a file": file, "a pipe": pipe, "a buffer": &strings.Builder{}}
	for name, output := range outputs {
		if takesColour(output) {
			t.Errorf("%s takes colour", name)
		}
	}
}
