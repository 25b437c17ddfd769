package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/source"
	"acceptance/acceptance-tools/internal/testkit"
)

func wanted(name string) bool {
	return strings.HasSuffix(name, ".x")
}

func needLinks(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("making symbolic links needs a privilege on Windows")
	}
}

func TestFindFollowsLinks(t *testing.T) {
	needLinks(t)
	t.Chdir(testkit.Unpack(t, t.TempDir(), "-- root/a.x/b.x --\n-- root/a.x.x --\n-- root/c.y --\n-- far/d.x --\n"))
	links := map[string]string{
		"folder":   "../far",
		"file.x":   "../far/d.x",
		"dangling": "gone",
		"self":     "self",
		"a.x/up":   "..",
	}
	for link, target := range links {
		testkit.Must(t, os.Symlink(target, filepath.Join("root", link)))
	}
	paths, faults := source.Find([]string{"root", "root/a.x.x", "missing"}, wanted)
	var got []string
	for _, path := range paths {
		got = append(got, files.Display(path))
	}
	for _, fault := range faults {
		got = append(got, fault.Placed().Place+" "+fault.Problem.Code)
	}
	testkit.Equal(t, got, []string{
		"root/a.x.x", "root/a.x/b.x", "root/file.x", "root/folder/d.x",
		"missing UNREADABLE_FILE", "root/a.x/up LINK_LOOP", "root/self UNREADABLE_FILE",
	})
}

func TestLinksThatMultiplyWithoutALoopAreCutShort(t *testing.T) {
	needLinks(t)
	// Each folder has two links to the next, so 2^30 paths lead to the last.
	dir := t.TempDir()
	for i := range 30 {
		folder := filepath.Join(dir, fmt.Sprint(i))
		testkit.Must(t, os.Mkdir(folder, 0o777))
		for _, name := range []string{"a", "b"} {
			testkit.Must(t, os.Symlink(fmt.Sprint("../", i+1), filepath.Join(folder, name)))
		}
	}
	_, faults := source.Find([]string{filepath.Join(dir, "0")}, wanted)
	testkit.Equal(t, len(faults), 1)
	testkit.Code(t, faults[0].Problem, source.LinkLoop)
}
