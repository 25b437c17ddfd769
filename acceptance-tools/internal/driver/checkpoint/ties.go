package checkpoint

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/driver/sandbox"
)

// A copy stays tied to its sandbox through absolute paths: in git's link files above all, and in whatever the CLI
// wrote down. `git worktree repair` in the copy would rewire the original, so the paths are rewritten instead.

// spellings returns the ways in which programs write the path dir: natively, as git does, and inside a JSON string.
func spellings(dir string) []string {
	return []string{dir, filepath.ToSlash(dir), strings.ReplaceAll(dir, `\`, `\\`)}
}

// noteTies returns the hook that lists, while one part is saved, the files that name the sandbox.
func (m *Manifest) noteTies(box *sandbox.Sandbox, part string) func(string, []byte) ([]byte, error) {
	return func(name string, data []byte) ([]byte, error) {
		file, listed := filepath.Join(parts(box)[part], name), path.Join(part, name)
		if target, ok := gitLink(name, data); ok && isLeftBehind(box, target) {
			return nil, problem.New(LeavesSandbox, "git links this to %s, and a checkpoint holds only the working directory and the home", target).At(listed)
		}
		switch {
		case !slices.ContainsFunc(spellings(box.Dir), func(dir string) bool { return bytes.Contains(data, []byte(dir)) }):
		case bytes.IndexByte(data, 0) >= 0 || isTracked(box, file): // Rewriting would corrupt it, or show as a change.
			m.Unchanged = append(m.Unchanged, listed)
		default:
			m.Relocate = append(m.Relocate, listed)
		}
		return data, nil
	}
}

// gitLink returns the target of a worktree's link to its repository, or of the link back.
func gitLink(name string, data []byte) (string, bool) {
	text := strings.TrimSpace(string(data[:min(len(data), 4096)]))
	if path.Base(name) == ".git" {
		return strings.CutPrefix(text, "gitdir: ")
	}
	return text, path.Base(name) == "gitdir" && path.Base(path.Dir(path.Dir(name))) == "worktrees"
}

// isLeftBehind reports whether a copy would share the target with the original, or lose it.
func isLeftBehind(box *sandbox.Sandbox, target string) bool {
	_, absent := os.Lstat(target)
	return filepath.IsAbs(target) && !files.Within(box.Work, target) && !files.Within(box.Home, target) && (absent == nil || !files.Within(box.Dir, target))
}

func isTracked(box *sandbox.Sandbox, file string) bool {
	listed, err := git(box, filepath.Dir(file), "--literal-pathspecs", "ls-files", "--", filepath.Base(file))
	return err == nil && listed != ""
}

// relocator returns the copier that moves one part from the origin into box.
func (m Manifest) relocator(box *sandbox.Sandbox, part string) copier {
	var pairs []string
	for i, old := range spellings(m.Origin) {
		pairs = append(pairs, old, spellings(box.Dir)[i])
	}
	moved := strings.NewReplacer(pairs...)
	return copier{
		content: func(name string, data []byte) ([]byte, error) {
			if slices.Contains(m.Relocate, path.Join(part, name)) {
				data = []byte(moved.Replace(string(data)))
			}
			return data, nil
		},
		target: func(target string) string {
			if filepath.IsAbs(target) && files.Within(m.Origin, target) {
				return moved.Replace(target)
			}
			return target
		},
	}
}
