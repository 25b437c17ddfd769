package cucumber

import (
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
)

// clientGlue is the package with the hooks of the Java client.
const clientGlue = "acceptancetools.driver.cucumber"

// Run is what a JVM must be told to run a pass. Its paths have forward slashes, and start where the JVM does.
type Run struct {
	// ReportDir is the pass's folder.
	ReportDir string
	// Tags is the tag expression that selects the scenarios.
	Tags string
	// Glue are the packages to scan; without any, Cucumber scans all.
	Glue []string
	// FeatureDirs are the folders to run. They are left out when a Selection names the scenarios.
	FeatureDirs []string
}

// Properties returns the system properties for Cucumber's JUnit Platform engine.
func (r Run) Properties() (map[string]string, error) {
	if strings.Contains(r.ReportDir, ",") {
		return nil, problem.New(problem.Usage, "Cucumber cannot write to a path with a comma").
			At(r.ReportDir + "/").WithHint("name another root")
	}
	properties := map[string]string{
		"cucumber.filter.tags":     r.Tags,
		"cucumber.plugin":          strings.Join(reportPlugins(r.ReportDir), ","),
		"allure.results.directory": r.ReportDir + "/" + AllureDir,

		// A junit-platform.properties or an allure.properties could otherwise spoil the pass with these.
		"cucumber.execution.dry-run":      "false",
		"cucumber.filter.name":            "(?s).*", // Matches every name.
		"allure.results.clean.before.run": "false",

		// These keep banners and notices out of the console.
		"cucumber.publish.quiet":   "true",
		"slf4j.internal.verbosity": "ERROR",

		// The engine always warns of cucumber.features, and that must not fail the run.
		"junit.platform.discovery.issue.severity.critical": "ERROR",
	}
	if len(r.Glue) > 0 {
		properties["cucumber.glue"] = strings.Join(r.Glue, ",") + "," + clientGlue
	}
	if len(r.FeatureDirs) > 0 {
		uris := make([]string, len(r.FeatureDirs))
		for i, dir := range r.FeatureDirs {
			uris[i] = featureURI(dir)
		}
		properties["cucumber.features"] = strings.Join(uris, ",")
	}
	return properties, nil
}
