package prepare

import (
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/driver/probe"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
)

const (
	// updateSnapshotsKey is the system property that lets scenarios write their snapshots.
	updateSnapshotsKey = "acceptance.updateSnapshots"
	// inPassKey forbids that, whatever its value. _JAVA_OPTIONS can change any property, but cannot remove one.
	inPassKey = "acceptance.inPass"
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
	// JUnitTags, if it is there, is the pass's filter as a tag expression of the JUnit Platform. A launcher that applies
	// it does not count the other scenarios as skipped.
	JUnitTags string `json:"junit_tags,omitempty"`
	// LaterRounds is for a trial that is repeated. For each of them, start the JVM again, with these properties changed.
	LaterRounds []map[string]string `json:"later_rounds,omitempty"`
}

// runner returns how to run the plan, and a notice for each of the team's settings that this overrides. Cucumber is
// given the tag expression and the feature folders. If a shard was named, even 1/1, or a scenario is left out, a file
// that lists the scenarios takes the place of the folders. It also takes that of an expression outside ASCII, which a
// JVM would read in the machine's own encoding, or one that JUnit cannot express.
func (r Request) runner(plan pass.Plan, found foundOnClassPath) (*Runner, []problem.Problem, error) {
	workingDir := r.Config.WorkingDir
	run := r.cucumberRun(r.passDir(), found)
	tagsAreASCII := len(run.Tags) == utf8.RuneCountInString(run.Tags)
	if !tagsAreASCII {
		run.Tags = cucumber.AnyTags
	}
	junitTags, fitsJUnit := cucumber.JUnitTags(r.Pass.Tags)
	runsFolders := r.Shard == "" && len(plan.LeftOut) == 0 && tagsAreASCII && fitsJUnit
	if runsFolders {
		for _, folder := range r.Config.Features {
			run.FeatureDirs = append(run.FeatureDirs, files.Relative(workingDir, folder))
		}
	}
	properties, notices, err := run.Properties()
	if err != nil {
		return nil, nil, err
	}

	runner := &Runner{WorkingDir: files.Display(workingDir), Properties: properties}
	if r.Config.File != "" {
		runner.Config = files.Display(r.Config.File)
	}
	if runsFolders {
		runner.JUnitTags = junitTags
		return runner, notices, nil
	}
	runner.ArgsFile = run.ReportDir + "/" + cucumber.SelectionFile
	return runner, notices, files.Replace(filepath.Join(r.passDir(), cucumber.SelectionFile), []byte(r.selection(plan)))
}

// cucumberRun returns a run that names no features, and writes its reports into dir.
func (r Request) cucumberRun(dir string, found foundOnClassPath) cucumber.Run {
	return cucumber.Run{
		ReportDir: files.Relative(r.Config.WorkingDir, dir),
		Tags:      r.Pass.Tags,
		Glue:      r.Config.Glue,
		Choice:    r.Config.GlueScope().ClassChoice,
		Stack:     found.stack,
		Profile:   found.profile,
		Theirs:    found.settings,

		WithoutAllure: r.isTrial,
	}
}

// selection returns the Java argument that selects exactly the plan's scenarios.
func (r Request) selection(plan pass.Plan) string {
	lines := make([]cucumber.Line, len(plan.Scenarios))
	for i, scenario := range plan.Scenarios {
		file := files.Relative(r.Config.WorkingDir, r.Config.Path(scenario.File))
		lines[i] = cucumber.Line{File: file, Number: scenario.Line}
	}
	return cucumber.Selection(lines)
}

// clientProperties returns the system properties that the Java client reads: the wheel's checksum, the CLI's commands,
// the journal, whether the standard steps are on, that no snapshot may be written, the choice and the number of
// agents, and for each role its agent's name, its prompt command and whether it is a stand-in.
// Their names and values are a released format.
func (r Request) clientProperties(subject evidence.Subject, commands []string, tools probe.Report) map[string]string {
	properties := map[string]string{
		"acceptance.cli.sha256":    subject.CLISHA256,
		"acceptance.standardSteps": strconv.FormatBool(r.Config.StandardSteps),
		updateSnapshotsKey:         "false",
		// Not a file's path: how many agents are usable, such as "2-agent".
		"acceptance.agents.path": string(tools.AgentCount),
	}
	if len(commands) > 0 {
		properties["acceptance.cli.commands"] = encodeList(commands)
	}
	if r.Witness {
		properties["acceptance.journal"] = files.Relative(r.Config.WorkingDir, filepath.Join(r.passDir(), evidence.JournalFile))
	}
	agentByRole := map[string]string{
		"implementer": tools.Roles.Implementer,
		"reviewer":    tools.Roles.Reviewer,
		"fallback":    tools.Roles.Fallback,
	}
	for role, agent := range agentByRole {
		properties["acceptance.agents."+role] = agent
		properties["acceptance.agents."+role+".prompt"] = encodeList(r.Config.Probe.Tools[agent].Prompt)
		properties["acceptance.agents."+role+".standIn"] = strconv.FormatBool(r.Config.Probe.IsStandIn(agent))
	}
	properties["acceptance.agents"] = config.StandInAgents
	if r.Config.Probe.IgnoresStandIns {
		properties["acceptance.agents"] = config.RealAgents
	}
	return properties
}

// encodeList escapes each word as in a URL's query, and joins the words by commas.
func encodeList(words []string) string {
	escaped := make([]string, len(words))
	for i, word := range words {
		escaped[i] = url.QueryEscape(word)
	}
	return strings.Join(escaped, ",")
}
