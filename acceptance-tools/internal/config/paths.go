package config

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Path makes a path from the file absolute. Either kind of slash separates folders, so that a file written on
// Windows means the same everywhere.
func (c *Config) Path(path string) string {
	path = filepath.FromSlash(forwardSlashes(path))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.Dir, path)
}

// pathsOrDefault makes the given paths absolute, in place. If there are none, it returns the fallback.
func (c *Config) pathsOrDefault(given []string, fallback string) []string {
	if len(given) == 0 {
		return []string{c.Path(fallback)}
	}
	for i, path := range given {
		given[i] = c.Path(path)
	}
	return given
}

// pathOrHome is Path, except that a leading "~" stands for the real home.
func (c *Config) pathOrHome(given string) (string, error) {
	slashed := forwardSlashes(given)
	if slashed != "~" && !strings.HasPrefix(slashed, "~/") {
		return c.Path(given), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, strings.TrimPrefix(slashed, "~")), nil
}

// fromHome cleans a path that starts at the home folder, whether it says so or not: "~/.config" and ".config" both
// give ".config", and "~" gives ".".
func fromHome(given string) string {
	return path.Clean(strings.TrimPrefix(forwardSlashes(given)+"/", "~/"))
}

// forwardSlashes is filepath.ToSlash as it works on Windows, on every system.
func forwardSlashes(given string) string {
	return strings.ReplaceAll(given, `\`, "/")
}
