package expressions

import (
	"regexp"
	"strings"
	"sync"
)

// values finds what in a step is probably a value: quoted text, or a number that is a word of its own.
var values = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[ (])("[^"\\]*"|'[^'\\]*'|-?\d+(?:[.,]\d+)*\b)`)
})

// cut returns the values in a step, and the one more pieces of text around them.
func cut(step string) (texts, found []string) {
	start := 0
	for _, at := range values().FindAllStringSubmatchIndex(step, -1) {
		texts, found = append(texts, step[start:at[2]]), append(found, step[at[2]:at[3]])
		start = at[3]
	}
	return append(texts, step[start:]), found
}

// For returns a pattern that matches a step and needs only the basic parameter types, and the type of each argument.
func For(step string) (pattern string, types []string) {
	texts, found := cut(step)
	var written strings.Builder
	for i, text := range texts {
		for _, c := range text {
			if strings.ContainsRune(`\/{(`, c) {
				written.WriteByte('\\')
			}
			written.WriteRune(c)
		}
		if i < len(found) {
			types = append(types, typeOf(found[i]))
			written.WriteString("{" + types[i] + "}")
		}
	}
	if IsRegular(written.String()) {
		return "^" + regexp.QuoteMeta(step) + "$", nil
	}
	return written.String(), types
}

func typeOf(value string) string {
	switch {
	case value[0] == '"' || value[0] == '\'':
		return "string"
	case strings.ContainsAny(value, ".,") || len(value) > 9:
		return "word"
	}
	return "int"
}

// StepShape returns a step with a mark in place of each value, to compare with a PatternShape.
func StepShape(step string) string {
	texts, _ := cut(step)
	return strings.Join(texts, "_")
}

var (
	parameters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}]*\}`) })
	groups     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"?\([^()]*\)"?`) })
)

// Intended returns what the author of an invalid pattern probably meant: its text as it stands, and any value for each
// pair of braces.
func Intended(pattern string) (*Expression, error) {
	texts := parameters().Split(strings.Trim(pattern, "^$"), -1)
	for i, text := range texts {
		texts[i] = regexp.QuoteMeta(text)
	}
	return compileRegular("^" + strings.Join(texts, "(.*)"))
}

// PatternShape returns roughly the StepShape of the steps that a pattern matches.
func PatternShape(pattern string) string {
	if IsRegular(pattern) {
		return strings.ReplaceAll(groups().ReplaceAllString(strings.Trim(pattern, "^$/"), "_"), `\`, "")
	}
	return strings.NewReplacer(`\`, "", "(", "", ")", "").Replace(parameters().ReplaceAllString(pattern, "_"))
}
