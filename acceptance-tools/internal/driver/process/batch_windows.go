package process

import (
	"fmt"
	"path/filepath"
	"strings"
)

func isBatch(path string) bool {
	extension := strings.ToLower(filepath.Ext(strings.TrimRight(path, ". "))) // Windows ignores these at a name's end.
	return extension == ".bat" || extension == ".cmd"
}

// batchCommandLine has cmd.exe run a batch file. It parses the arguments again, as a script. Quotes make most
// characters plain text; those that stay special inside quotes are refused.
func batchCommandLine(path string, args []string) (string, error) {
	words := append([]string{path}, args...)
	for i, word := range words {
		if at := strings.IndexAny(word, "\"%\r\n"); at >= 0 {
			return "", fmt.Errorf("it is a batch file, and cmd.exe would interpret the %q in word %d of the command", word[at], i+1)
		}
		if word == "" || strings.ContainsFunc(word, needsQuotes) {
			// A batch file mostly hands its arguments on to a program, for which \" would be a quote.
			words[i] = `"` + word + word[len(strings.TrimRight(word, `\`)):] + `"`
		}
	}
	return `cmd.exe /d /v:off /s /c "` + strings.Join(words, " ") + `"`, nil
}

func needsQuotes(c rune) bool {
	return !strings.ContainsRune(`abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./\:+@`, c)
}
