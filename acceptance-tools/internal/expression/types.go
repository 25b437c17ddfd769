package expression

import (
	"fmt"
	"slices"
	"strings"
)

// Types holds the regular expression of each parameter type, by name.
type Types map[string]string

// Numbers says how a spoken language writes decimal numbers.
type Numbers struct {
	point, group string
	// exponent lists the characters that may stand before the exponent.
	exponent string
}

// NumbersOf returns how Cucumber-JVM reads numbers in a feature of that language.
func NumbersOf(language string) Numbers {
	switch language {
	case "el", "sk", "sl":
		return Numbers{",", ".", "e"}
	case "et", "lt", "sv":
		return Numbers{",", ".", "×10^"}
	case "uk":
		return Numbers{",", ".", "\u0415"}
	case "fa":
		return Numbers{"\u066b", "\u066c", "×\u06f1\u06f0^"}
	}
	const withComma = "af ast az be bg bs ca cs da de eo es fi fr gl hr ht hu id is it jv ka lu lv nl no pl pt ro ru tr tt uz vi"
	if slices.Contains(strings.Fields(withComma), language) {
		return Numbers{",", ".", "E"}
	}
	return Numbers{".", ",", "E"}
}

// Builtin returns Cucumber's own parameter types. They match the same texts as Cucumber's do, but the decimal ones are
// written without nested repeats, which only Java's engine survives.
func Builtin(numbers Numbers) Types {
	const integer = `-?\d+`
	decimal := fmt.Sprintf(`(?=\S*\d)[-+]?(?:\d+(?:[%s]\d+)*)?(?:[%s](?=\d)\d*)?(?:\d[%s]-?\d+)?`, numbers.group, numbers.point, numbers.exponent)
	return Types{
		"int": integer, "long": integer, "short": integer, "byte": integer, "biginteger": integer,
		"float": decimal, "double": decimal, "bigdecimal": decimal,
		"word": `\S+`, "": ".*",
		"string": `"([^"\\]*(\\.[^"\\]*)*)"|'([^'\\]*(\\.[^'\\]*)*)'`,
	}
}

// ValidTypeName reports whether Cucumber lets a parameter type have this name.
func ValidTypeName(name string) bool {
	return !strings.ContainsAny(name, `{}()\/`)
}
