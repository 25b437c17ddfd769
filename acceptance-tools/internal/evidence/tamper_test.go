package evidence_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/testkit"
	"acceptance/schema"
)

func verifyZipped(t *testing.T, contents map[string]string) evidence.Verification {
	t.Helper()
	archive := filepath.Join(t.TempDir(), "moved.zip")
	testkit.Zip(t, archive, contents)
	return evidence.Verify(archive, evidence.Expectations{Passes: []string{"gating"}})
}

func anyChangeIsRejected(t *testing.T, original map[string]string) {
	testkit.Equal(t, verifyZipped(t, original).OK, true)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(original)), func(name string) bool { return name == evidence.FileName })
	rapid.Check(t, func(r *rapid.T) {
		contents, name := maps.Clone(original), rapid.SampledFrom(names).Draw(r, "file")
		want := rapid.SampledFrom([]string{evidence.MissingFile, evidence.ExtraFile, evidence.DigestMismatch}).Draw(r, "change")
		switch data := []byte(contents[name] + " "); want {
		case evidence.MissingFile:
			delete(contents, name)
		case evidence.ExtraFile:
			contents[path.Join(rapid.SampledFrom([]string{path.Dir(name), "", "other"}).Draw(r, "folder"), "added")] = ""
		default:
			data[rapid.IntRange(0, len(data)-1).Draw(r, "byte")]++
			contents[name] = strings.TrimSuffix(string(data), " ")
		}
		if found := codes(verifyZipped(t, contents).Problems); !slices.Contains(found, want) {
			r.Fatalf("found %v", found)
		}
	})

	// Every count, outcome, commit and CLI version, one at a time, and the facts that decide an outcome.
	text := original[evidence.FileName]
	others := map[string][]string{`"passed"`: {`"failed"`, `"incomplete"`}, `"failed"`: {`"passed"`, `"incomplete"`}, "true": {"false"}, "false": {"true"}}
	fields := regexp.MustCompile(`"(?:total|passed|failed|skipped|pending|undefined|ambiguous|outcome|commit_sha|cli_version|gates|dirty|pass|junit)": ([^,\n]+)`)
	found := fields.FindAllStringSubmatchIndex(text, -1)
	testkit.Equal(t, len(found), 3+2*14)
	for _, at := range found {
		value := text[at[2]:at[3]]
		if others[value] == nil {
			others[value] = []string{map[bool]string{true: `"other"`, false: "17"}[value[0] == '"']}
		}
		for _, other := range others[value] {
			contents := maps.Clone(original)
			if contents[evidence.FileName] = text[:at[2]] + other + text[at[3]:]; verifyZipped(t, contents).OK {
				t.Errorf("%s was accepted as %s", text[at[0]:at[1]], other)
			}
		}
	}

	for broken, want := range map[string][]string{
		text[:len(text)/2]: {evidence.BadEvidence},
		strings.Replace(text, `"dirty"`, `"renamed"`, 1):                       {evidence.BadEvidence},
		strings.Replace(text, `"dirty"`, `"later": 1, "dirty"`, 1):             nil,
		strings.Replace(text, `"schema_version": 1`, `"schema_version": 2`, 1): {"NEWER_SCHEMA"},
	} {
		contents := maps.Clone(original)
		contents[evidence.FileName] = broken
		testkit.Equal(t, codes(verifyZipped(t, contents).Problems), want)
	}
}

