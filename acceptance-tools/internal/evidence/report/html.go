package report

import (
	_ "embed"
	"html/template"
	"strings"
)

//go:embed page.html
var pageTemplate string

// HTML returns the report as one page that loads nothing.
func (r Report) HTML() (string, error) {
	page, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	if err := page.Execute(&out, r); err != nil {
		return "", err
	}
	return out.String(), nil
}
