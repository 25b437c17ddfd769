package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
)

// pathHint goes with a program that was not found in a sandbox.
const pathHint = `a sandbox's PATH leaves out the real home and folders of shims; ` +
	`add a folder with --path, or as "path" in the "sandbox" section`

// searchPath returns a sandbox's PATH: the given folders, which must exist, then the configured ones, then those of
// the caller that do not depend on the real home.
func searchPath(given, configured []string, realHome string) ([]string, error) {
	var folders []string
	for _, folder := range given {
		// Were the CLI under test missing, an installed one further down the PATH would be tested in its place.
		if !isFolder(folder) {
			return nil, problem.New(BadPath, "%q is not a folder", folder).
				WithHint("give the folder that holds the program")
		}
		entry, err := pathEntry(folder)
		if err != nil {
			return nil, err
		}
		folders = append(folders, entry)
	}
	for _, folder := range configured {
		entry, err := pathEntry(folder)
		if err != nil {
			return nil, err
		}
		folders = append(folders, entry)
	}
	for _, folder := range inheritedPath(realHome) {
		if !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders, nil
}

// isFolder reports whether path names a folder once it is made absolute, as it will be on the PATH.
func isFolder(path string) bool {
	absolute, err := filepath.Abs(path)
	if path == "" || err != nil {
		return false
	}
	info, err := os.Stat(absolute)
	return err == nil && info.IsDir()
}

// pathEntry returns folder's absolute path, and refuses one that a PATH cannot hold.
func pathEntry(folder string) (string, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	if strings.ContainsRune(absolute, os.PathListSeparator) {
		return "", problem.New(BadPath, "%q cannot be on a PATH, since it holds a %q", absolute, os.PathListSeparator)
	}
	return absolute, nil
}

// inheritedPath returns the absolute folders of the caller's PATH that do not depend on the real home.
func inheritedPath(realHome string) []string {
	var folders []string
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		holdsShims := filepath.Base(folder) == "shims" // A version manager's shims need the home, wherever they are.
		if filepath.IsAbs(folder) && !holdsShims {
			folders = append(folders, folder)
		}
	}
	// In a container, a user without an account has / for a home, which would rule out every folder.
	homeIsRoot := filepath.Dir(realHome) == realHome
	if realHome == "" || homeIsRoot {
		return folders
	}
	resolvedHome, _ := realPath(realHome) // If the home is missing this is "", and nothing is within that.
	ofRunner := runnerFolders(realHome)
	return slices.DeleteFunc(folders, func(folder string) bool {
		if withinAny(ofRunner, folder) {
			return false
		}
		if files.Within(realHome, folder) {
			return true
		}
		resolved, err := realPath(folder)
		return err == nil && files.Within(resolvedHome, resolved)
	})
}

// runnerFolders returns where a workflow of GitHub Actions installs its tools. Those belong to the job and not to the
// user, though they may lie in the home. A folder that holds the whole home is left out.
func runnerFolders(realHome string) []string {
	_, folders := fromCaller("RUNNER_TOOL_CACHE", "AGENT_TOOLSDIRECTORY", "RUNNER_TEMP")
	return slices.DeleteFunc(folders, func(folder string) bool {
		return !filepath.IsAbs(folder) || files.Within(folder, realHome)
	})
}
