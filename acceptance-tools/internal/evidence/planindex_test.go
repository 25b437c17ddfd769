package evidence

import (
	"path"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/testkit"
)

// indexOf returns the index of a run in which a scenario on line 1 of each planned file ran.
func indexOf(rules int, configDir, workingDir string, planned ...string) planIndex {
	folder := &passFolder{}
	for _, file := range planned {
		folder.plan.Scenarios = append(folder.plan.Scenarios, pass.Planned{File: file, Line: 1})
		folder.stream.Cases = append(folder.stream.Cases, results.Case{Path: path.Join(configDir, file), Line: 1})
	}
	return folder.planIndex(Record{Setup: Setup{WorkingDir: workingDir}, Rules: rules})
}

// All files have one name and their folders only two, so that the end of a path says little.
func TestEachSpellingOfAPathFindsItsOwnFile(t *testing.T) {
	folder := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b"}), 0, 3), func(names []string) string {
		return path.Join("/ci", strings.Join(names, "/"))
	})
	rapid.Check(t, func(r *rapid.T) {
		configDir, workingDir := folder.Draw(r, "configuration"), folder.Draw(r, "working directory")
		var planned []string
		for _, dir := range rapid.SliceOfNDistinct(folder, 1, 5, rapid.ID).Draw(r, "features") {
			planned = append(planned, files.Relative(configDir, dir+"/x.feature"))
		}
		index := indexOf(currentRules, configDir, files.Relative(configDir, workingDir), planned...)
		for want, file := range planned {
			expect := func(index planIndex, reported string) {
				if got, found := index.position(results.Case{Path: reported, Line: 1}); !found || got != want {
					r.Fatalf("%s is number %d of %v, but got %d (found: %t)", reported, want, planned, got, found)
				}
			}
			absolute := path.Join(configDir, file)
			expect(index, absolute)
			expect(index, files.Relative(workingDir, absolute))
			expect(index.fromConfigDir(), file)
		}
	})
}

func TestTwoPlannedFilesAreNeverTakenForOne(t *testing.T) {
	index := indexOf(currentRules, "/ci/b", "", "../a/x.feature", "x.feature")
	testkit.Equal(t, index.configDir, "/ci/b") // From /ci/a, both would lead to one file that ran.
}

func TestAFileOutsideThePlanIsNamedWithoutItsFolders(t *testing.T) {
	index := indexOf(currentRules, "/ci/shop", "work", "features/a.feature")
	other := results.Case{Path: "/ci/shop/work/a.feature", Line: 1}
	_, planned := index.position(other)
	testkit.Equal(t, planned, false)
	testkit.Equal(t, index.place(other), "a.feature:1")
}

func TestTheFirstRulesKnowAFileOnlyByTheEndOfItsPath(t *testing.T) {
	planned := []string{"f/a.feature", "shop/f/a.feature"}
	const reported = "/ci/shop/f/a.feature"
	testkit.Equal(t, indexOf(firstRules, "/ci/shop", "", planned...).fileName(reported), "shop/f/a.feature")
	testkit.Equal(t, indexOf(currentRules, "/ci/shop", "", planned...).fileName(reported), "f/a.feature")
}