// spoiltResults changes real results before evidence reads them.
func spoiltResults(t *testing.T, dir string, original map[string]string) {
	l := leg{t: t, root: filepath.Join(dir, "out"), name: "gating"}
	allure := slices.IndexFunc(slices.Sorted(maps.Keys(original)), func(name string) bool { return strings.HasSuffix(name, "-result.json") })
	result := strings.TrimPrefix(slices.Sorted(maps.Keys(original))[allure], "gating/")
	replace := func(old, other string) func(string) string {
		return func(text string) string { return strings.Replace(text, old, other, 1) }
	}
	half := func(text string) string { return text[:len(text)/2] }
	for i, spoil := range []struct {
		file   string
		change func(string) string
		code   string
	}{
		{"messages.ndjson", half, evidence.BrokenResults},
		{"messages.ndjson", func(text string) string { return text[:strings.LastIndex(text, `{"testRunFinished`)] }, evidence.BrokenResults},
		{"messages.ndjson", func(text string) string { return text + text }, evidence.RanTwice},
		{"messages.ndjson", replace(`"success":true`, `"success":false`), evidence.RunFailed},
		{"messages.ndjson", replace(`"testCaseStarted"`, `"other"`), evidence.RunFailed},
		{"messages.ndjson", nil, evidence.MissingResults},
		{"cucumber.json", half, evidence.BrokenResults},
		{"cucumber.json", func(text string) string { return text + text }, evidence.BrokenResults},
		{"cucumber.json", replace(`"passed"`, `"unheard-of"`), evidence.ReportsDisagree},
		{"cucumber.json", func(string) string { return "[]" }, evidence.ReportsDisagree},
		{"junit/results.xml", half, evidence.BrokenResults},
		{"junit/results.xml", func(string) string { return "<failure/>" }, evidence.BrokenResults},
		{"junit/results.xml", replace("<system-out>", "<failure/><system-out>"), evidence.ReportsDisagree},
		{"junit/results.xml", nil, evidence.MissingResults},
		{result, nil, evidence.ReportsDisagree},
		{result, replace(`"passed"`, `"broken"`), evidence.ReportsDisagree},
		{result, replace(`.feature:`, `.feature:9`), evidence.ReportsDisagree},
		{result, replace(`"fullName"`, `"other"`), evidence.BrokenResults},
		{"allure-results/environment.properties", replace("2.0", "3.0"), evidence.BadMetadata},
		{"allure-results/executor.json", nil, evidence.BadMetadata},
		{"plan.json", replace(`"gates": true`, `"gates": false`), evidence.BadMetadata},
	} {
		file, good := filepath.Join(l.root, "gating", spoil.file), original["gating/"+spoil.file]
		if testkit.Must(t, os.Remove(file)); spoil.change != nil {
			testkit.Write(t, file, spoil.change(good))
		}
		if judged := l.complete(true); judged.Outcome != evidence.Incomplete || !slices.Contains(codes(judged.Problems), spoil.code) {
			t.Errorf("%d, %s: %s, %v", i, spoil.file, judged.Outcome, judged.Problems)
		}
		testkit.Write(t, file, good)
	}
	testkit.Equal(t, l.complete(true).Outcome, evidence.Passed)

	// Last night's results, in tonight's folder.
	l = prepared(t, dir, "gating", "")
	for name, content := range original {
		if _, err := os.Stat(filepath.Join(l.root, name)); err != nil {
			testkit.Write(t, filepath.Join(l.root, name), content)
		}
	}
	stale := l.complete(true).Problems
	testkit.Equal(t, []any{codes(stale), len(stale)}, []any{[]string{evidence.StaleResults}, 4})
}

func TestPassesThatFinishAtOnceLoseNothing(t *testing.T) {
	dir, passes := t.TempDir(), map[string]any{}
	for i := range 12 {
		passes[fmt.Sprint("p", i)] = map[string]string{"tags": "@absent"}
	}
	settings, err := json.Marshal(map[string]any{"features": []string{"."}, "passes": passes})
	testkit.Must(t, err)
	testkit.Write(t, filepath.Join(dir, "acceptance.json"), string(settings))
	testkit.Write(t, filepath.Join(dir, "a.feature"), "Feature: A\n")
	var running sync.WaitGroup
	var root string
	for name := range passes {
		l := prepared(t, dir, name, "")
		root = l.root
		running.Go(func() { _, _ = evidence.Complete(l.root, nil, name, true) }) // An error shows below.
	}
	running.Wait()
	testkit.Equal(t, evidence.Verify(root, evidence.Expectations{Passes: slices.Collect(maps.Keys(passes)), Passed: true}).OK, true)
}

func TestKillingEvidenceLeavesAValidFile(t *testing.T) {
	binary, dir := testkit.Binary(t), newSuite(t)
	l := prepared(t, dir, "gating", "")
	for i := range 2000 { // Enough to make the file large, and its writing slow.
		testkit.Write(t, filepath.Join(l.root, "gating", cucumber.AllureDir, fmt.Sprint(i, "-attachment")), "")
	}
	command := func() *exec.Cmd {
		cmd := exec.Command(binary, "evidence", "--runner-outcome=success")
		cmd.Dir = dir
		return cmd
	}
	began := time.Now()
	testkit.Run(t, command())
	whole := time.Since(began)
	for step := range time.Duration(40) {
		cmd := command()
		testkit.Must(t, cmd.Start())
		time.Sleep(whole * step / 35)
		_, _ = cmd.Process.Kill(), cmd.Wait() // It may have ended already.
		var document any
		testkit.Must(t, json.Unmarshal([]byte(testkit.Read(t, filepath.Join(l.root, evidence.FileName))), &document))
		testkit.Must(t, schema.Validate("evidence", document))
	}
}
