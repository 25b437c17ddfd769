package history

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/testkit"
)

var firstNight = time.Date(2026, time.January, 1, 2, 0, 0, 0, time.UTC)

// judgedOn returns the gating pass of a night on Linux, at a commit of its own. Each letter is the result of the scenario
// with that position, which takes a second more each night.
func judgedOn(night int, letters string) evidence.Judged {
	var j evidence.Judged
	j.Name, j.OS, j.Outcome, j.CLIVersion = "gating", "linux", evidence.Failed, "1"
	j.Commit, j.StartedAt = fmt.Sprint("c", night), firstNight.AddDate(0, 0, night)
	statuses := map[rune]results.Status{'p': results.Passed, 'i': results.Passed, 'f': results.Failed, 'u': results.Undefined}
	for position, letter := range letters {
		if letter == 'i' || letter == 'n' {
			j.Outcome = evidence.Incomplete
		}
		if letter != '-' {
			j.Plan.Scenarios = append(j.Plan.Scenarios, pass.Planned{ID: fmt.Sprint("s", position)})
			j.Cases = append(j.Cases, results.Case{Status: statuses[letter], Duration: time.Duration(night) * time.Second})
		}
	}
	return j
}

// nightsOf returns a pass for each result of the one scenario.
func nightsOf(letters string) []evidence.Judged {
	var passes []evidence.Judged
	for night, letter := range letters {
		passes = append(passes, judgedOn(night, string(letter)))
	}
	return passes
}

// save adds the passes as Add does, and returns the file's content.
func save(t testing.TB, file string, passes ...evidence.Judged) string {
	t.Helper()
	testkit.Must(t, update(file, func(h *History) {
		for _, judged := range passes {
			h.put(h.legOf(judged))
		}
		h.prune()
	}))
	return testkit.Read(t, file)
}

func stored(t *testing.T, passes ...evidence.Judged) *History {
	t.Helper()
	file := filepath.Join(t.TempDir(), "history.jsonl")
	save(t, file, passes...)
	h, err := Load(file)
	testkit.Must(t, err)
	return h
}

// trackOf takes the last pass for tonight's.
func trackOf(t *testing.T, passes ...evidence.Judged) Track {
	t.Helper()
	track, _ := stored(t, passes...).UpTo(last(1, passes))["linux"].Track("s0")
	return track
}

func TestSinceWhenAScenarioFails(t *testing.T) {
	commitOf := func(n *Night) string {
		if n == nil {
			return "none"
		}
		return n.Commit
	}
	for letters, want := range map[string]string{
		"pfpp":                         "none none p",
		"ffpuf":                        "c3 c2 f",
		"pf-nif":                       "c1 c0 f",
		"ff":                           "c0 none f",
		"-if":                          "c2 none i",
		"nf":                           "c1 none \x00",
		"p" + strings.Repeat("f", 300): "c1 c0 f",
	} {
		track := trackOf(t, nightsOf(letters)...)
		testkit.Equal(t, fmt.Sprintf("%s %s %c", commitOf(track.FailingSince), commitOf(track.LastPassed), track.Before), want)
	}
}

func TestAScenarioThatKeepsFlippingIsFlaky(t *testing.T) {
	for letters, want := range map[string]Flakiness{
		"ppfppfp":                         Flipping,
		"p-fnp-fip":                       Flipping,
		"ppffppff":                        "",
		"ififififif":                      "",
		"pfpfp" + strings.Repeat("p", 9):  Flipping,
		"pfpfp" + strings.Repeat("p", 10): "",
	} {
		if got := trackOf(t, nightsOf(letters)...).Flaky; got != want {
			t.Errorf("%s is %q", letters, got)
		}
	}
}

