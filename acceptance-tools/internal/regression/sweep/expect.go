package sweep

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/driver/process"
	"acceptance/acceptance-tools/internal/regression/records"
)

// unmet says how a result falls short, or returns "". A command that did not exit by itself meets no expectation.
func unmet(want records.Expect, got process.Result) string {
	switch {
	case got.Outcome != process.Exited || len(got.Problems) > 0:
		return got.Describe()
	case want.Exit == records.Nonzero && accident(got.ExitCode) != "":
		return got.Describe() + ", which means that something " + accident(got.ExitCode)
	case want.Exit == records.Nonzero && got.ExitCode == 0:
		return "exited 0, but had to fail"
	case want.Exit == "" && got.ExitCode != 0:
		return got.Describe()
	case want.Exit != "" && want.Exit != records.Nonzero && string(want.Exit) != strconv.Itoa(got.ExitCode):
		return fmt.Sprintf("%s instead of %s", got.Describe(), want.Exit)
	}
	return unmetOutput(want, got.Stdout+got.Stderr, got.Truncated)
}

// accident names the statuses with which a shell, or Windows, says that a program gave no verdict.
func accident(status int) string {
	const windowsError = 0xC0000000
	switch {
	case status == 126 || status == 127:
		return "could not start"
	case status > 128 && status < 160 || status >= windowsError:
		return "crashed or was killed"
	}
	return ""
}

func unmetOutput(want records.Expect, output string, truncated bool) string {
	for _, text := range want.Contains.List() {
		if !strings.Contains(output, text) {
			return fmt.Sprintf("did not print %q", text)
		}
	}
	for _, text := range want.NotContains.List() {
		if strings.Contains(output, text) {
			return fmt.Sprintf("printed %q", text)
		} else if truncated {
			return fmt.Sprintf("printed too much to be sure that %q is not in it", text)
		}
	}
	for _, pattern := range want.Matches.List() {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(output) { // The record's rules have compiled it.
			return fmt.Sprintf("printed nothing that matches %q", pattern)
		}
	}
	return ""
}
