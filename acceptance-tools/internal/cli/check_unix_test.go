//go:build unix

package cli

import (
	"os"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestColourIsForTerminals(t *testing.T) {
	device, err := os.Open(os.DevNull) // A character device, as a terminal is.
	testkit.Must(t, err)
	file, err := os.Open("check.go")
	testkit.Must(t, err)
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	testkit.Equal(t, []bool{takesColour(device), takesColour(file), takesColour(&strings.Builder{})}, []bool{true, false, false})
	t.Setenv("NO_COLOR", "1")
	testkit.Equal(t, takesColour(device), false)
	testkit.Must(t, device.Close())
	testkit.Must(t, file.Close())
}
