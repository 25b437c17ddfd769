package results

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

const (
	maxMessage   = 256 << 20
	keptCommands = 3
)

// Stream is what messages.ndjson says. It alone tells how the run as a whole ended.
type Stream struct {
	Run
	// Finished says that the stream has its last message, and Success is what that says.
	Finished, Success bool
	// Cause is the error that failed the run outside any scenario.
	Cause string
}

type running struct {
	Case
	started time.Time
	failure Failure
}

type streamReader struct {
	Stream
	details bool
	options json.Options
	// These are keyed by the ids of AST nodes, of pickles and test cases, of started cases, and of steps.
	lines   map[string]int
	places  map[string]Case
	running map[string]*running
	texts   map[string]string
}

// ReadMessages reads the message stream, in which parallel scenarios interleave. After an error, the result has the
// cases that finished before it. With details, those that did not pass have their Failure.
func ReadMessages(r io.Reader, details bool) (Stream, error) {
	s := streamReader{
		details: details, options: lenient(),
		lines: map[string]int{}, places: map[string]Case{}, running: map[string]*running{}, texts: map[string]string{},
	}
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 256<<10), maxMessage)
	for number := 1; lines.Scan(); number++ {
		if err := s.envelope(bytes.TrimSpace(lines.Bytes())); err != nil {
			return s.Stream, fmt.Errorf("line %d: %w", number, err)
		}
	}
	s.Finished = s.Finished && len(s.running) == 0
	return s.Stream, lines.Err()
}

// envelope reads `{"kind":body}`. Most of a stream is of kinds that are not needed, and is passed over unparsed.
func (s *streamReader) envelope(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	key, body, _ := bytes.Cut(line, []byte(":"))
	body, closed := bytes.CutSuffix(body, []byte("}"))
	if line[0] != '{' || !closed {
		return errors.New("this is not a whole message")
	}
	switch string(bytes.Trim(key, `{" `)) {
	case "gherkinDocument":
		return handle(s, body, s.document)
	case "pickle":
		return cmp.Or(handle(s, body, s.pickle), detail(s, body, s.label))
	case "testCase":
		return cmp.Or(handle(s, body, func(c testCase) { s.places[c.ID] = s.places[c.PickleID] }), detail(s, body, s.label))
	case "testRunStarted":
		return handle(s, body, func(e runEvent) { s.sawTime(e.Timestamp.time()) })
	case "testCaseStarted":
		return handle(s, body, s.caseStarted)
	case "testStepFinished":
		return handle(s, body, s.stepFinished)
	case "attachment":
		return detail(s, body, s.attachment)
	case "testCaseFinished":
		return handle(s, body, s.caseFinished)
	case "parseError", "testRunFinished":
		return handle(s, body, func(e runEvent) { s.runFinished(e, bytes.Contains(key, []byte("Finished"))) })
	}
	return nil
}

func handle[T any](s *streamReader, body []byte, use func(T)) error {
	var message T
	err := json.Unmarshal(body, &message, s.options)
	if err == nil {
		use(message)
	}
	return err
}

func detail[T any](s *streamReader, body []byte, use func(T)) error {
	if !s.details {
		return nil
	}
	return handle(s, body, use)
}

func (s *streamReader) document(node astNode) {
	if node.ID != "" {
		s.lines[node.ID] = node.Location.Line
	}
	for _, child := range []*astNode{node.Feature, node.Rule, node.Scenario} {
		if child != nil {
			s.document(*child)
		}
	}
	for _, children := range [][]astNode{node.Children, node.Examples, node.TableBody} {
		for _, child := range children {
			s.document(child)
		}
	}
}

func (s *streamReader) pickle(p pickle) {
	place := Case{Path: pathOf(p.URI)}
	for _, id := range p.AstNodeIDs {
		place.Line = s.lines[id]
	}
	s.places[p.ID] = place
}

func (s *streamReader) label(l labelled) {
	for _, step := range l.Steps {
		s.texts[step.ID] = step.Text
	}
	for _, step := range l.TestSteps {
		s.texts[step.ID] = cmp.Or(s.texts[step.PickleStepID], "a hook")
	}
}

func (s *streamReader) caseStarted(e caseEvent) {
	c := &running{Case: s.places[e.TestCaseID], started: e.Timestamp.time(), failure: Failure{Commands: []Command{}}}
	c.Status, s.running[e.ID] = Passed, c
}

func (s *streamReader) stepFinished(e stepFinished) {
	c, status := s.running[e.TestCaseStartedID], statusOf(e.Result.Status)
	if c == nil || !status.worseThan(c.Status) {
		return
	}
	c.Status, c.failure.Step = status, s.texts[e.TestStepID]
	c.failure.Message = Clip(cmp.Or(e.Result.Message, e.Result.Exception.text(), "the step is "+string(status)))
}

func (s *streamReader) attachment(a attachment) {
	c := s.running[a.TestCaseStartedID]
	if c == nil || !strings.HasPrefix(a.MediaType, "text/plain") {
		return
	}
	if a.ContentEncoding == "BASE64" {
		decoded, _ := base64.StdEncoding.DecodeString(a.Body) // As much as can be read helps the reader.
		a.Body = strings.ToValidUTF8(string(decoded), "\uFFFD")
	}
	if c.failure.Commands = append(c.failure.Commands, Command{a.FileName, Clip(a.Body)}); len(c.failure.Commands) > keptCommands {
		c.failure.Commands = c.failure.Commands[1:]
	}
}

func (s *streamReader) caseFinished(e caseEvent) {
	c := s.running[e.TestCaseStartedID]
	if c == nil {
		s.Cause = "a scenario finished that had not started"
		return
	}
	delete(s.running, e.TestCaseStartedID)
	if c.Duration = e.Timestamp.time().Sub(c.started); s.details && c.Status != Passed {
		c.Failure = &c.failure
	}
	s.Cases = append(s.Cases, c.Case)
}

func (s *streamReader) runFinished(e runEvent, last bool) {
	s.Finished, s.Success = last, e.Success
	if !e.Success {
		s.Cause = cmp.Or(s.Cause, e.Exception.text(), e.Message)
	}
}

func (e *exception) text() string {
	if e == nil {
		return ""
	}
	return strings.TrimSuffix(e.Type+": "+e.Message, ": ")
}
