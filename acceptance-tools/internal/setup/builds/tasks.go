package builds

import "regexp"

// HasTask reports whether the scripts make a task of that name, or a test suite, which has one.
func (p *Project) HasTask(name string) bool {
	name = regexp.QuoteMeta(name)
	return p.Says(`\b(?:register|create|task)(?:<\w+>)?[\s(]+["']` + name + `["']|^task\s+` + name + `\b` +
		`|\bval\s+` + name + `\s+by\b.*\b(?:registering|creating)\b|\bsuites\.` + name + `\(`)
}

// TaskWithJVMSettings returns the name of a source set's test task if the scripts give its JVM settings that other test
// tasks do not get, or "".
func (p *Project) TaskWithJVMSettings(sourceSet string) string {
	const beforeSetting = `(?s)^(.*?)\b(?:systemPropert(?:y|ies)|environment|jvmArgs|maxHeapSize)\b`
	for _, s := range p.statements {
		place := capture(beforeSetting, s.spelledOut())
		task := capture(`\b(`+regexp.QuoteMeta(sourceSet)+`(?:Test)?)\b`, place)
		if task != "" && !pattern(`withType\W+Test\b|JavaExec|javaexec`).MatchString(place) {
			return task
		}
	}
	return ""
}

// SystemProperty returns the literal value that the scripts give a system property for the tests of a source set, or
// "". A default, as in getProperty(key, "value") or after ?:, counts too. A task of another name, such as smokeTest,
// does not, nor does a value that is set only under a condition.
func (p *Project) SystemProperty(sourceSet, key string) string {
	const literal = `(?:"([^"$\\]*)"|'([^'\\]*)')\s*(?:[,)\]]|$)`
	const beforeDefault = `(?:[^\n]*\?:\s*|[^\n]*\.getOrElse\(\s*)?`
	key = regexp.QuoteMeta(key)
	forTheTask := pattern(`withType\W+Test\b|\b(?:cucumber|` + regexp.QuoteMeta(sourceSet) + `)(?:Test)?\b`)
	conditional := pattern(`\b(?:if|else|when|switch)\b|\?\.`)
	assignment := pattern(`(?s)^(.*?)\bsystemPropert.*["']` + key + `["']\]?\s*(?:[,:=]|to)\s*` + beforeDefault + literal)
	for _, s := range p.statements {
		match := assignment.FindStringSubmatch(s.spelledOut())
		if match != nil && forTheTask.MatchString(match[1]) && !conditional.MatchString(match[1]) {
			return match[2] + match[3]
		}
	}
	return ""
}
