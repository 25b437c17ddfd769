package results

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"time"
)

// ReadJUnit reads a JUnit XML file. Its cases have no place, and are passed, skipped or failed.
func ReadJUnit(r io.Reader) (run Run, err error) {
	decoder, isSuite := xml.NewDecoder(r), false
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && isSuite {
			return run, nil
		} else if err != nil {
			return run, err
		}
		element, _ := token.(xml.StartElement)
		switch last := len(run.Cases) - 1; element.Name.Local {
		case "testsuite":
			isSuite = true
			run.sawTime(timestampOf(element))
		case "testcase":
			run.Cases = append(run.Cases, Case{Status: Passed})
		case "failure", "error", "skipped":
			if last < 0 {
				return run, fmt.Errorf("<%s> stands outside a test case", element.Name.Local)
			}
			run.Cases[last].Status = statusOf(element.Name.Local)
		}
	}
}

func timestampOf(suite xml.StartElement) (at time.Time) {
	for _, attribute := range suite.Attr {
		if attribute.Name.Local == "timestamp" {
			at, _ = time.Parse(time.RFC3339, attribute.Value) // One without a zone says nothing sure.
		}
	}
	return at
}

type junitSuite struct {
	XMLName   xml.Name    `xml:"testsuite"`
	Name      string      `xml:"name,attr"`
	Tests     int         `xml:"tests,attr"`
	Failures  int         `xml:"failures,attr"`
	Errors    int         `xml:"errors,attr"`
	Timestamp time.Time   `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the sweep as JUnit XML.
func (s Sweep) JUnit() ([]byte, error) {
	suite := junitSuite{Name: "regression", Tests: len(s.Checks), Timestamp: s.StartedAt}
	for _, check := range s.Checks {
		c := junitCase{Class: check.ID, Name: check.Name, Seconds: float64(check.DurationMS) / 1000}
		if failure := check.failure(); failure != nil {
			suite.Failures++
			c.Failure = &junitFailure{Message: failure.Message}
			for _, command := range failure.Commands {
				c.Failure.Text += "$ " + command.Line + "\n" + command.Output + "\n"
			}
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(suite, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}
