package config

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
)

// Sandbox is the "sandbox" section.
type Sandbox struct {
	// Env are variables with fixed values, which are not secret.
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

// ownVariables are those that make a sandbox what it is.
var ownVariables = []string{
	"PATH", "HOME", "USERPROFILE", "HOMEDRIVE", "HOMEPATH", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TMP", "TEMP",
	"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME",
}

func (s *Sandbox) complete(c *Config) error {
	if err := s.CheckVariables(); err != nil {
		return err
	}
	for _, paths := range []struct {
		key  string
		list []string
	}{{"path", s.Path}, {"writable", s.Writable}} {
		for i, given := range paths.list {
			var err error
			if paths.list[i], err = c.pathOrHome(given); err != nil {
				return problem.New(BadConfig, "%q: %v", given, err).At("sandbox." + paths.key)
			}
		}
	}
	for i, given := range s.WatchHome {
		if s.WatchHome[i] = fromHome(given); !filepath.IsLocal(s.WatchHome[i]) {
			return problem.New(BadConfig, "%q is not a path inside the home", given).At("sandbox.watch_home").
				WithHint(`write it from the home, such as ".config/tool"`)
		}
	}
	for i, given := range s.WatchExclude {
		s.WatchExclude[i] = fromHome(given)
		if _, err := path.Match(s.WatchExclude[i], ""); err != nil {
			return problem.New(BadConfig, "%q: %v", given, err).At("sandbox.watch_exclude")
		}
	}
	return nil
}

// CheckVariables refuses a name that no variable can have, that is the sandbox's own, or that has two meanings.
func (s *Sandbox) CheckVariables() error {
	seen := map[string]string{}
	for _, names := range []struct {
		key  string
		list []string
	}{{"env", slices.Sorted(maps.Keys(s.Env))}, {"home_variables", s.HomeVariables}, {"pass_env", s.PassEnv}} {
		place := "sandbox." + names.key
		for _, name := range names.list {
			switch {
			case name == "" || strings.ContainsAny(name, "=\x00/\\* "):
				return problem.New(BadConfig, "%q is not the name of a variable", name).At(place)
			case slices.Contains(ownVariables, strings.ToUpper(name)):
				return problem.New(BadConfig, "the sandbox sets %s itself", name).At(place).
					WithHint(`"path" adds folders to the PATH, and "writable" opens paths outside the sandbox`)
			case seen[name] != "" && seen[name] != names.key:
				return problem.New(BadConfig, "%s is in %q too", name, seen[name]).At(place)
			}
			seen[name] = names.key
		}
	}
	return nil
}

func (c *Config) pathOrHome(given string) (string, error) {
	slashed := strings.ReplaceAll(given, `\`, "/")
	if slashed != "~" && !strings.HasPrefix(slashed, "~/") {
		return c.Path(given), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, slashed[1:]), err
}

func fromHome(given string) string {
	return path.Clean(strings.TrimPrefix(strings.ReplaceAll(given, `\`, "/")+"/", "~/"))
}
