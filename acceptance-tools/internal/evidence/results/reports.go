package results

import (
	"errors"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

func pathOf(uri string) string {
	path := strings.TrimPrefix(uri, "file:")
	if decoded, err := url.PathUnescape(path); err == nil {
		return decoded
	}
	return path
}

// reportStep is a step, a hook, or an element that holds them.
type reportStep struct {
	Result struct {
		Status *string `json:"status"`
	} `json:"result"`
	Before []reportStep `json:"before"`
	Steps  []reportStep `json:"steps"`
	After  []reportStep `json:"after"`

	Type    string    `json:"type"`
	Line    int       `json:"line"`
	Started time.Time `json:"start_timestamp"`
}

func (s reportStep) worst(status Status) Status {
	if s.Result.Status != nil && statusOf(*s.Result.Status).worseThan(status) {
		status = statusOf(*s.Result.Status)
	}
	for _, part := range slices.Concat(s.Before, s.Steps, s.After) {
		status = part.worst(status)
	}
	return status
}

// ReadCucumberJSON reads cucumber.json. A scenario's status is the worst of its steps, its hooks and the background
// element before it.
func ReadCucumberJSON(r io.Reader) (run Run, err error) {
	decoder := jsontext.NewDecoder(r, lenient())
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '[' {
		return run, errors.New("it does not start with an array")
	}
	for decoder.PeekKind() != ']' {
		var feature struct {
			URI      string       `json:"uri"`
			Elements []reportStep `json:"elements"`
		}
		if err := json.UnmarshalDecode(decoder, &feature); err != nil {
			return run, err
		}
		path, status := pathOf(feature.URI), Passed
		for _, element := range feature.Elements {
			if status = element.worst(status); element.Type != "background" {
				run.Cases, status = append(run.Cases, Case{Path: path, Line: element.Line, Status: status}), Passed
				run.sawTime(element.Started)
			}
		}
	}
	_, _ = decoder.ReadToken() // The bracket that was peeked at.
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return run, errors.New("something follows its array")
	}
	return run, nil
}

// ReadAllure reads one *-result.json. Allure tells fewer statuses apart than Cucumber: only Passed can be compared.
func ReadAllure(r io.Reader) (Run, error) {
	var result struct {
		FullName string `json:"fullName"`
		Status   string `json:"status"`
		Start    int64  `json:"start"`
	}
	if err := json.UnmarshalRead(r, &result, lenient()); err != nil {
		return Run{}, err
	}
	colon := strings.LastIndexByte(result.FullName, ':')
	line, err := strconv.Atoi(result.FullName[colon+1:])
	if colon < 0 || err != nil {
		return Run{}, errors.New("its fullName is not path:line")
	}
	return Run{time.UnixMilli(result.Start), []Case{{Path: result.FullName[:colon], Line: line, Status: statusOf(result.Status)}}}, nil
}
