package cucumber

import (
	"regexp"
	"strings"
)

// JUnitTags returns a valid tag expression in the notation of the JUnit Platform, to which the engine gives each tag
// without its "@". It reports false if a tag is outside ASCII, or has a character that JUnit reserves.
func JUnitTags(expression string) (string, bool) {
	operators := map[string]string{"and": "&", "or": "|", "not": "!", "(": "(", ")": ")"}
	plainTag := regexp.MustCompile(`^@[\w.:=/#$%*+<>?^~;'"@\[\]{}-]+$`)
	words := strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(expression))
	for i, word := range words {
		operator, isOperator := operators[word]
		switch {
		case isOperator:
			words[i] = operator
		case plainTag.MatchString(word):
			words[i] = strings.TrimPrefix(word, "@")
		default:
			return "", false
		}
	}
	return strings.Join(words, " "), true
}
