package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/suite/binding"
	"acceptance/acceptance-tools/internal/suite/expressions"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/suite/glue"
)

// maxSnippetStep is the length of the longest step that gets a snippet.
const maxSnippetStep = 1000

// snippetFor returns a Java method that would bind a step.
func snippetFor(use binding.Use) string {
	if len(use.Step.Text) > maxSnippetStep {
		return ""
	}
	pattern, types := expressions.Suggest(use.Step.Text)
	var parameters []string
	for i, name := range types {
		javaType := "String"
		if name == "int" {
			javaType = name
		}
		parameters = append(parameters, fmt.Sprintf("%s %s%d", javaType, name, i+1))
	}
	switch use.Step.Argument {
	case features.DataTable:
		parameters = append(parameters, "io.cucumber.datatable.DataTable table")
	case features.DocString:
		parameters = append(parameters, "String docString")
	}
	return fmt.Sprintf("@%s(%s)\npublic void %s(%s) {\n    throw new io.cucumber.java.PendingException();\n}",
		annotationFor(use), javaString(pattern), methodName(use.Step.Text), strings.Join(parameters, ", "))
}

// annotationFor names the last Given, When or Then up to the step, as an author would.
func annotationFor(use binding.Use) string {
	dialect := cucumber.DialectOf(use.Feature.Language)
	leading := dialect.GivenWhenThen
	steps := use.Scenario.Steps
	end, _ := slices.BinarySearchFunc(steps, use.Step.Line, func(step features.Step, line int) int { return step.Line - line })
	for _, step := range slices.Backward(steps[max(0, end-100) : end+1]) {
		if slices.Contains(leading, step.Keyword) {
			return glue.AnnotationName(step.Keyword)
		}
	}
	return glue.AnnotationName(leading[0])
}

func javaString(text string) string {
	var literal strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			literal.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&literal, `\%03o`, r)
		default:
			literal.WriteRune(r)
		}
	}
	return `"` + literal.String() + `"`
}

func methodName(step string) string {
	words := strings.FieldsFunc(strings.ToLower(expressions.StepShape(step)), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) < 2 {
		words = append([]string{"step"}, words...) // One word alone may be a Java keyword.
	}
	for i := 1; i < len(words); i++ {
		letters := []rune(words[i])
		words[i] = string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	return strings.Join(words, "")
}
