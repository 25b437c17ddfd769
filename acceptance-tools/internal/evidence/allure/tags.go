package allure

import (
	"slices"
	"strings"
)

// addTag gives the result what a tag means to Allure: a label, a link or a mark. Names are matched in any case.
func (r *result) addTag(tag string) {
	tag = strings.TrimPrefix(tag, "@")
	if name, value, _ := strings.Cut(tag, "="); value != "" && r.addValue(strings.ToLower(name), value) {
		return
	}
	switch word := strings.ToLower(tag); {
	case slices.Contains([]string{"blocker", "critical", "normal", "minor", "trivial"}, word):
		r.addLabel("severity", word)
	case word == "flaky":
		r.Details.Flaky = true
	case word == "known":
		r.Details.Known = true
	case word == "muted":
		r.Details.Muted = true
	default:
		r.addLabel("tag", tag)
	}
}

// addValue adds a tag of the form name=value, and reports whether Allure knows that name.
func (r *result) addValue(name, value string) bool {
	switch linkType, isTypedLink := strings.CutPrefix(name, "link."); {
	case name == "severity":
		r.addLabel(name, strings.ToLower(value))
	case name == "owner":
		r.addLabel(name, value)
	case name == "issue":
		r.addLink("issue", value)
	case name == "tmslink":
		r.addLink("tms", value)
	case name == "link":
		r.addLink("", value)
	case isTypedLink:
		r.addLink(linkType, value)
	default:
		return false
	}
	return true
}

// addLabel leaves out a label without a value, and one that the result has already.
func (r *result) addLabel(name, value string) {
	if label := (nameValue{Name: name, Value: value}); value != "" && !slices.Contains(r.Labels, label) {
		r.Labels = append(r.Labels, label)
	}
}

// addLink lets a link lead somewhere only if it is a web address, so that a tag cannot run a script in the page.
func (r *result) addLink(linkType, value string) {
	added := link{Name: value, Type: linkType}
	if strings.HasPrefix(value, "https://") || strings.HasPrefix(value, "http://") {
		added.URL = value
	}
	r.Links = append(r.Links, added)
}
