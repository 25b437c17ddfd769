package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
)

// maxTokenFileSize keeps a tool's history or cache, which may lie beside its sign-in, from being taken for tokens.
const maxTokenFileSize = 64 << 10

// IsSignIn reports whether a slash-separated path below the home is one of those that were copied as a sign-in.
func (s *Sandbox) IsSignIn(name string) bool {
	return slices.Contains(s.record.SignIn, name)
}

// copySignIn copies the sign-in from the real home, leaving out what is absent there. With links instead of copies,
// what a tool does could reach the real home.
func (s *Sandbox) copySignIn() error {
	realHome := s.record.RealHome
	if realHome == "" {
		return nil
	}
	for _, name := range s.record.SignIn {
		original := filepath.Join(realHome, name)
		if _, err := os.Stat(original); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		everyFile := func(string) bool { return true }
		found, faults := source.Find([]string{original}, everyFile)
		for _, file := range found {
			if err := copyForOwnerOnly(file, filepath.Join(s.Home, files.Relative(realHome, file))); err != nil {
				faults = append(faults, source.ReadFault(file, err))
			}
		}
		if len(faults) > 0 {
			first := faults[0]
			return problem.New(BadSignIn, "~/%s cannot be copied: %s",
				files.Relative(realHome, first.Path), first.Problem.Message)
		}
	}
	return nil
}

// copyForOwnerOnly copies a regular file, so that only its owner can read the copy. It leaves out anything else, such
// as a socket or a link to nothing.
func copyForOwnerOnly(from, to string) error {
	info, err := os.Stat(from)
	isRegular := err == nil && info.Mode().IsRegular()
	if !isRegular {
		return nil
	}
	data, err := files.Read(from)
	if err != nil {
		return err
	}
	if err := files.Replace(to, data); err != nil {
		return err
	}
	return os.Chmod(to, 0o600)
}

// signInTokens returns the words of 20 or more characters, with a digit among them, in the sandbox's copy of the
// sign-in. It reads the files on each call, since a tool may renew its tokens.
func (s *Sandbox) signInTokens() []string {
	if len(s.record.SignIn) == 0 {
		return nil
	}
	longWord := regexp.MustCompile(`[\w.+-]{20,}`)
	var tokens []string
	for _, name := range s.record.SignIn {
		_ = filepath.WalkDir(filepath.Join(s.Home, name), func(file string, _ fs.DirEntry, _ error) error {
			for _, word := range longWord.FindAllString(readTokenFile(file), -1) {
				if strings.ContainsAny(word, "0123456789") {
					tokens = append(tokens, word)
				}
			}
			return nil
		})
	}
	return tokens
}

// readTokenFile returns the content of a regular file of at most maxTokenFileSize, and "" for anything else.
func readTokenFile(file string) string {
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxTokenFileSize {
		return ""
	}
	data, _ := os.ReadFile(file) // What cannot be read, a command cannot print either.
	return string(data)
}
