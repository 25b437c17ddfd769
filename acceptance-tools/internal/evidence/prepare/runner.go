package prepare

import (
	"maps"
	"net/url"
	"path/filepath"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/driver/probe"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
)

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

// runner returns how to run the plan. Cucumber is given the tag expression and the feature folders. If a shard was
// named, even 1/1, or a scenario is left out, a file that lists the scenarios takes the place of the folders.
func (r Request) runner(subject evidence.Subject, plan pass.Plan, tools probe.Report) (*Runner, error) {
	run := cucumber.Run{ReportDir: files.Relative(r.Config.Dir, r.passDir()), Tags: r.Pass.Tags, Glue: r.Config.Glue}
	runsWholePass := r.Shard == "" && len(plan.LeftOut) == 0
	if runsWholePass {
		for _, folder := range r.Config.Features {
			run.FeatureDirs = append(run.FeatureDirs, files.Relative(r.Config.Dir, folder))
		}
	}
	properties, err := run.Properties()
	if err != nil {
		return nil, err
	}
	maps.Copy(properties, r.clientProperties(subject, tools))

	runner := &Runner{WorkingDir: files.Display(r.Config.Dir), Properties: properties}
	if r.Config.File != "" {
		runner.Config = files.Display(r.Config.File)
	}
	if runsWholePass {
		return runner, nil
	}
	runner.ArgsFile = run.ReportDir + "/" + cucumber.SelectionFile
	return runner, r.writeSelection(plan.Scenarios)
}

func (r Request) writeSelection(scenarios []pass.Planned) error {
	lines := make([]cucumber.Line, len(scenarios))
	for i, scenario := range scenarios {
		lines[i] = cucumber.Line{File: scenario.File, Number: scenario.Line}
	}
	file := filepath.Join(r.passDir(), cucumber.SelectionFile)
	return files.Replace(file, []byte(cucumber.Selection(lines)))
}

// clientProperties returns the system properties that the Java client reads: the wheel's checksum, the number of
// agents, and for each role its agent's name and prompt command.
// Their names and values are a released format.
func (r Request) clientProperties(subject evidence.Subject, tools probe.Report) map[string]string {
	properties := map[string]string{
		"acceptance.cli.sha256": subject.CLISHA256,
		// Not a file's path: how many agents are usable, such as "2-agent".
		"acceptance.agents.path": string(tools.AgentCount),
	}
	agentByRole := map[string]string{
		"implementer": tools.Roles.Implementer,
		"reviewer":    tools.Roles.Reviewer,
		"fallback":    tools.Roles.Fallback,
	}
	for role, agent := range agentByRole {
		properties["acceptance.agents."+role] = agent
		properties["acceptance.agents."+role+".prompt"] = encodeCommand(r.Config.Probe.Tools[agent].Prompt)
	}
	return properties
}

// encodeCommand escapes each word as in a URL's query, and joins the words by commas.
func encodeCommand(words []string) string {
	escaped := make([]string, len(words))
	for i, word := range words {
		escaped[i] = url.QueryEscape(word)
	}
	return strings.Join(escaped, ",")
}
