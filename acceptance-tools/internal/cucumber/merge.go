package cucumber

import (
	"maps"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/problem"
)

// Overridden is the code of a team's setting that a pass does not follow.
const Overridden = "SETTING_OVERRIDDEN"

// allurePlugins starts the name of each of Allure's adapters.
const allurePlugins = "io.qameta.allure.cucumber"

// merger joins a pass's own properties with the team's settings.
type merger struct {
	run Run
	own map[string]string
	// plugins are those of the pass, followed by the team's.
	plugins []string
	// consolePlugin is the team's plugin that writes to the console, if any. Cucumber allows only one.
	consolePlugin string
	// inForce has the team's strongest setting for each key that the pass leaves to it.
	inForce map[string]Setting
	notices []problem.Problem
}

func (m *merger) merge() map[string]string {
	m.inForce = map[string]Setting{}
	for _, setting := range m.run.Theirs {
		m.take(setting)
	}
	properties := map[string]string{PluginKey: strings.Join(m.plugins, ",")}
	for key, setting := range m.inForce {
		if !m.run.Stack.Launcher.reads(setting.Origin) {
			properties[key] = setting.Value
		}
	}
	maps.Copy(properties, m.own)
	if m.run.Stack.Launcher == MainClass {
		includeByExcluding(properties)
	}
	return properties
}

func (m *merger) take(setting Setting) {
	ownValue, isOwn := m.own[setting.Key]
	switch {
	case setting.Key == TagsKey: // See Run.Theirs.
	case setting.Key == PluginKey:
		for plugin := range strings.SplitSeq(setting.Value, ",") {
			m.takePlugin(setting, strings.TrimSpace(plugin))
		}
	case setting.Key == GlueKey:
		m.takeGlue(setting)
	case IsClassChoiceKey(setting.Key) && !m.run.Profile.ChoosesGlueByClass():
		m.notice(setting, "%s has no effect on %s, which chooses glue only by package", setting.Key, m.run.Profile)
	case setting.Key == GlueClassesKey:
		m.takeClasses(setting)
	case setting.Key == FeaturesKey:
		m.notice(setting, `a pass ignores %s, and runs the "features" of acceptance.json`, setting.Key)
	case !isOwn:
		m.takeOther(setting)
	case ownValue != setting.Value:
		m.notice(setting, "a pass ignores %s=%s", setting.Key, setting.Value)
	}
}

func (m *merger) takePlugin(setting Setting, plugin string) {
	switch {
	case plugin == "" || slices.Contains(m.plugins, plugin):
		return
	case strings.HasPrefix(plugin, allurePlugins) && m.run.WithoutAllure:
		return
	case strings.HasPrefix(plugin, allurePlugins):
		m.notice(setting, "a pass leaves out the plugin %s, which is missing or does not fit this Cucumber; "+
			"`evidence` writes the Allure results", plugin)
		return
	case writesToConsole(plugin) && m.consolePlugin != "":
		m.notice(setting, "a pass leaves out the plugin %s, since %s already writes to the console",
			plugin, m.consolePlugin)
		return
	case writesToConsole(plugin):
		m.consolePlugin = plugin
	}
	m.plugins = append(m.plugins, plugin)
}

// writesToConsole reports whether a plugin is one of Cucumber's formatters, and names no file.
func writesToConsole(plugin string) bool {
	return !strings.ContainsAny(plugin, ":.") && !strings.HasSuffix(plugin, "summary")
}

// takeGlue names the packages that the pass does not scan. Without glue of its own, it scans at least the team's.
func (m *merger) takeGlue(setting Setting) {
	if len(m.run.Glue) == 0 {
		if m.own[GlueKey] == "" && setting.Origin != PlatformFile && m.run.Stack.Launcher.reads(setting.Origin) {
			m.notice(setting, `a pass follows this %s, but check does not; write it as "glue" in acceptance.json`, setting.Key)
		}
		return
	}
	scanned := GluePackages(m.own[GlueKey])
	for _, name := range GluePackages(setting.Value) {
		if !scans(scanned, name) {
			m.notice(setting, `a pass does not scan the package %q of %s, since the "glue" of acceptance.json lacks it`,
				name, setting.Key)
		}
	}
}

// takeClasses names the classes that the pass does not take for glue.
func (m *merger) takeClasses(setting Setting) {
	for _, class := range GlueClasses(setting.Value) {
		if !slices.Contains(GlueClasses(m.own[GlueClassesKey]), class) {
			m.notice(setting, `a pass does not add the class %q of %s, since the "glue_classes" of acceptance.json lacks it`,
				class, setting.Key)
		}
	}
}

// takeOther puts a setting in force, unless a stronger one is, or it would do what the team never asked of a pass.
// A notice never has the value, which may be a token.
func (m *merger) takeOther(setting Setting) {
	stronger, taken := m.inForce[setting.Key]
	onlyForTheirRunner := setting.Origin == RunnerClass && strings.HasPrefix(setting.Key, "cucumber.publish.")
	notForTheEngine := setting.Origin == CucumberFile && !m.run.Stack.Launcher.reads(CucumberFile) &&
		isAboutExecution(setting.Key)
	switch {
	case taken && stronger.Value == setting.Value:
		return
	case taken:
		m.notice(setting, "a pass takes %s from %s instead", setting.Key, stronger.Place)
	case onlyForTheirRunner || notForTheEngine:
		m.notice(setting, "a pass ignores %s here; it would follow it in junit-platform.properties", setting.Key)
	default:
		m.inForce[setting.Key] = setting
	}
}

func isAboutExecution(key string) bool {
	return strings.HasPrefix(key, "cucumber.execution.") || strings.HasPrefix(key, "cucumber.publish.")
}

// notice adds one, unless the same has been said of a setting that stands elsewhere.
func (m *merger) notice(setting Setting, format string, args ...any) {
	notice := problem.New(Overridden, format, args...).At(setting.Place)
	if !slices.ContainsFunc(m.notices, func(said problem.Problem) bool { return said.Message == notice.Message }) {
		m.notices = append(m.notices, notice)
	}
}
