package results

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// jsonFeature is an item of the array that cucumber.json holds.
type jsonFeature struct {
	URI string `json:"uri"`
	// Elements are the scenarios. Where there is a background, an element for it stands before each scenario.
	Elements []jsonNode `json:"elements"`
}

// jsonNode is an element, a step or a hook. An element holds steps and hooks, and a step holds hooks.
type jsonNode struct {
	// Only steps and hooks have a result.
	Result struct {
		Status *string `json:"status"`
	} `json:"result"`
	Before []jsonNode `json:"before"`
	Steps  []jsonNode `json:"steps"`
	After  []jsonNode `json:"after"`

	// These are used only of an element.
	Type    string    `json:"type"`
	Line    int       `json:"line"`
	Started time.Time `json:"start_timestamp"`
}

// ReadCucumberJSON reads cucumber.json, one feature at a time.
func ReadCucumberJSON(r io.Reader) (Run, error) {
	var run Run
	decoder := jsontext.NewDecoder(r, lenientJSON())
	opening, err := decoder.ReadToken()
	if err != nil || opening.Kind() != '[' {
		return run, errors.New("it does not start with an array")
	}
	for decoder.PeekKind() != ']' {
		var feature jsonFeature
		if err := json.UnmarshalDecode(decoder, &feature); err != nil {
			return run, err
		}
		feature.addTo(&run)
	}
	_, _ = decoder.ReadToken() // This is the closing bracket, which PeekKind has seen.
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return run, errors.New("something follows its array")
	}
	return run, nil
}

// addTo adds a case for each scenario. Its status is the worst of its steps, its hooks and its background.
func (f jsonFeature) addTo(run *Run) {
	path := pathOf(f.URI)
	status := Passed
	for _, element := range f.Elements {
		status = element.worstStatus(status)
		if element.Type == "background" {
			continue // Its status carries over to the scenario that follows.
		}
		run.Cases = append(run.Cases, Case{Path: path, Line: element.Line, Status: status})
		run.noteTime(element.Started)
		status = Passed
	}
}

// worstStatus returns the worst of soFar, the node's own status, and the statuses of all that the node holds.
func (n jsonNode) worstStatus(soFar Status) Status {
	worst := soFar
	if n.Result.Status != nil {
		if own := statusOf(*n.Result.Status); own.worseThan(worst) {
			worst = own
		}
	}
	for _, child := range slices.Concat(n.Before, n.Steps, n.After) {
		worst = child.worstStatus(worst)
	}
	return worst
}