func TestPassingAndFailingIsFlakyOnlyOnOneKnownSubject(t *testing.T) {
	for name, c := range map[string]struct {
		change func(first, second *evidence.Judged)
		want   Flakiness
	}{
		"the same":       {func(_, _ *evidence.Judged) {}, SameSubject},
		"another commit": {func(first, _ *evidence.Judged) { first.Commit = "other" }, ""},
		"another CLI":    {func(first, second *evidence.Judged) { first.CLIDigest, second.CLIDigest = "a", "b" }, ""},
		"another system": {func(first, _ *evidence.Judged) { first.OS = "darwin" }, ""},
		"dirty":          {func(first, second *evidence.Judged) { first.Dirty, second.Dirty = true, true }, ""},
		"no commit":      {func(first, second *evidence.Judged) { first.Commit, second.Commit = "unknown", "unknown" }, ""},
		"incomplete":     {func(_, second *evidence.Judged) { second.Outcome = evidence.Incomplete }, ""},
	} {
		first, second := judgedOn(1, "f"), judgedOn(2, "p")
		second.Commit = first.Commit
		c.change(&first, &second)
		if got := trackOf(t, first, second).Flaky; got != c.want {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestWhichLegsAreOneNight(t *testing.T) {
	legAt := func(hour int, runID string, shard int, letters string) evidence.Judged {
		j := judgedOn(0, letters)
		j.StartedAt, j.RunID, j.Shard = firstNight.Add(time.Duration(hour)*time.Hour), runID, pass.Shard{Index: shard, Count: 2}
		return j
	}
	for want, passes := range map[string][]evidence.Judged{
		"f":  {legAt(0, "", 1, "f-"), legAt(1, "", 2, "-p")},
		"f-": {legAt(0, "", 1, "f-"), legAt(13, "", 2, "-p")},
		"fp": {legAt(0, "", 1, "f-"), legAt(1, "", 1, "p-")},
		"pp": {judgedOn(0, "p"), legAt(1, "", 1, "p-")},
		"p":  {legAt(0, "7-1", 2, "-p"), legAt(13, "7-1", 1, "p-")},
		"pf": {legAt(0, "7-1", 2, "-p"), legAt(1, "8-1", 1, "f-"), legAt(2, "7-1", 1, "p-")},
	} {
		testkit.Equal(t, trackOf(t, passes...).Letters(), want)
	}
}

func TestAReportOnAnEarlierNightDoesNotSeeTheLaterOnes(t *testing.T) {
	passes := nightsOf("pfpp")
	timeline := stored(t, passes...).UpTo(passes[1:2])["linux"]
	track, _ := timeline.Track("s0")
	testkit.Equal(t, track.Letters(), "pf")
	testkit.Equal(t, timeline.LastNight().Commit, "c0")
}

func TestAnEarlierAttemptAtTonightsRunIsNoBaseline(t *testing.T) {
	passes := nightsOf("pff")
	passes[0].RunID, passes[1].RunID, passes[2].RunID = "7-1", "8-1", "8-2"
	testkit.Equal(t, trackOf(t, passes...).Before, Passed)
}

func TestAMonthWithoutResultsForgetsNothing(t *testing.T) {
	passes := nightsOf("pf" + strings.Repeat("-", 40))
	for night := 2; night < 42; night++ {
		other := judgedOn(night, "-p")
		other.Name = "wip"
		passes = append(passes, other)
	}
	h := stored(t, passes...)
	testkit.Equal(t, h.Durations()["s0"], time.Second)
	track, _ := h.UpTo([]evidence.Judged{judgedOn(50, "f")})["linux"].Track("s0")
	testkit.Equal(t, track.FailingSince.Commit, "c1")
}

func TestTheFileStopsGrowing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "history.jsonl")
	var sizes []int
	for year := range 3 {
		var passes []evidence.Judged
		for day := range 400 {
			j := judgedOn(1000+400*year+day, "pf")
			j.Plan.Scenarios[1].ID = fmt.Sprint("renamed ", j.Commit)
			passes = append(passes, j)
		}
		content := save(t, file, passes...)
		testkit.Equal(t, strings.Count(content, `"leg"`), 365)
		testkit.Equal(t, strings.Count(content, "durations_ms"), 30)
		testkit.Equal(t, strings.Count(content, "renamed"), 30)
		sizes = append(sizes, len(content))
	}
	testkit.Equal(t, sizes[2], sizes[0])
}

func TestDurationsAreTheMedianOfTheLastOnTheSlowestSystem(t *testing.T) {
	passes := nightsOf("pppppppfn")
	slow := judgedOn(20, "-p")
	slow.OS = "windows"
	testkit.Equal(t, stored(t, append(passes, judgedOn(9, "-p"), slow)...).Durations(),
		map[string]time.Duration{"s0": 5 * time.Second, "s1": 20 * time.Second})
}

func TestAnyNightsAreStoredAlikeInAnyOrderAndReadBack(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		nights := rapid.SliceOfN(rapid.StringMatching(`[pf-]{14}|[-]{12}[if]n`), 1, 6).Draw(r, "nights")
		var passes []evidence.Judged
		for night, letters := range nights {
			passes = append(passes, judgedOn(night, letters))
		}
		atOnce, oneByOne := filepath.Join(dir, "a"), filepath.Join(dir, "b")
		_, _ = os.Remove(atOnce), os.Remove(oneByOne)
		want, got := save(t, atOnce, passes...), ""
		for _, judged := range rapid.Permutation(slices.Concat(passes, passes[:1])).Draw(r, "order") {
			got = save(t, oneByOne, judged)
		}
		if got != want {
			r.Fatalf("got\n%swant\n%s", got, want)
		}
		h, err := Load(atOnce)
		testkit.Must(t, err)
		timeline := h.UpTo(last(1, passes))["linux"]
		for position := range 14 {
			track, isKnown := timeline.Track(fmt.Sprint("s", position))
			for night, letters := range nights {
				if isKnown && track.Letters()[night] != letters[position] || !isKnown && letters[position] != '-' {
					r.Fatalf("scenario %d is %s", position, track.Letters())
				}
			}
		}
	})
}

