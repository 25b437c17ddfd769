package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
)

// absolute returns the real path of one that starts at the folder top.
func absolute(top, file string) string {
	return filepath.Join(top, filepath.FromSlash(file))
}

func allAbsolute(top string, paths []string) []string {
	var all []string
	for _, file := range paths {
		all = append(all, absolute(top, file))
	}
	return all
}

// relative returns the way from dir to file, which both start at the top of the repository.
func relative(dir, file string) string {
	return files.Relative(filepath.FromSlash(dir), filepath.FromSlash(file))
}

func allRelative(dir string, paths []string) []string {
	var all []string
	for _, file := range paths {
		all = append(all, relative(dir, file))
	}
	return all
}

// within reports whether file is dir or lies below it.
func within(file, dir string) bool {
	return dir == "." || strings.HasPrefix(file+"/", dir+"/")
}

// outermost returns the folders that lie in no other, sorted.
func outermost(dirs []string) []string {
	distinct := slices.Compact(slices.Sorted(slices.Values(dirs)))
	var outer []string
	for _, dir := range distinct {
		holdsDir := func(other string) bool { return other != dir && within(dir, other) }
		if !slices.ContainsFunc(distinct, holdsDir) {
			outer = append(outer, dir)
		}
	}
	return outer
}

// only returns the items for which keep holds.
func only[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
