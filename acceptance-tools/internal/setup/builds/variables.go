package builds

import (
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/setup/catalogue"
)

// variablesOf returns the texts of each name that is given a string or a number, whether it is a variable, an extra
// property or the key of a map.
func variablesOf(statements []statement) map[string][]string {
	const (
		name = `([\w.-]+)["'\]]*`
		// x = "1", x: "1", "x" to "1", x: String = "1", x by extra("1"), or set("x", "1")
		gets  = `(?:\s*:\s*String\s*=|\s*[=:]|\s+to\s|\s+by\s+extra\(|["']\s*,)\s*`
		value = `(?:"([^"\n]*)"|'([^'\n]*)'|(\d+)\b)`
	)
	variables := map[string][]string{}
	for _, s := range statements {
		if s.inside("dependencies") {
			continue
		}
		for _, match := range pattern(name+gets+value).FindAllStringSubmatch(s.text, -1) {
			key := match[1][strings.LastIndex(match[1], ".")+1:]
			variables[key] = append(variables[key], match[2]+match[3]+match[4])
		}
	}
	return variables
}

// readVariables adds those of a script to the project's.
func (p *Project) readVariables(script *Script) {
	for name, texts := range script.variables {
		p.variables[name] = append(p.variables[name], texts...)
	}
}

// textsOf returns what an expression such as versions.cucumber or property("cucumber.version") may stand for. It goes
// by the last name alone.
func (p *Project) textsOf(expression string) []string {
	const conversion = `\.(?:get|toInt|toInteger|toString)\(\)|\s+as\s+\w+`
	expression = pattern(conversion).ReplaceAllString(expression, "")
	if version := pattern(`(\w+)\.versions\.([\w.]+)`).FindStringSubmatch(expression); version != nil {
		if found, isCatalogue := p.Build.catalogues[version[1]]; isCatalogue {
			return []string{found.Versions[catalogue.Accessor(version[2])].Text}
		}
	}
	if key := capture(quoted, expression); key != "" {
		return slices.Concat(p.variables[key], p.variables[key[strings.LastIndex(key, ".")+1:]])
	}
	return p.variables[capture(`(\w+)\W*$`, expression)]
}

// valueOf returns the version that an expression stands for, or "" if the scripts do not tell.
func (p *Project) valueOf(expression string) string {
	expression = strings.TrimSpace(expression)
	if literal := capture(`^["'](.*)["']$`, expression); literal != "" {
		return p.versionIn(literal)
	}
	for _, text := range p.textsOf(expression) {
		if isVersion(text) {
			return text
		}
	}
	return ""
}

// versionIn returns the version in a string's content, which may be one variable, or "".
func (p *Project) versionIn(content string) string {
	if variable := capture(`^\$\{?([^{}]+)\}?$`, content); variable != "" {
		return p.valueOf(variable)
	}
	if isVersion(content) {
		return content
	}
	return ""
}

// isVersion reports whether text names one version, and not a range or a variable.
func isVersion(text string) bool {
	return pattern(`^\d[\w.-]*$`).MatchString(text)
}
