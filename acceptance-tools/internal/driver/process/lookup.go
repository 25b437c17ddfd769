package process

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
)

// environment returns env with one entry for each name, and with PWD true to dir.
func environment(env []string, dir string) []string {
	if runtime.GOOS != "windows" {
		env = append(slices.Clip(env), "PWD="+dir)
	}
	return (&exec.Cmd{Env: env}).Environ()
}

func searchPath(env []string) []string {
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		if name == "PATH" || runtime.GOOS == "windows" && strings.EqualFold(name, "PATH") {
			return filepath.SplitList(value)
		}
	}
	return nil
}

// lookUp finds the program as the command itself would: exec.LookPath alone knows only the caller's PATH and folder.
func lookUp(spec Spec) (string, *problem.Problem) {
	name := spec.Argv[0]
	failure := problem.New(NotFound, "%q is not on the PATH", name)
	folders := searchPath(spec.Env)
	if filepath.Base(name) != name {
		failure, folders = problem.New(NotFound, "%q does not exist", name), []string{""}
	}
	for _, folder := range folders {
		candidate := filepath.Join(folder, name)
		if !filepath.IsAbs(candidate) {
			candidate = filepath.Join(spec.Dir, candidate)
		}
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
		if _, err := os.Stat(candidate); err == nil {
			failure = problem.New(CannotStart, "%q is not an executable file", name)
		}
	}
	return "", &failure
}

// startFailure explains why the system refused to start a program that lookUp found.
func startFailure(name string, err error) *problem.Problem {
	failure := problem.New(CannotStart, "%q cannot be started: %v", name, err)
	if errors.Is(err, fs.ErrNotExist) {
		failure = failure.WithHint("the file is there, so its interpreter is not: look at its #! line, and for CRLF line ends")
	}
	return &failure
}
