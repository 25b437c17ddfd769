// Package vocabulary owns the tags that mean something to the tool, such as @wip and @promise, and the form of each.
package vocabulary

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Codes of the tags whose form is wrong.
const (
	BadPromiseID = "BAD_PROMISE_ID"
	BadWipOwner  = "BAD_WIP_OWNER"
	BadWipSince  = "BAD_WIP_SINCE"
	BadDefect    = "BAD_DEFECT"
	BadQARef     = "BAD_QA_REF"
	BadNeeds     = "BAD_NEEDS"
	BadAgents    = "BAD_AGENTS"
	BadBareTag   = "BAD_BARE_TAG"
)

// Term is a kind of tag. The manual's table of tags is made of these.
type Term struct {
	// Prefix stands between "@" and ":". It is empty for a tag without a value.
	Prefix string
	// Form shows the tag, and Example is one that is valid.
	Form, Example string
	Meaning       string
	// Rule says in words what Valid asks of the value, or of the name of a tag without one.
	Rule  string
	Valid func(value string) bool
	// Code is that of a tag that is not valid.
	Code string
}

// Terms returns the tags that need no declaring.
func Terms() []Term {
	const id, positive = "letters, digits, `.`, `_` and `-`, starting with a letter or a digit", "a positive number"
	return []Term{
		{"promise", "@promise:<id>", "@promise:P-0042", "The promise that the scenario tests. Several may stand on a scenario, each once.", id, isID, BadPromiseID},
		{"", "@wip", "@wip", "Work in progress: runs in the `wip` pass and does not gate. Needs an owner and a date.", "", nil, ""},
		{"wip-owner", "@wip-owner:<id>", "@wip-owner:team-cli", "Who will finish it.", id, isID, BadWipOwner},
		{"wip-since", "@wip-since:<date>", "@wip-since:2026-10-13", "Since when it is in progress.", "a real date as YYYY-MM-DD", isDate, BadWipSince},
		{"", "@manual", "@manual", "Done by hand: never run.", "", nil, ""},
		{"defect", "@defect:<issue>", "@defect:6120", "The issue of the defect that it guards against.", positive, isPositive, BadDefect},
		{"qa", "@qa:<id>", "@qa:SC-A-004", "Its case in a test plan.", id, isID, BadQARef},
		{"needs", "@needs:<tool>", "@needs:git", "An external tool that it needs, declared for `probe`.", id, isID, BadNeeds},
		{"agents", "@agents:<n>", "@agents:2", "How many agents it needs.", positive, isPositive, BadAgents},
		BareTerm(),
	}
}

// BareTerm is the term of every tag without a colon.
func BareTerm() Term {
	return Term{"", "@<name>", "@smoke", "Any label of your own.", "letters, digits, `_` and `-`, starting with a letter or a digit", isBare, BadBareTag}
}

var idForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`) })

func isID(value string) bool {
	return idForm().MatchString(value)
}

func isBare(name string) bool {
	return isID(name) && !strings.Contains(name, ".")
}

func isDate(value string) bool {
	_, err := time.Parse(time.DateOnly, value)
	return err == nil
}

func isPositive(value string) bool {
	n, err := strconv.ParseUint(value, 10, 63)
	return err == nil && n > 0
}
