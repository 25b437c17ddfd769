package results

import (
	"cmp"
	"strconv"
)

// These types are the parts of Cucumber's messages that only a Transcript needs.

// gherkinNode is a document, or any node below it.
type gherkinNode struct {
	ID       string `json:"id"`
	Location struct {
		Line int `json:"line"`
	} `json:"location"`
	Keyword     string `json:"keyword"`
	Name        string `json:"name"`
	Description string `json:"description"`

	Feature     *gherkinNode  `json:"feature"`
	Rule        *gherkinNode  `json:"rule"`
	Background  *gherkinNode  `json:"background"`
	Scenario    *gherkinNode  `json:"scenario"`
	Children    []gherkinNode `json:"children"`
	Steps       []gherkinNode `json:"steps"`
	Examples    []gherkinNode `json:"examples"`
	TableHeader tableRow      `json:"tableHeader"`
	TableBody   []gherkinNode `json:"tableBody"`
	tableRow    `json:",inline"`
}

type tableRow struct {
	Cells []struct {
		Value string `json:"value"`
	} `json:"cells"`
}

func (r tableRow) values() []string {
	values := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		values[i] = cell.Value
	}
	return values
}

type fullPickle struct {
	pickle `json:",inline"`
	Name   string `json:"name"`
	Tags   []struct {
		Name string `json:"name"`
	} `json:"tags"`
	Steps []pickleStep `json:"steps"`
}

type pickleStep struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// AstNodeIDs starts with the step as it is written.
	AstNodeIDs []string `json:"astNodeIds"`
	Argument   struct {
		DataTable struct {
			Rows []tableRow `json:"rows"`
		} `json:"dataTable"`
		DocString struct {
			Content *string `json:"content"`
		} `json:"docString"`
	} `json:"argument"`
}

type hook struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Type is absent in Cucumber 7.20.
	Type   string `json:"type"`
	Source struct {
		// An annotated hook has a Method, and a lambda a Frame and a Location.
		Method   javaMethod `json:"javaMethod"`
		Frame    javaMethod `json:"javaStackTraceElement"`
		Location struct {
			Line int `json:"line"`
		} `json:"location"`
	} `json:"sourceReference"`
}

type javaMethod struct {
	Class string `json:"className"`
	Name  string `json:"methodName"`
}

// title returns the hook's own name, or else where its code is.
func (h hook) title() string {
	source := h.Source
	switch {
	case h.Name == "" && source.Method.Class != "":
		return source.Method.Class + "." + source.Method.Name
	case h.Name == "" && source.Frame.Class != "":
		return source.Frame.Class + ":" + strconv.Itoa(source.Location.Line)
	default:
		return cmp.Or(h.Name, "a hook")
	}
}

type fullTestCase struct {
	testCase  `json:",inline"`
	TestSteps []testStep `json:"testSteps"`
}

// testStep has either a PickleStepID or a HookID.
type testStep struct {
	ID           string `json:"id"`
	PickleStepID string `json:"pickleStepId"`
	HookID       string `json:"hookId"`
}

type caseStarted struct {
	caseEvent `json:",inline"`
	WorkerID  string `json:"workerId"`
}

// stepEvent is a testStepStarted or a testStepFinished.
type stepEvent struct {
	TestCaseStartedID string    `json:"testCaseStartedId"`
	TestStepID        string    `json:"testStepId"`
	Timestamp         timestamp `json:"timestamp"`
	Result            struct {
		Status    string `json:"status"`
		Message   string `json:"message"`
		Exception struct {
			exception  `json:",inline"`
			StackTrace string `json:"stackTrace"`
		} `json:"exception"`
	} `json:"testStepResult"`
}
