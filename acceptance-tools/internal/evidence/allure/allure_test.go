package allure

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/acceptance-tools/internal/testkit"
)

// written returns the content of the files that the stream gives, joined.
func written(t *testing.T, stream string) string {
	t.Helper()
	output := Output{PassDir: t.TempDir(), FileName: func(path string) string { return path }}
	testkit.Must(t, output.Write(func(w *Writer) {
		testkit.Must(t, results.ReadTranscripts(strings.NewReader(stream), w.Attachment, w.Scenario))
	}))
	return strings.Join(slices.Sorted(maps.Values(testkit.Snapshot(t, output.PassDir))), "\n")
}

const startOfScenario = `{"pickle":{"id":"p","uri":"file:a.feature","astNodeIds":["s"],"steps":[{"id":"x","text":"one"}]}}
{"hook":{"id":"named","name":"open the till"}}
{"hook":{"id":"lambda","sourceReference":{"javaStackTraceElement":{"className":"shop.Hooks"},"location":{"line":7}}}}
{"testCase":{"id":"c","pickleId":"p","testSteps":[{"id":"1","hookId":"named"},{"id":"2","hookId":"lambda"},{"id":"3","pickleStepId":"x"}]}}
{"testCaseStarted":{"id":"r","testCaseId":"c"}}
{"testStepFinished":{"testCaseStartedId":"r","testStepId":"1","testStepResult":{"status":"PASSED"}}}
{"testStepFinished":{"testCaseStartedId":"r","testStepId":"2","testStepResult":{"status":"PASSED"}}}
`

func TestAScenarioThatNeverEndedIsBroken(t *testing.T) {
	files := written(t, startOfScenario+`{"testStepStarted":{"testCaseStartedId":"r","testStepId":"3"}}`)
	testkit.Contains(t, files, `"name":"open the till","status":"passed"`, `"name":"shop.Hooks:7","status":"passed"`,
		`"name":"one","status":"broken"`, `"name":"","status":"broken"`, `"stage":"interrupted"`)
}

func TestAnUnknownStepOrStatusDoesNotPass(t *testing.T) {
	files := written(t, startOfScenario+
		`{"testStepFinished":{"testCaseStartedId":"r","testStepId":"9","testStepResult":{"status":"UNHEARD_OF"}}}
{"testCaseFinished":{"testCaseStartedId":"r"}}`)
	testkit.Contains(t, files, `"name":"an unknown step","status":"broken"`, `"name":"","status":"broken"`)
}

func TestTheStartOfADamagedAttachmentIsKept(t *testing.T) {
	files := written(t, startOfScenario+
		`{"attachment":{"testCaseStartedId":"r","testStepId":"3","contentEncoding":"BASE64","body":"cmVjZWlwdCAx!!!!"}}`)
	testkit.Contains(t, files, "receipt 1", `"name":"Attachment"`)
}

func TestOnlyAssertionsFail(t *testing.T) {
	for class, want := range map[string]string{
		"java.lang.AssertionError":                                "failed",
		"org.opentest4j.MultipleFailuresError":                    "failed",
		"org.assertj.core.api.SoftAssertionError":                 "failed",
		"org.mockito.exceptions.verification.WantedButNotInvoked": "failed",
		"java.lang.NoClassDefFoundError":                          "broken",
		"shop.TillException":                                      "broken",
	} {
		testkit.Equal(t, itemOf("", results.Outcome{Status: results.Failed, ErrorType: class}).Status, want)
	}
}

func TestOnlyAWebAddressBecomesALink(t *testing.T) {
	var r result
	for _, tag := range []string{"@link=notes.txt", "@issue=http://example.org/1", "@MUTED"} {
		r.addTag(tag)
	}
	testkit.Equal(t, r.Links,
		[]link{{Name: "notes.txt"}, {Name: "http://example.org/1", Type: "issue", URL: "http://example.org/1"}})
	testkit.Equal(t, r.Details, details{Muted: true})
}

func TestNothingOutsideThePassIsTouched(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("to make a link needs a privilege")
	}
	output := Output{PassDir: t.TempDir(), OthersDir: "others"}
	outside := testkit.Unpack(t, t.TempDir(), "-- 1-result.json --\n")
	testkit.Must(t, os.Symlink(outside, filepath.Join(output.PassDir, cucumber.AllureDir)))
	if output.Write(func(w *Writer) { w.BrokenRun("why", time.Time{}) }) == nil {
		t.Error("the link was followed")
	}
	testkit.Equal(t, testkit.Snapshot(t, outside), map[string]string{"1-result.json": ""})
}
