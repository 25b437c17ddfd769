package cucumber

import (
	"maps"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
)

// clientGlue is the package with the hooks of the Java client.
const clientGlue = "acceptancetools.driver.cucumber"

// HasNoSteps reports whether a package that teams put into their glue is known to bring only hooks.
func HasNoSteps(packageName string) bool {
	return packageName == clientGlue || packageName == "io.cucumber.spring"
}

const firstWithGlueAdvice = 8

// AnyTags is a tag expression that selects every scenario.
const AnyTags = "@any or not @any"

// Run is what a JVM must be told to run a pass. Its paths have forward slashes, and start where the JVM does.
type Run struct {
	// ReportDir is the pass's folder.
	ReportDir string
	// Tags is the tag expression that selects the scenarios.
	Tags string
	// Glue are the packages to scan; without any, the team's count, or else Cucumber scans all folders.
	Glue []string
	// Choice narrows or widens that by class.
	Choice ClassChoice
	// FeatureDirs are the folders to run. They are left out when a Selection names the scenarios.
	FeatureDirs []string
	Stack       Stack
	// WithoutAllure leaves out Allure's adapter, which takes a while to start.
	WithoutAllure bool
	// Profile is that of the release which runs.
	Profile Profile
	// Theirs are the team's own settings, the stronger first. A tag filter among them is the caller's to name.
	Theirs []Setting
}

// Properties returns the system properties for Cucumber, and a notice for each of the team's settings that they
// override or leave out.
func (r Run) Properties() (map[string]string, []problem.Problem, error) {
	if strings.Contains(r.ReportDir, ",") {
		return nil, nil, problem.New(problem.Usage, "Cucumber cannot write to a path with a comma").
			At(r.ReportDir + "/").WithHint("name another root")
	}
	m := merger{run: r, own: r.ownProperties(), plugins: reportPlugins(r.ReportDir, r.Stack.HasAdapter && !r.WithoutAllure)}
	properties := m.merge()
	return properties, m.notices, nil
}

// glueProperties returns those that choose the glue. Of the choice by class, the team's counts where the run has none.
func (r Run) glueProperties() map[string]string {
	scope := ScopeOfPackages(r.Glue...)
	scope.ClassChoice = r.Choice
	if r.Profile.ChoosesGlueByClass() {
		scope = scope.CompletedBy(r.Theirs)
	}
	if r.Stack.Launcher == MainClass {
		scope = scope.OrThatOfThePlatformFile(r.Theirs)
	}
	properties := scope.properties()
	switch {
	case slices.Contains(scope.Packages, ""):
		properties[GlueKey] = ClassPathPrefix
	case len(r.Glue) > 0:
		properties[GlueKey] = strings.Join(r.Glue, ",")
		// Cucumber 8 prints advice on each class there that is no glue. A client that runs on it brings its hooks itself.
		// Where it does that on 7, the package would only add two idle hooks to each scenario, and a file for each to Allure.
		if version, _ := ParseVersion(r.Stack.Version); version.Major < firstWithGlueAdvice && !r.Stack.ClientBringsHooks {
			properties[GlueKey] += "," + clientGlue
		}
	case len(scope.Packages) > 0:
		properties[GlueKey] = strings.Join(scope.Packages, ",")
	}
	return properties
}

// ownProperties returns those that no setting of the team may change.
func (r Run) ownProperties() map[string]string {
	properties := map[string]string{
		TagsKey:                    r.Tags,
		"allure.results.directory": r.ReportDir + "/" + AllureDir,

		// A junit-platform.properties or an allure.properties could otherwise spoil the pass with these.
		DryRunKey:                         "false",
		NameKey:                           "(?s).*", // Matches every name.
		rootEngineKey:                     "true",
		"allure.results.clean.before.run": "false",

		// These keep banners and notices out of the console.
		"cucumber.publish.quiet":   "true",
		"slf4j.internal.verbosity": "ERROR",

		// The engine always warns of cucumber.features, and that must not fail the run.
		"junit.platform.discovery.issue.severity.critical": "ERROR",
	}
	maps.Copy(properties, r.glueProperties())
	if len(r.FeatureDirs) > 0 {
		uris := make([]string, len(r.FeatureDirs))
		for i, dir := range r.FeatureDirs {
			uris[i] = featureURI(dir)
		}
		properties[FeaturesKey] = strings.Join(uris, ",")
	}
	return properties
}
