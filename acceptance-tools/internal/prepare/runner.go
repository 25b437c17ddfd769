package prepare

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/files"
	"acceptance/acceptance-tools/internal/pass"
	"acceptance/acceptance-tools/internal/probe"
	"acceptance/acceptance-tools/internal/problem"
)

// clientGlue has the hooks of the Java client.
const clientGlue = "acceptancetools.driver.cucumber"

// Runner is how to start the JVM that runs Cucumber's JUnit Platform engine.
type Runner struct {
	// WorkingDir is where to start it. The paths in Properties and ArgsFile start there.
	WorkingDir string `json:"working_dir"`
	// Config is acceptance.json, if there is one.
	Config string `json:"config,omitempty"`
	// Properties are its system properties.
	Properties map[string]string `json:"properties"`
	// ArgsFile, if there is one, must be given to it as @file. It selects the scenarios.
	ArgsFile string `json:"args_file,omitempty"`
}

func (r Request) runner(subject evidence.Subject, plan pass.Plan, tools probe.Report) (*Runner, error) {
	dir := files.Relative(r.Config.Dir, r.dir()) + "/"
	if strings.Contains(dir, ",") {
		return nil, problem.New(problem.Usage, "Cucumber cannot write to a path with a comma").At(dir).WithHint("name another root")
	}
	runner := &Runner{WorkingDir: files.Display(r.Config.Dir), Properties: map[string]string{
		"cucumber.filter.tags": r.Pass.Tags,
		"cucumber.plugin": fmt.Sprintf("json:%s,message:%s,junit:%s,io.qameta.allure.cucumber7jvm.AllureCucumber7Jvm",
			dir+evidence.CucumberFile, dir+evidence.MessagesFile, dir+evidence.JUnitFile),
		"allure.results.directory": dir + evidence.AllureDir,
		// What a junit-platform.properties or an allure.properties could otherwise spoil.
		"cucumber.execution.dry-run": "false", "cucumber.filter.name": "(?s).*", "allure.results.clean.before.run": "false",
		"cucumber.publish.quiet": "true", "slf4j.internal.verbosity": "ERROR",
		// The engine always warns of cucumber.features, and that must not fail the run.
		"junit.platform.discovery.issue.severity.critical": "ERROR",

		"acceptance.cli.sha256": subject.CLISHA256,
	}}
	r.describeAgents(tools, runner.Properties)
	if r.Config.File != "" {
		runner.Config = files.Display(r.Config.File)
	}
	if len(r.Config.Glue) > 0 {
		runner.Properties["cucumber.glue"] = strings.Join(r.Config.Glue, ",") + "," + clientGlue
	}
	if len(plan.Scenarios) == plan.Runnable && len(plan.LeftOut) == 0 && r.Shard == "" {
		var folders []string
		for _, folder := range r.Config.Features {
			folders = append(folders, featureURI(files.Relative(r.Config.Dir, folder)))
		}
		runner.Properties["cucumber.features"] = strings.Join(folders, ",")
		return runner, nil
	}
	runner.ArgsFile = dir + evidence.SelectionFile
	return runner, files.Replace(filepath.Join(r.dir(), evidence.SelectionFile), []byte("-Dcucumber.features="+selection(plan.Scenarios)+"\n"))
}

// describeAgents gives each role its agent's name and prompt command. The command's words are escaped as in a URL's
// query, and joined by commas.
func (r Request) describeAgents(tools probe.Report, properties map[string]string) {
	const prefix = "acceptance.agents."
	properties[prefix+"path"] = tools.Path
	for role, name := range map[string]string{"implementer": tools.Roles.Implementer, "reviewer": tools.Roles.Reviewer, "fallback": tools.Roles.Fallback} {
		var words []string
		for _, word := range r.Config.Probe.Tools[name].Prompt {
			words = append(words, url.QueryEscape(word))
		}
		properties[prefix+role], properties[prefix+role+".prompt"] = name, strings.Join(words, ",")
	}
}

// featureURI leaves only ASCII letters, digits and -_.~/ unescaped: neither Cucumber's list nor a Java argument file
// finds anything to split at.
func featureURI(path string) string {
	return "file:" + strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(path))
}

// selection returns "file:line:line,file:line".
func selection(scenarios []pass.Planned) string {
	var text strings.Builder
	for i, s := range scenarios {
		if i == 0 || s.File != scenarios[i-1].File {
			text.WriteString("," + featureURI(s.File))
		}
		fmt.Fprintf(&text, ":%d", s.Line)
	}
	return strings.TrimPrefix(text.String(), ",")
}
