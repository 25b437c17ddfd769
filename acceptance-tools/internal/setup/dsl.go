package setup

import (
	"strings"

	"acceptance/acceptance-tools/internal/setup/builds"
)

// dsl spells statements as a script's language has them.
type dsl struct {
	kotlin bool
}

func dslOf(script *builds.Script) dsl {
	return dsl{kotlin: script.Kotlin()}
}

// text returns a string literal.
func (d dsl) text(value string) string {
	if d.kotlin {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`).Replace(value) + `"`
	}
	return `'` + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(value) + `'`
}

// call returns a statement that calls a method.
func (d dsl) call(method, argument string) string {
	if d.kotlin {
		return method + "(" + argument + ")"
	}
	return method + " " + argument
}

// dependency returns the declaration of one for a source set, in its configuration of a kind such as "RuntimeOnly".
func (d dsl) dependency(sourceSet, kind, notation string) string {
	configuration := builds.ConfigurationPrefix(sourceSet) + kind
	switch {
	case sourceSet == builds.Main:
		return d.call(strings.ToLower(kind[:1])+kind[1:], notation)
	case sourceSet == builds.Test || !d.kotlin:
		return d.call(configuration, notation)
	default: // Kotlin has accessors only for the configurations that plugins make, so the name needs quotes.
		return d.text(configuration) + "(" + notation + ")"
	}
}

// ourRepository returns the declaration of the repository with the plugin and the client, for a script in dir.
func (d dsl) ourRepository(dir string) string {
	return "maven { url = uri(" + d.text(relative(dir, mavenCopy)) + ") }"
}
