package sandbox

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
)

const pathHint = `a sandbox's PATH leaves out the real home and folders of shims; add a folder with --path, or as "path" in the "sandbox" section`

// searchPath returns a sandbox's PATH: the given folders, the configured ones, then those of the caller that do
// not lead back into the real home. A version manager's shims need that home wherever they are.
func searchPath(given, configured []string, realHome string) (folders []string, err error) {
	for i, folder := range slices.Concat(given, configured) {
		absolute, err := filepath.Abs(folder)
		if err != nil {
			return nil, err
		}
		// Were the CLI under test missing, an installed one further down the PATH would be tested in its place.
		if info, err := os.Stat(absolute); i < len(given) && (folder == "" || err != nil || !info.IsDir()) {
			return nil, problem.New(BadPath, "%q is not a folder", folder).WithHint("give the folder that holds the program")
		}
		if strings.ContainsRune(absolute, os.PathListSeparator) {
			return nil, problem.New(BadPath, "%q cannot be on a PATH, since it holds a %q", absolute, os.PathListSeparator)
		}
		folders = append(folders, absolute)
	}
	inHome := homeTest(realHome)
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(folder) && filepath.Base(folder) != "shims" && !slices.Contains(folders, folder) && !inHome(folder) {
			folders = append(folders, folder)
		}
	}
	return folders, nil
}

func homeTest(home string) func(path string) bool {
	if home == "" || filepath.Dir(home) == home { // In a container, a user without an account has / for a home.
		return func(string) bool { return false }
	}
	resolvedHome, _ := realPath(home) // Nothing is within "".
	return func(path string) bool {
		if files.Within(home, path) {
			return true
		}
		resolved, err := realPath(path)
		return err == nil && files.Within(resolvedHome, resolved)
	}
}

// places are the variables that point inside.
func (s *Sandbox) places() map[string]string {
	home := func(path string) string { return filepath.Join(s.Home, path) }
	places := map[string]string{
		"HOME": s.Home, "USERPROFILE": s.Home, "TMPDIR": s.Temp, "TMP": s.Temp, "TEMP": s.Temp,
		"XDG_CONFIG_HOME": home(".config"), "XDG_CACHE_HOME": home(".cache"),
		"XDG_DATA_HOME": home(".local/share"), "XDG_STATE_HOME": home(".local/state"),
		"APPDATA": home("AppData/Roaming"), "LOCALAPPDATA": home("AppData/Local"),
	}
	for _, name := range s.record.Settings.HomeVariables {
		places[name] = home(strings.ToLower(name))
	}
	return places
}

func (s *Sandbox) ownEnvironment() []string {
	locale := "C.UTF-8"
	if runtime.GOOS == "darwin" {
		locale = "en_US.UTF-8"
	}
	env := append(entries(s.places()),
		"PATH="+strings.Join(s.record.Settings.Path, string(os.PathListSeparator)),
		"LANG="+locale, "LC_ALL="+locale, "NO_COLOR=1", "COLUMNS=120",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0", "GIT_CEILING_DIRECTORIES="+s.Dir,
	)
	if runtime.GOOS == "windows" {
		drive := filepath.VolumeName(s.Home)
		kept, _ := fromCaller("SystemRoot", "ComSpec", "PATHEXT", "SystemDrive", "WINDIR")
		env = append(append(env, kept...), "HOMEDRIVE="+drive, "HOMEPATH="+s.Home[len(drive):])
	}
	return env
}

// Environment returns the variables of a command, in which a later entry wins, and the values to mask.
func (s *Sandbox) Environment() (env, secrets []string) {
	passed, secrets := fromCaller(s.record.Settings.PassEnv...)
	return slices.Concat(s.ownEnvironment(), entries(s.record.Settings.Env), passed), append(secrets, s.signInTokens()...)
}

func fromCaller(names ...string) (env, values []string) {
	for _, name := range names {
		if value, ok := os.LookupEnv(name); ok {
			env, values = append(env, name+"="+value), append(values, value)
		}
	}
	return env, values
}

func entries(variables map[string]string) (env []string) {
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		env = append(env, name+"="+variables[name])
	}
	return env
}
