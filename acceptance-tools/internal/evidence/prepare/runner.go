package prepare

import (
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

func (r Request) runner(subject evidence.Subject, plan pass.Plan, tools probe.Report) (*Runner, error) {
	run := cucumber.Run{ReportDir: files.Relative(r.Config.Dir, r.dir()), Tags: r.Pass.Tags, Glue: r.Config.Glue}
	runsWholePass := r.Shard == "" && len(plan.Scenarios) == plan.Runnable && len(plan.LeftOut) == 0
	if runsWholePass {
		for _, folder := range r.Config.Features {
			run.FeatureDirs = append(run.FeatureDirs, files.Relative(r.Config.Dir, folder))
		}
	}
	properties, err := run.Properties()
	if err != nil {
		return nil, err
	}
	properties["acceptance.cli.sha256"] = subject.CLISHA256
	r.describeAgents(tools, properties)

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
	for i, s := range scenarios {
		lines[i] = cucumber.Line{File: s.File, Number: s.Line}
	}
	return files.Replace(filepath.Join(r.dir(), cucumber.SelectionFile), []byte(cucumber.Selection(lines)))
}

// describeAgents gives each role its agent's name and prompt command. The command's words are escaped as in a URL's
// query, and joined by commas.
func (r Request) describeAgents(tools probe.Report, properties map[string]string) {
	const prefix = "acceptance.agents."
	properties[prefix+"path"] = string(tools.Path)
	for role, name := range map[string]string{"implementer": tools.Roles.Implementer, "reviewer": tools.Roles.Reviewer, "fallback": tools.Roles.Fallback} {
		var words []string
		for _, word := range r.Config.Probe.Tools[name].Prompt {
			words = append(words, url.QueryEscape(word))
		}
		properties[prefix+role], properties[prefix+role+".prompt"] = name, strings.Join(words, ",")
	}
}
