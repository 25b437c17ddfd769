package config

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
)

// Sandbox is the "sandbox" section.
type Sandbox struct {
	// Env are variables with fixed values, which are not secret. In a value, ${sandbox.home}, ${sandbox.work} and
	// ${sandbox.tmp} stand for those folders of the sandbox.
	Env map[string]string `json:"env,omitempty"`
	// HomeVariables are variables that each point at a folder of their own in the sandbox's home.
	HomeVariables []string `json:"home_variables,omitempty"`
	// PassEnv are variables taken from the caller of each command. Their values are masked and never stored.
	PassEnv []string `json:"pass_env,omitempty"`
	// Path are folders for the PATH, after the CLI under test. A leading ~/ is the real home.
	Path []string `json:"path,omitempty"`
	// Writable are paths outside the sandbox that commands may write to. A leading ~/ is the real home.
	Writable []string `json:"writable,omitempty"`
	// Confine, when false, denies no write even where the system could.
	Confine *bool `json:"confine,omitempty"`
	// WatchHome are paths in the real home that no command may change. They are compared before and after each
	// command wherever writes are not denied.
	WatchHome []string `json:"watch_home,omitempty"`
	// WatchExclude are patterns for what others change in the watched paths. One without a slash matches a name at
	// any depth; one with a slash matches a path from the real home.
	WatchExclude []string `json:"watch_exclude,omitempty"`
}

// SandboxFolders are the paths that the values of Env can name.
type SandboxFolders struct {
	Home, Work, Temp string
}

// EnvIn returns Env as a sandbox with these folders has it. All text but the three placeholders stays as it is, since
// a value may be meant for a program that has placeholders of its own.
func (s *Sandbox) EnvIn(folders SandboxFolders) map[string]string {
	placeholders := strings.NewReplacer(
		"${sandbox.home}", folders.Home,
		"${sandbox.work}", folders.Work,
		"${sandbox.tmp}", folders.Temp,
	)
	env := map[string]string{}
	for name, value := range s.Env {
		env[name] = placeholders.Replace(value)
	}
	return env
}

// ownVariables are set by the sandbox itself, so the file may not name them.
var ownVariables = []string{
	"PATH", "HOME", "USERPROFILE", "HOMEDRIVE", "HOMEPATH", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TMP", "TEMP",
	"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME",
}

func (s *Sandbox) complete(c *Config) error {
	if err := s.CheckVariables(); err != nil {
		return err
	}
	if err := c.makeAbsolute("sandbox.path", s.Path); err != nil {
		return err
	}
	if err := c.makeAbsolute("sandbox.writable", s.Writable); err != nil {
		return err
	}
	for i, given := range s.WatchHome {
		s.WatchHome[i] = fromHome(given)
		if !filepath.IsLocal(s.WatchHome[i]) {
			return problem.New(BadConfig, "%q is not a path inside the home", given).At("sandbox.watch_home").
				WithHint(`write it from the home, such as ".config/tool"`)
		}
	}
	for i, given := range s.WatchExclude {
		s.WatchExclude[i] = fromHome(given)
		if _, err := path.Match(s.WatchExclude[i], ""); err != nil { // Matching is the only way to check a pattern.
			return problem.New(BadConfig, "%q: %v", given, err).At("sandbox.watch_exclude")
		}
	}
	return nil
}

// makeAbsolute resolves the paths that stand under key, in place. A leading "~" is the real home.
func (c *Config) makeAbsolute(key string, paths []string) error {
	for i, given := range paths {
		absolute, err := c.pathOrHome(given)
		if err != nil {
			return problem.New(BadConfig, "%q: %v", given, err).At(key)
		}
		paths[i] = absolute
	}
	return nil
}

// CheckVariables refuses a name that no variable can have, that the sandbox sets itself, or that stands under two
// keys.
func (s *Sandbox) CheckVariables() error {
	lists := []struct {
		key   string
		names []string
	}{
		{key: "env", names: slices.Sorted(maps.Keys(s.Env))},
		{key: "home_variables", names: s.HomeVariables},
		{key: "pass_env", names: s.PassEnv},
	}
	keyOf := map[string]string{}
	for _, list := range lists {
		place := "sandbox." + list.key
		for _, name := range list.names {
			earlierKey, seen := keyOf[name]
			switch {
			case name == "" || strings.ContainsAny(name, "=\x00/\\* "):
				return problem.New(BadConfig, "%q is not the name of a variable", name).At(place)
			case slices.Contains(ownVariables, strings.ToUpper(name)):
				return problem.New(BadConfig, "the sandbox sets %s itself", name).At(place).
					WithHint(`"path" adds folders to the PATH, and "writable" opens paths outside the sandbox`)
			case seen && earlierKey != list.key:
				return problem.New(BadConfig, "%s is in %q too", name, earlierKey).At(place)
			}
			keyOf[name] = list.key
		}
	}
	return nil
}
