package check

import (
	"io"
	"net/url"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/version"
	"acceptance/acceptance-tools/internal/config"
)

// object is a JSON object.
type object = map[string]any

// WriteSARIF writes the findings as a SARIF 2.1.0 log, with paths relative to root.
func (r *Report) WriteSARIF(w io.Writer, root string) error {
	var rules []object
	ruleIndex := map[string]int{}
	for i, code := range Codes() {
		ruleIndex[code.Name] = i
		rules = append(rules, object{
			"id":                   code.Name,
			"shortDescription":     object{"text": code.Summary},
			"defaultConfiguration": object{"level": sarifLevel(code.Severity)},
		})
	}
	results := []object{}
	for _, f := range r.Findings {
		results = append(results, object{
			"ruleId":    f.Code,
			"ruleIndex": ruleIndex[f.Code],
			"level":     sarifLevel(f.Severity),
			"message":   object{"text": sarifText(f.fullText())},
			"locations": []object{{"physicalLocation": sarifLocation(f, root)}},
		})
	}
	driver := object{"name": "acceptance-tools", "version": version.Number(), "rules": rules}
	return jsondoc.Print(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": driver},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func sarifLevel(severity config.Severity) string {
	switch severity {
	case config.Error:
		return "error"
	case config.Warning:
		return "warning"
	default:
		return "note"
	}
}

func sarifLocation(f Finding, root string) object {
	uri := url.URL{Path: files.Relative(root, f.path)}
	location := object{"artifactLocation": object{"uri": uri.String()}}
	if !f.isAboutWholeFile() {
		location["region"] = object{"startLine": f.Line, "startColumn": f.Column}
	}
	return location
}

// sarifText keeps an author's text from being read as a link. Braces stay single: they are placeholders only in a
// message that has arguments, and viewers show doubled ones as they are.
func sarifText(text string) string {
	return strings.ReplaceAll(text, "](", `\](`)
}
