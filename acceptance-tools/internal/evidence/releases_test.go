package evidence_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/evidence/prepare"
	"acceptance/acceptance-tools/internal/testkit"
)

// The releases of Cucumber that tools/cucumber has, beside cucumber.Oldest. Only the usual one has Allure's adapter.
const (
	usualRelease  = "7.34.8"
	newestRelease = "8.1.0"
)

// jarsOf returns the class path of a release.
func jarsOf(t *testing.T, release string) string {
	t.Helper()
	if release == usualRelease {
		return testkit.CucumberClasspath(t)
	}
	return filepath.Join(testkit.Tool(t, "cucumber"), release, "*")
}

// prepareWithoutAdapter prepares gating, and tells of all the release's jars but Allure's.
func prepareWithoutAdapter(t *testing.T, dir, release string) leg {
	t.Helper()
	jars, err := filepath.Glob(jarsOf(t, release) + ".jar")
	testkit.Must(t, err)
	jars = slices.DeleteFunc(jars, func(jar string) bool { return strings.HasPrefix(filepath.Base(jar), "allure-") })
	l := prepareLeg(t, dir, "gating", prepare.Request{ClassPath: jars})
	l.jars = jarsOf(t, release)
	return l
}

// setWorkingDir makes a folder in the project, and has the runner start there.
func setWorkingDir(t *testing.T, dir, workingDir string) {
	t.Helper()
	testkit.Write(t, filepath.Join(dir, workingDir, "keep"), "")
	file := filepath.Join(dir, config.FileName)
	testkit.Write(t, file, strings.Replace(testkit.Read(t, file), "{", `{"working_dir": "`+workingDir+`",`, 1))
}
