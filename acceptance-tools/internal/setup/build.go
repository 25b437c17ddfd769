package setup

import (
	"path"
	"slices"

	"acceptance/acceptance-tools/internal/setup/builds"
)

// pluginID is also the group of the plugin and the client, and the last name of the folder that holds them.
const pluginID = "acceptance-tools"

// completeBuild sees to all that a suite's Gradle build lacks.
func (a *adoption) completeBuild(s *suite) {
	project := s.module.Gradle
	head, application := a.pluginLines(s)
	appliesByClassPath := len(application) > 0 || project.Says(`^buildscript\..*`+pluginID)
	a.completeSettings(s, !appliesByClassPath && !project.AppliesByConvention(pluginID))

	dependencies, addsLibraries := a.dependencyLines(s)
	var repositories []string
	if project.UsesOwnRepositories() && !project.Says(`^repositories\..*`+pluginID) {
		repositories = []string{dslOf(project.Script).ourRepository(s.module.Dir)}
		if s.startsFromNothing() && !project.HasRepositories() {
			repositories = append(repositories, "mavenCentral()")
		}
	}
	a.addToScript(project.Script, head, paragraphs(
		application,
		block("repositories", repositories...),
		block("dependencies", dependencies...),
		block(s.blockName(), a.acceptanceLines(s)...),
	))
	if s.isNew {
		a.addFirstSteps(s)
	}
	a.renameTheBlock(s)
	a.completeOwnBuild(s)
	a.trustOurArtifacts(project.Build)
	if len(dependencies) > 0 {
		a.noteRecordedDependencies(s, addsLibraries)
	}
}

// pluginLines returns what applies the plugin, unless the project does: an addition for a plugins block or, where none
// is allowed, lines for the end of the script.
func (a *adoption) pluginLines(s *suite) (head *Addition, end []string) {
	project, version := s.module.Gradle, a.release.Binary.Version
	if project.Applies(pluginID) {
		return nil, nil
	}
	script, d := project.Script, dslOf(project.Script)
	request := d.call("id", d.text(pluginID)) + " version " + d.text(version)
	if spot, found := script.Inside("plugins"); found {
		return new(atSpot(script.Path, spot, oneLevel, request)), nil
	}
	if spot, allowed := script.ForPlugins(); allowed {
		return new(atSpot(script.Path, spot, "", block("plugins", request)...)), nil
	}
	marker := pluginID + ":" + pluginID + ".gradle.plugin:" + version
	classPath := slices.Concat(
		block("repositories", d.ourRepository(s.module.Dir)),
		block("dependencies", d.call("classpath", d.text(marker))),
	)
	return nil, append(block("buildscript", classPath...), "apply plugin: "+d.text(pluginID))
}

// completeSettings sees to what the settings lack for a suite. findsPlugin says whether the plugin comes through them.
func (a *adoption) completeSettings(s *suite, findsPlugin bool) {
	build := s.module.Gradle.Build
	d := dslOf(build.Settings)
	var head *Addition
	if findsPlugin && !build.SettingsName("pluginManagement", pluginID) {
		head = new(pluginRepository(build, !s.hasNewBuild()))
	}
	const management = "dependencyResolutionManagement"
	var repositories, inclusion []string
	if !s.module.Gradle.UsesOwnRepositories() && !build.SettingsName(management, pluginID) {
		repositories = block(management, block("repositories", d.ourRepository(build.Dir))...)
	}
	if s.module.Dir == path.Join(build.Dir, newProject) && build.PathOf(s.module.Dir) == "" {
		inclusion = []string{d.call("include", d.text(newProject))}
	}
	a.addToScript(build.Settings, head, paragraphs(repositories, inclusion))
}

// pluginRepository returns the addition with which a build finds the plugin. Gradle asks its portal only while the
// settings name no repository, so keepsPortal names that too.
func pluginRepository(build *builds.Build, keepsPortal bool) Addition {
	script := build.Settings
	lines := []string{dslOf(script).ourRepository(build.Dir)}
	if keepsPortal && !script.Fills("pluginManagement", "repositories") {
		lines = append(lines, "gradlePluginPortal()")
	}
	if spot, found := script.Inside("pluginManagement", "repositories"); found {
		return atSpot(script.Path, spot, oneLevel, lines...)
	}
	lines = block("repositories", lines...)
	if spot, found := script.Inside("pluginManagement"); found {
		return atSpot(script.Path, spot, oneLevel, lines...)
	}
	return atSpot(script.Path, script.Top(), "", block("pluginManagement", lines...)...)
}