func TestAFileAsPeopleSaveItGivesTheSame(t *testing.T) {
	dir := t.TempDir()
	passes := []evidence.Judged{judgedOn(1, "pf"), judgedOn(2, "-pf")}
	clean := save(t, filepath.Join(dir, "clean"), passes...)
	for name, content := range map[string]string{
		"windows": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n") + "\r\n",
		"joined":  save(t, filepath.Join(dir, "2"), passes[1]) + save(t, filepath.Join(dir, "1"), passes[0]) + clean,
	} {
		testkit.Write(t, filepath.Join(dir, name), content)
		testkit.Equal(t, save(t, filepath.Join(dir, name)), clean)
	}
}

func TestADamagedFileIsRefusedAndKept(t *testing.T) {
	const list, leg = `{"schema_version":1,"scenarios":["a","b"]}` + "\n", `{"schema_version":1,"leg":{"os":"linux"},`
	file := filepath.Join(t.TempDir(), "history.jsonl")
	for content, want := range map[string]string{
		list + leg:                         "jsonl:2: BAD_HISTORY: this is no line of a history: unexpected end",
		list + "<<<<<<< HEAD":              "jsonl:2: BAD_HISTORY",
		`{"schema_version":1,"passes":{}}`: `either "scenarios" or "leg"`,
		leg + `"results":"p"}`:             "more results than there are scenarios",
		list + leg + `"results":"99999999999999999999999999p"}`: "more results than there are scenarios",
		list + leg + `"results":"x"}`:                           "'x' is no result",
		list + leg + `"results":"pp","durations_ms":[1]}`:       "2 results, but 1 times",
		`{"schema_version":2,"scenarios":7}`:                    "schema_version",
	} {
		testkit.Write(t, file, content)
		_, err := Add(file, nil)
		testkit.Contains(t, fmt.Sprint(err), want)
		testkit.Equal(t, testkit.Read(t, file), content)
	}
	testkit.Must(t, os.Truncate(file, maxFileBytes+1))
	for location, want := range map[string]string{file: "larger than the limit", file + "x": "no such file", filepath.Dir(file): "not a regular file"} {
		_, err := Load(location)
		testkit.Contains(t, fmt.Sprint(err), want)
	}
}
