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

// maxTokenFile keeps a tool's history or cache, which may lie beside its sign-in, from being taken for tokens.
const maxTokenFile = 64 << 10

// IsSignIn reports whether a slash-separated path below the home belongs to a tool's sign-in.
func (s *Sandbox) IsSignIn(name string) bool {
	return slices.Contains(s.record.SignIn, name)
}

// copySignIn copies rather than links, so that nothing a tool does reaches the real home. What is absent is left out.
func (s *Sandbox) copySignIn() error {
	home := s.record.RealHome
	for _, name := range s.record.SignIn {
		if _, err := os.Stat(filepath.Join(home, name)); home == "" || errors.Is(err, fs.ErrNotExist) {
			continue
		}
		found, faults := source.Find([]string{filepath.Join(home, name)}, func(string) bool { return true })
		for _, file := range found {
			if err := copyPrivately(file, filepath.Join(s.Home, files.Relative(home, file))); err != nil {
				faults = append(faults, source.ReadFault(file, err))
			}
		}
		if len(faults) > 0 {
			return problem.New(BadSignIn, "~/%s cannot be copied: %s", files.Relative(home, faults[0].Path), faults[0].Problem.Message)
		}
	}
	return nil
}

func copyPrivately(from, to string) error {
	if info, _ := os.Stat(from); info == nil || !info.Mode().IsRegular() { // A socket, or a link to nothing.
		return nil
	}
	data, err := files.Read(from)
	if err != nil {
		return err
	}
	return errors.Join(files.Replace(to, data), os.Chmod(to, 0o600))
}

// signInTokens returns the long words with a digit in the sign-in's files, as they are now: a tool may renew them.
func (s *Sandbox) signInTokens() (tokens []string) {
	for _, name := range s.record.SignIn {
		word := regexp.MustCompile(`[\w.+-]{20,}`)
		_ = filepath.WalkDir(filepath.Join(s.Home, name), func(file string, _ fs.DirEntry, _ error) error {
			if info, _ := os.Lstat(file); info != nil && info.Mode().IsRegular() && info.Size() <= maxTokenFile {
				data, _ := os.ReadFile(file) // What cannot be read, a command cannot print either.
				tokens = append(tokens, word.FindAllString(string(data), -1)...)
			}
			return nil
		})
	}
	return slices.DeleteFunc(tokens, func(token string) bool { return !strings.ContainsAny(token, "0123456789") })
}
