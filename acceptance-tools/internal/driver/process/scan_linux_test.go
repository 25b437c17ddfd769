package process

import (
	"encoding/binary"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

// blockOfMacOS returns what kern.procargs2 answers for a process.
func blockOfMacOS(arguments, environment []string) []byte {
	block := binary.NativeEndian.AppendUint32(nil, uint32(len(arguments)))
	block = append(block, "/bin/program\x00\x00\x00"...)
	return append(block, strings.Join(slices.Concat(arguments, environment), "\x00")+"\x00"...)
}

func TestTheArgumentBlockOfMacOS(t *testing.T) {
	words := []string{"sh", "", "A=an argument"}
	arguments, environment := splitArgumentBlock(blockOfMacOS(words, []string{"B=1", "C=2"}))
	testkit.Equal(t, arguments, words)
	testkit.Equal(t, string(environment), "B=1\x00C=2")

	restricted := blockOfMacOS(words, nil)
	for size := range len(restricted) + 1 {
		_, environment = splitArgumentBlock(restricted[:size])
		testkit.Equal(t, string(environment), "")
	}
}

// A daemon may be /bin/sh at one scan, whose environment macOS hides, and the program that sh starts at the next.
func TestTheScanOfMacOSFindsADaemonOnceItsEnvironmentShows(t *testing.T) {
	const marker = "MARKER=of this test"
	start := func() *exec.Cmd {
		cmd := exec.Command("sleep", "600")
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		testkit.Must(t, cmd.Start())
		t.Cleanup(func() {
			_ = cmd.Process.Signal(os.Kill) // It sleeps, so this cannot fail.
			_ = cmd.Wait()                  // That reports the signal.
		})
		return cmd
	}
	supervisor, daemon := start(), start()

	var shown []string
	tree := newScannedTree(supervisor.Process.Pid, marker)
	tree.readEnvironment = func(pid int) []byte {
		if pid != daemon.Process.Pid {
			return []byte("OF=another process")
		}
		_, environment := splitArgumentBlock(blockOfMacOS([]string{"sh", "daemon.sh"}, shown))
		return environment
	}
	findsDaemon := func() bool {
		return slices.ContainsFunc(tree.members(), func(p processInfo) bool { return p.pid == daemon.Process.Pid })
	}

	testkit.Equal(t, findsDaemon(), false) // The limit that the manual states.
	shown = []string{marker}
	testkit.Equal(t, findsDaemon(), true)
	shown = nil
	testkit.Equal(t, findsDaemon(), true)
}
