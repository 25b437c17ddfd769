package glue

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"acceptance/acceptance-tools/internal/cucumber"
)

const (
	annotationPackage = "io.cucumber.java."
	lambdaPackage     = "io.cucumber.java8."
)

// AnnotationName returns the name of the annotation, and of the lambda method, for a step keyword other than "* ".
func AnnotationName(keyword string) string {
	if i := slices.Index([]string{"😐", "🎬", "🙏", "😂", "😔"}, keyword); i >= 0 {
		return []string{"NeutralFace", "ClapperBoard", "PersonWithFoldedHands", "FaceWithTearsOfJoy", "PensiveFace"}[i]
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" ',!’-", r) {
			return -1
		}
		return r
	}, norm.NFC.String(keyword))
}

var keywordCache sync.Map

// keywordsOf returns the names of a spoken language's annotations. The language is named as in Java: "en_au".
func keywordsOf(language string) []string {
	if names, ok := keywordCache.Load(language); ok {
		return names.([]string)
	}
	codes := []string{language}
	if base, variant, _ := strings.Cut(language, "_"); variant != "" {
		codes = []string{base + "-" + variant, base + "-" + strings.ToUpper(variant), base + "-" + strings.ToUpper(variant[:1]) + variant[1:]}
	}
	var names []string
	for _, code := range codes {
		if dialect := cucumber.DialectOf(code); dialect != nil {
			for _, keyword := range dialect.Step {
				names = append(names, AnnotationName(keyword))
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "*" })
	keywordCache.Store(language, names)
	return names
}

func isStepAnnotation(qualified string) bool {
	rest, ok := strings.CutPrefix(qualified, annotationPackage)
	language, name, _ := strings.Cut(rest, ".")
	return ok && slices.Contains(keywordsOf(language), name)
}

// isStepContainer knows the annotation that holds repeated ones, such as Given.Givens.
func isStepContainer(qualified string) bool {
	i := strings.LastIndexByte(qualified, '.')
	return i > 0 && isStepAnnotation(qualified[:i])
}

// isOtherGlue knows the annotations of hooks and transformers, and that of parameter types.
func isOtherGlue(qualified string) bool {
	name, ok := strings.CutPrefix(qualified, annotationPackage)
	return ok && slices.Contains([]string{
		"ParameterType", "Before", "After", "BeforeAll", "AfterAll", "BeforeStep", "AfterStep", "DataTableType", "DocStringType",
		"DefaultParameterTransformer", "DefaultDataTableEntryTransformer", "DefaultDataTableCellTransformer",
	}, name)
}

// lambdaMethods returns the registering methods that an interface such as io.cucumber.java8.En brings, if it is one.
func lambdaMethods(qualified string) []string {
	name, ok := strings.CutPrefix(qualified, lambdaPackage)
	if !ok || name == "" || name[0] < 'A' || name[0] > 'Z' {
		return nil
	}
	keywords := keywordsOf(strings.ToLower(name))
	if keywords == nil && name != "LambdaGlue" {
		return nil
	}
	return append(slices.Clip(keywords), "ParameterType")
}

// inCucumber reports whether Cucumber has a type of that name which matters here.
func inCucumber(qualified string) bool {
	return isStepAnnotation(qualified) || isOtherGlue(qualified) || lambdaMethods(qualified) != nil ||
		qualified == annotationPackage+"StepDefinitionAnnotation"
}
