package results

import (
	"encoding/base64"
	"io"
	"strings"
	"time"
)

// These types are the parts of Cucumber's messages that are read. In Cucumber's words, a pickle is a scenario or an
// Examples row that is ready to run, and a test case is a pickle together with its hooks.

type timestamp struct {
	Seconds int64 `json:"seconds"`
	Nanos   int64 `json:"nanos"`
}

func (t timestamp) time() time.Time {
	return time.Unix(t.Seconds, t.Nanos)
}

type exception struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

// text returns "type: message", or only the type if there is no message. It returns "" for nil.
func (e *exception) text() string {
	if e == nil {
		return ""
	}
	if e.Message == "" {
		return e.Type
	}
	return e.Type + ": " + e.Message
}

type meta struct {
	Implementation struct {
		Version string `json:"version"`
	} `json:"implementation"`
}

// astNode is any node on the way from a document to its scenarios and Examples rows.
type astNode struct {
	ID       string `json:"id"`
	Location struct {
		Line int `json:"line"`
	} `json:"location"`
	Feature   *astNode  `json:"feature"`
	Rule      *astNode  `json:"rule"`
	Scenario  *astNode  `json:"scenario"`
	Children  []astNode `json:"children"`
	Examples  []astNode `json:"examples"`
	TableBody []astNode `json:"tableBody"`
}

type pickle struct {
	ID  string `json:"id"`
	URI string `json:"uri"`
	// AstNodeIDs ends in the Examples row, if there is one.
	AstNodeIDs []string `json:"astNodeIds"`
	// Steps are only counted.
	Steps []struct{} `json:"steps"`
}

type testCase struct {
	ID       string `json:"id"`
	PickleID string `json:"pickleId"`
}

// runEvent is a testRunStarted, a testRunFinished or a parseError.
type runEvent struct {
	Timestamp timestamp  `json:"timestamp"`
	Success   bool       `json:"success"`
	Message   string     `json:"message"`
	Exception *exception `json:"exception"`
}

// caseEvent is a testCaseStarted or a testCaseFinished.
type caseEvent struct {
	ID                string    `json:"id"`
	TestCaseID        string    `json:"testCaseId"`
	TestCaseStartedID string    `json:"testCaseStartedId"`
	Timestamp         timestamp `json:"timestamp"`
}

type stepResult struct {
	Status    string     `json:"status"`
	Message   string     `json:"message"`
	Exception *exception `json:"exception"`
}

type stepFinished struct {
	TestCaseStartedID string     `json:"testCaseStartedId"`
	Result            stepResult `json:"testStepResult"`
}

type runHookFinished struct {
	Result stepResult `json:"result"`
}

// attachment is what a step attached. The Java client attaches the output of each command, under its command line.
type attachment struct {
	TestCaseStartedID string `json:"testCaseStartedId"`
	TestStepID        string `json:"testStepId"`
	FileName          string `json:"fileName"`
	MediaType         string `json:"mediaType"`
	ContentEncoding   string `json:"contentEncoding"`
	Body              string `json:"body"`
}

// content returns the bytes that were attached. If they are damaged, it ends in an error.
func (a attachment) content() io.Reader {
	body := strings.NewReader(a.Body)
	if a.ContentEncoding == "BASE64" {
		return base64.NewDecoder(base64.StdEncoding, body)
	}
	return body
}
