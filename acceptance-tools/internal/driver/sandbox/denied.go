package sandbox

import (
	"fmt"
	"strings"
	"unicode"

	"acceptance/acceptance-tools/internal/driver/process"
)

const (
	// codeNotExecutable is what a shell exits with when it was refused to run a file, not to write one.
	codeNotExecutable = 126
	// maxQuotedChars is how much of a line of output a hint repeats.
	maxQuotedChars = 200
)

// deniedWriteHint returns a hint if the output of a confined command tells of what may be a denied write, and
// otherwise "". The kernel tells only the command of a denial, so its output is all there is to go by.
func deniedWriteHint(result process.Result, writable, secrets []string) string {
	if result.Confinement == process.Unconfined || result.ExitCode == codeNotExecutable {
		return ""
	}
	for _, output := range []string{result.Stderr, result.Stdout} {
		for line := range strings.Lines(output) {
			if mayTellOfDeniedWrite(line, writable, result.OK()) {
				return fmt.Sprintf(`the sandbox denies every write outside itself, which may be the cause of %.*q. `+
					`Have the command write to its home or its temporary folder, `+
					`or add the path to "writable" in the "sandbox" section`,
					maxQuotedChars, process.Mask(strings.TrimSpace(line), secrets))
			}
		}
	}
	return ""
}

// mayTellOfDeniedWrite is true for a refusal that names a path which is not writable. One that names no absolute
// path counts only if the command failed.
func mayTellOfDeniedWrite(line string, writable []string, succeeded bool) bool {
	if !isRefusal(line) {
		return false
	}
	rest := line
	for _, path := range writable {
		rest = strings.ReplaceAll(rest, path+"/", "writable/")
	}
	if namesAbsolutePath(rest) {
		return true
	}
	namesWritablePath := rest != line
	return !namesWritablePath && !succeeded
}

// isRefusal knows EACCES in the words of C, Go, Node and Java.
func isRefusal(line string) bool {
	if strings.Contains(line, "Permission denied (publickey") { // ssh's words for a refused key.
		return false
	}
	return strings.Contains(line, "Permission denied") || strings.Contains(line, "permission denied") ||
		strings.Contains(line, "AccessDeniedException")
}

func namesAbsolutePath(line string) bool {
	separatesWords := func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune("\"'`‘“([=", char) }
	for word := range strings.FieldsFuncSeq(line, separatesWords) {
		if strings.HasPrefix(word, "/") {
			return true
		}
	}
	return false
}
