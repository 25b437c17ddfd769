package pass_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/testkit"
)

func describe(t *testing.T, dir, feature string) []pass.Planned {
	t.Helper()
	testkit.Write(t, filepath.Join(dir, "a.feature"), "Feature: A\n"+feature)
	return pass.Describe(dir, features.Load([]string{dir}, cucumber.Profile{}).Scenarios)
}

// Histories store these, so they must never change.
func TestTheKeysAreAReleasedFormat(t *testing.T) {
	var identities []string
	for _, scenario := range describe(t, t.TempDir(), "Scenario Outline: Add\nExamples:\n|n|\n|1|\n|1|\nScenario: Add\nScenario: Pay\n") {
		identities = append(identities, scenario.Identity())
	}
	testkit.Equal(t, identities, []string{"a.feature#Add#3f610eeac0323a36#1", "a.feature#Add#3f610eeac0323a36#2", "a.feature#Add#1", "a.feature#Pay#1"})
}

func TestAnIdentitySurvivesAddedRowsAndMovedRowsAndColumns(t *testing.T) {
	dir := t.TempDir()
	row := rapid.Custom(func(t *rapid.T) [2]string {
		cell := rapid.SampledFrom([]string{"", "a", "b", "ab", "1:a", "#1"})
		return [2]string{cell.Draw(t, "x"), cell.Draw(t, "y")}
	})
	identitiesOf := func(title string, rows [][2]string, first int) map[string][2]string {
		text := "Scenario Outline: " + title + "\n"
		for _, cells := range rows { // Each in a table of its own.
			names := [2]string{"x", "y"}
			text += "Examples:\n|" + names[first] + "|" + names[1-first] + "|\n|" + cells[first] + "|" + cells[1-first] + "|\n"
		}
		byIdentity := map[string][2]string{}
		for i, scenario := range describe(t, dir, text) {
			byIdentity[scenario.Identity()] = rows[i]
		}
		testkit.Equal(t, len(byIdentity), len(rows))
		return byIdentity
	}
	rapid.Check(t, func(r *rapid.T) {
		title := rapid.SampledFrom([]string{"Add", "Add <x>"}).Draw(r, "title")
		rows := rapid.SliceOfN(row, 1, 6).Draw(r, "rows")
		edited := rapid.Permutation(slices.Concat(rows, rapid.SliceOfN(row, 0, 3).Draw(r, "added"))).Draw(r, "edited")
		after := identitiesOf(title, edited, rapid.IntRange(0, 1).Draw(r, "first column"))
		for identity, cells := range identitiesOf(title, rows, 0) {
			if found, isThere := after[identity]; !isThere || found != cells {
				r.Fatalf("%s was %q, and is %q", identity, cells, found)
			}
		}
	})
}

func TestALongRowIsCutForPeople(t *testing.T) {
	scenario := describe(t, t.TempDir(), "Scenario Outline: Add\nExamples:\n|n|\n|"+strings.Repeat("é", 500)+"|\n")[0]
	testkit.Equal(t, scenario.Title(), "Add [n: "+strings.Repeat("é", 98)+"…]")
}
