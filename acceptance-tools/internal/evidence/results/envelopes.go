package results

import "time"

// The parts of Cucumber's messages that are read.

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
}

type testCase struct {
	ID       string `json:"id"`
	PickleID string `json:"pickleId"`
}

// labelled is a pickle or a test case, as far as it is needed to name a step.
type labelled struct {
	Steps []struct {
		ID   string `json:"id"`
		Text string `json:"text"`
	} `json:"steps"`
	TestSteps []struct {
		ID           string `json:"id"`
		PickleStepID string `json:"pickleStepId"`
	} `json:"testSteps"`
}

type runEvent struct {
	Timestamp timestamp  `json:"timestamp"`
	Success   bool       `json:"success"`
	Message   string     `json:"message"`
	Exception *exception `json:"exception"`
}

type caseEvent struct {
	ID                string    `json:"id"`
	TestCaseID        string    `json:"testCaseId"`
	TestCaseStartedID string    `json:"testCaseStartedId"`
	Timestamp         timestamp `json:"timestamp"`
}

type stepFinished struct {
	TestCaseStartedID string `json:"testCaseStartedId"`
	TestStepID        string `json:"testStepId"`
	Result            struct {
		Status    string     `json:"status"`
		Message   string     `json:"message"`
		Exception *exception `json:"exception"`
	} `json:"testStepResult"`
}

type attachment struct {
	TestCaseStartedID string `json:"testCaseStartedId"`
	FileName          string `json:"fileName"`
	MediaType         string `json:"mediaType"`
	ContentEncoding   string `json:"contentEncoding"`
	Body              string `json:"body"`
}
