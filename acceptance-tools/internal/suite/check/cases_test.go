package check_test

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"acceptance/acceptance-tools/internal/cli"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/check"
	"acceptance/acceptance-tools/internal/testkit"
)

// run runs the program in the working directory.
func run(args ...string) testkit.Result {
	var stdout, stderr strings.Builder
	status := cli.Main(append([]string{"acceptance-tools"}, args...), nil, &stdout, &stderr)
	return testkit.Result{Status: status, Stdout: stdout.String(), Stderr: stderr.String()}
}

// checked checks the folders "features" and "steps" of the working directory.
func checked(t *testing.T, args ...string) (report check.Report, status int) {
	t.Helper()
	command := []string{"check", "--features", "features", "--steps", "steps", "--format", "json"}
	result := run(append(command, args...)...)
	testkit.Equal(t, result.Stderr, "")
	testkit.Must(t, json.Unmarshal([]byte(result.Stdout), &report))
	testkit.Equal(t, report.OK, result.Status == 0)
	return report, result.Status
}

// brief returns a finding in the form in which a case expects it.
func brief(f check.Finding) string {
	return fmt.Sprintf("%s %s %s:%d", f.Severity, f.Code, f.File, f.Line)
}

// resave writes a file again, with other line ends or in another encoding.
func resave(t *testing.T, file, how string) {
	t.Helper()
	text := testkit.Read(t, file)
	var err error
	switch how {
	case "crlf":
		text = strings.ReplaceAll(text, "\n", "\r\n")
	case "cr":
		text = strings.ReplaceAll(text, "\n", "\r")
	case "bom":
		text = "\ufeff" + text
	case "latin1":
		text, err = charmap.ISO8859_1.NewEncoder().String(text)
	case "utf16":
		text, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	default:
		t.Fatalf("no way of saving is called %q", how)
	}
	testkit.Must(t, err)
	testkit.Write(t, file, text)
}

// TestCases runs each archive in testdata/cases. The lines above its files are prose, or one of:
//
//	args: FLAG...                      more flags
//	bytes: FILE HOW                    save the file again, as resave does
//	exit: STATUS
//	expect: SEVERITY CODE FILE:LINE    a finding, where * is any line; every error and warning must be expected
//	says: TEXT                         part of some finding's message, hint or snippet
//	counts: scenarios=N steps=N
func TestCases(t *testing.T) {
	for name, archive := range testkit.Snapshot(t, filepath.Join("testdata", "cases")) {
		t.Run(strings.TrimSuffix(name, ".txtar"), func(t *testing.T) {
			header := headerOf(archive)
			t.Chdir(testkit.Unpack(t, t.TempDir(), archive))
			for _, change := range header["bytes"] {
				file, how, _ := strings.Cut(change, " ")
				resave(t, file, how)
			}
			report, status := checked(t, strings.Fields(strings.Join(header["args"], " "))...)
			testkit.Equal(t, []string{fmt.Sprint(status)}, header["exit"])
			counts := fmt.Sprintf("scenarios=%d steps=%d", report.Counts.Scenarios, report.Counts.Steps)
			for _, want := range header["counts"] {
				testkit.Equal(t, counts, want)
			}
			testkit.Contains(t, fmt.Sprint(report.Findings), header["says"]...)
			expectFindings(t, report.Findings, header["expect"])
		})
	}
}

// headerOf returns the values of the "key: value" lines above an archive's files, by their keys.
func headerOf(archive string) map[string][]string {
	header := map[string][]string{}
	for line := range strings.Lines(string(txtar.Parse([]byte(archive)).Comment)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		header[key] = append(header[key], value)
	}
	return header
}

// expectFindings fails unless each pattern matches the brief of a finding of its own, and all others are information.
func expectFindings(t *testing.T, findings []check.Finding, expected []string) {
	t.Helper()
	for _, want := range expected {
		i := slices.IndexFunc(findings, func(f check.Finding) bool {
			matches, _ := path.Match(want, brief(f))
			return matches
		})
		if i < 0 {
			t.Errorf("missing: %s", want)
			continue
		}
		findings = slices.Delete(findings, i, i+1)
	}
	for _, f := range findings {
		if f.Severity != config.Info {
			t.Errorf("unexpected: %s: %s", brief(f), f.Message)
		}
	}
}
