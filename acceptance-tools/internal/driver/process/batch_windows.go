package process

import (
	"fmt"
	"path/filepath"
	"strings"
)

const (
	// specialInQuotes are the characters that cmd.exe interprets even between quotes.
	specialInQuotes = "\"%\r\n"
	// safeWithoutQuotes are those that it never interprets.
	safeWithoutQuotes = `abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./\:+@`
)

func isBatchFile(path string) bool {
	path = strings.TrimRight(path, ". ") // Windows ignores these at a name's end.
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".bat" || extension == ".cmd"
}

// batchCommandLine returns the command line by which cmd.exe runs a batch file. cmd.exe parses the arguments again,
// as a script, so they are quoted. It refuses one with a character that cmd.exe interprets even between quotes.
func batchCommandLine(path string, args []string) (string, error) {
	words := append([]string{path}, args...)
	for i, word := range words {
		if at := strings.IndexAny(word, specialInQuotes); at >= 0 {
			return "", fmt.Errorf("it is a batch file, and cmd.exe would interpret the %q in word %d of the command",
				word[at], i+1)
		}
		if word == "" || strings.ContainsFunc(word, needsQuotes) {
			words[i] = quote(word)
		}
	}
	// /d runs no AutoRun command, /v:off leaves ! alone, and /s /c runs all that stands between the outer quotes.
	return `cmd.exe /d /v:off /s /c "` + strings.Join(words, " ") + `"`, nil
}

func needsQuotes(char rune) bool {
	return !strings.ContainsRune(safeWithoutQuotes, char)
}

// quote puts word in quotes, and doubles the backslashes at its end. A batch file mostly hands its arguments on to a
// program, which would read \" as a literal quote.
func quote(word string) string {
	trailingBackslashes := len(word) - len(strings.TrimRight(word, `\`))
	return `"` + word + strings.Repeat(`\`, trailingBackslashes) + `"`
}
