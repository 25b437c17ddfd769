// Package cucumber owns all that depends on the runner, Cucumber-JVM, and its version: the keywords and numbers that
// it reads, what it needs on its class path, the properties that start it, and the names of the reports that it writes.
package cucumber

// The runner's reports, by their paths in a pass's folder.
const (
	JSONFile     = "cucumber.json"
	MessagesFile = "messages.ndjson"
	JUnitDir     = "junit"
	JUnitFile    = JUnitDir + "/results.xml"
	AllureDir    = "allure-results"
)

// allureAdapter is the plugin that fills AllureDir, where it can be used.
const allureAdapter = "io.qameta.allure.cucumber7jvm.AllureCucumber7Jvm"

// reportPlugins returns the plugins that write the reports into dir.
func reportPlugins(dir string, withAdapter bool) []string {
	plugins := []string{
		"json:" + dir + "/" + JSONFile,
		"message:" + dir + "/" + MessagesFile,
		"junit:" + dir + "/" + JUnitFile,
	}
	if withAdapter {
		plugins = append(plugins, allureAdapter)
	}
	return plugins
}
