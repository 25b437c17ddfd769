package allure

import (
	"cmp"
	"encoding/csv"
	"io"
	"strings"

	"acceptance/acceptance-tools/internal/evidence/results"
)

const (
	// logType is that of what a step gave to Scenario.log.
	logType   = "text/x.cucumber.log+plain"
	textType  = "text/plain"
	tableType = "text/tab-separated-values"
)

// Attachment writes the content to a file, and returns the file's name. Of damaged content, the start is kept.
func (w *Writer) Attachment(mediaType string, content io.Reader) string {
	name := ownPrefix + w.newID() + attachmentMark + extensionOf(mediaType)
	data, _ := io.ReadAll(content)
	w.writeFile(name, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
	return name
}

// extensionOf returns "" for a type that is not listed. Allure shows a file by the type that its result states.
func extensionOf(mediaType string) string {
	withoutParameters, _, _ := strings.Cut(mediaType, ";")
	switch withoutParameters {
	case textType, logType:
		return ".txt"
	case tableType:
		return ".tsv"
	case "application/json", "application/xml", "application/zip", "text/xml", "text/html", "text/csv",
		"image/png", "image/jpeg", "image/gif", "video/mp4", "video/webm":
		_, subtype, _ := strings.Cut(withoutParameters, "/")
		return "." + subtype
	default:
		return ""
	}
}

// attachmentsOf returns the step's table and doc string, which it writes, and then what the step attached.
func (w *Writer) attachmentsOf(step *results.Step) []attachment {
	var all []attachment
	addText := func(name, mediaType, text string) {
		all = append(all, attachment{Name: name, Type: mediaType, Source: w.Attachment(mediaType, strings.NewReader(text))})
	}
	if len(step.Table) > 0 {
		addText("Data table", tableType, tabSeparated(step.Table))
	}
	if step.DocString != nil {
		addText("Doc string", textType, *step.DocString)
	}
	for _, a := range step.Attachments {
		if a.MediaType == logType {
			all = append(all, attachment{Name: "Text output", Type: textType, Source: a.Stored})
		} else {
			all = append(all, attachment{Name: cmp.Or(a.Name, "Attachment"), Type: a.MediaType, Source: a.Stored})
		}
	}
	return all
}

func tabSeparated(table [][]string) string {
	var text strings.Builder
	rows := csv.NewWriter(&text)
	rows.Comma = '\t'
	_ = rows.WriteAll(table) // A strings.Builder never fails.
	return text.String()
}
