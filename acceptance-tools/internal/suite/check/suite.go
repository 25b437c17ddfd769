package check

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/source"
)

// whole is the position of a finding about a whole file or folder.
var whole source.Position

// present returns the folders that exist, and reports the others under code.
func (c *checker) present(folders []string, code string) []string {
	return slices.DeleteFunc(slices.Clone(folders), func(folder string) bool {
		_, err := os.Stat(folder)
		missing := errors.Is(err, fs.ErrNotExist)
		if missing {
			c.report(folder, whole, problem.New(code, "this folder does not exist").WithHint("%s", folderHint(code)))
		}
		return missing
	})
}

func folderHint(code string) string {
	if code == NoFeatures {
		return `name the folder of the feature files with --features, or under "features" in acceptance.json`
	}
	return `name the folder of the Java sources with --steps, or under "steps" in acceptance.json`
}

// checkSuite reports what could not be read, and a suite in which nothing would run.
func (c *checker) checkSuite() {
	c.reportFaults(c.suite.Faults)
	if len(c.suite.Faults) > 0 || len(c.featureFolders) < len(c.config.Features) {
		return
	}
	folder := c.featureFolders[0]
	switch {
	case len(c.suite.Features) == 0:
		c.report(folder, whole, problem.New(NoFeatures, "no file here ends in .feature").WithHint("%s", folderHint(NoFeatures)))
	case len(c.suite.Scenarios) == 0:
		c.report(folder, whole, problem.New(NoScenarios, "the feature files hold no scenario"))
	default:
		c.checkGatingPasses(folder)
	}
}

func (c *checker) checkGatingPasses(folder string) {
	for _, gate := range c.gates {
		if !slices.ContainsFunc(c.suite.Scenarios, gate.Matches) {
			c.report(folder, whole, problem.New(NoGatingScenarios, "the pass %s (%s) selects no scenario, so it would fail", gate.Name, gate.Tags))
		}
	}
}
