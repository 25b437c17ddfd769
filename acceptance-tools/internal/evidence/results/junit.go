package results

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"time"
)

// ReadJUnit reads a JUnit XML file. Its cases have no path or line, and are passed, skipped or failed.
func ReadJUnit(r io.Reader) (Run, error) {
	var run Run
	decoder := xml.NewDecoder(r)
	sawSuite := false
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return run, err
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		switch name := element.Name.Local; name {
		case "testsuite":
			sawSuite = true
			run.noteTime(timestampOf(element))
		case "testcase":
			run.Cases = append(run.Cases, Case{Status: Passed})
		case "failure", "error", "skipped":
			if len(run.Cases) == 0 {
				return run, fmt.Errorf("<%s> stands outside a test case", name)
			}
			current := &run.Cases[len(run.Cases)-1]
			current.Status = Failed
			if name == "skipped" {
				current.Status = Skipped
			}
		}
	}
	if !sawSuite {
		return run, errors.New("it has no <testsuite>")
	}
	return run, nil
}

// timestampOf returns when a suite started. That is the zero time if the suite does not say, or names no time zone.
func timestampOf(suite xml.StartElement) time.Time {
	var started time.Time
	for _, attribute := range suite.Attr {
		if attribute.Name.Local == "timestamp" {
			started, _ = time.Parse(time.RFC3339, attribute.Value)
		}
	}
	return started
}
