package sandbox

import (
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/testkit"
)

func confinedFailure(stderr string) process.Result {
	return process.Result{Outcome: process.Exited, ExitCode: 1, Confinement: process.Landlock, Stderr: stderr}
}

func TestWhichOutputTellsOfADeniedWrite(t *testing.T) {
	for output, want := range map[string]bool{
		"touch: cannot touch '/home/me/x': Permission denied":           true,
		"PermissionError: [Errno 13] Permission denied: '/etc/x'":       true,
		"open /var/x: permission denied":                                true,
		"Error: EACCES: permission denied, mkdir '/opt/x'":              true,
		"java.nio.file.AccessDeniedException: /tmp/x":                   true,
		"java.io.IOException: Permission denied":                        true,
		"mv: cannot move '/s/box/a' to '/s/boxes/a': Permission denied": true,
		"cat: /s/box/work/locked: Permission denied":                    false,
		"git@example.invalid: Permission denied (publickey).":           false,
		"cat: /etc/absent: No such file or directory":                   false,
	} {
		hint := deniedWriteHint(confinedFailure("first\n"+output+"\nlast\n"), []string{"/s/box"}, nil)
		if got := strings.Contains(hint, output); got != want {
			t.Errorf("for %q, the hint is %q", output, hint)
		}
	}
}

func TestNoHintWhereTheSandboxIsNotTheCause(t *testing.T) {
	unconfined := confinedFailure("/etc/x: Permission denied")
	unconfined.Confinement = process.Unconfined
	notExecutable := confinedFailure("sh: /etc/x: Permission denied")
	notExecutable.ExitCode = 126
	succeeded := confinedFailure("guests get: permission denied")
	succeeded.ExitCode = 0

	for _, result := range []process.Result{unconfined, notExecutable, succeeded} {
		testkit.Equal(t, deniedWriteHint(result, nil, nil), "")
	}
}

func TestAHintIsShortAndHoldsNoSecret(t *testing.T) {
	line := "/etc/t0ps3cret: Permission denied " + strings.Repeat("x", 5000)
	hint := deniedWriteHint(confinedFailure(line), nil, []string{"t0ps3cret"})
	testkit.Contains(t, hint, "/etc/***: Permission denied")
	testkit.Equal(t, len(hint) < 500, true)
}
