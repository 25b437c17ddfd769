package results

import (
	"cmp"
	"io"
	"time"

	"github.com/go-json-experiment/json"

	"acceptance/acceptance-tools/internal/suite/lock"
)

// Detail says how much is read about each scenario.
type Detail int

const (
	// StatusOnly is the faster, and is enough to judge a run.
	StatusOnly Detail = iota
	// WithSteps also fills in each Case.Transcript and Case.Failure.
	WithSteps
)

// Stream is what messages.ndjson says. No other report tells how the run as a whole ended.
type Stream struct {
	Run
	// Finished says that the run, and every scenario that started, came to its end.
	Finished bool
	// Success is Cucumber's own verdict on the run.
	Success bool
	// Cause is the error that failed the run outside any scenario.
	Cause string
	// Version is Cucumber's own.
	Version string
	// Registered is the glue that Cucumber loaded. It is nil if no scenario got that far.
	Registered *lock.Registered
}

// FailureOutsideScenarios returns why the run failed, or "" if it did not or if only its scenarios failed it.
func (s Stream) FailureOutsideScenarios() string {
	if s.Cause == "" && !s.Success && !s.Counts().FailTheRun() {
		return "it gives no cause"
	}
	return s.Cause
}

// runningCase is a scenario that has started, and has not finished.
type runningCase struct {
	Case
	started time.Time
}

// streamReader builds a Stream. A message refers to earlier ones by id, so the maps keep what those said.
type streamReader struct {
	Stream
	options json.Options
	// lines has the line of each AST node.
	lines map[string]int
	// places has the path and line of each pickle and each test case.
	places map[string]Case
	// transcripts is nil unless the stream is read WithSteps. It sees each message first, and leaves the transcript of
	// a scenario that has just finished in finished.
	transcripts *transcriptReader
	finished    *Transcript
	// running is keyed by the id of the testCaseStarted message.
	running map[string]*runningCase
	// registeredSoFar becomes Registered.
	registeredSoFar lock.Registered
}

// ReadMessages reads the message stream, in which parallel scenarios interleave. After an error, the stream has the
// cases that finished before it.
func ReadMessages(r io.Reader, detail Detail) (Stream, error) {
	reader := streamReader{
		options: lenientJSON(),
		lines:   map[string]int{},
		places:  map[string]Case{},
		running: map[string]*runningCase{},
	}
	if detail == WithSteps {
		reader.transcripts = newTranscriptReader(keepText, func(t Transcript) {
			t.lengthenCommands()
			reader.finished = &t
		})
	}
	if err := eachMessage(r, reader.readMessage); err != nil {
		return reader.Stream, err
	}
	if len(reader.running) > 0 {
		reader.Finished = false
	}
	return reader.Stream, nil
}

func (s *streamReader) readMessage(kind, body []byte) error {
	if s.Registered == nil {
		s.readGlue(kind, body)
	}
	if s.transcripts != nil {
		s.finished = nil
		_ = s.transcripts.readMessage(kind, body) // What is read only to be shown must not change a verdict.
	}
	return s.readStatus(kind, body)
}

// readStatus handles the kinds of message that say what ran, and how it ended.
func (s *streamReader) readStatus(kind, body []byte) error {
	switch string(kind) {
	case "meta":
		return decodeAndCall(body, s.options, s.onMeta)
	case "gherkinDocument":
		return decodeAndCall(body, s.options, s.onASTNode)
	case "parseError":
		return decodeAndCall(body, s.options, s.onParseError)
	case "pickle":
		return decodeAndCall(body, s.options, s.onPickle)
	case "testCase":
		return decodeAndCall(body, s.options, s.onTestCase)
	case "testRunStarted":
		return decodeAndCall(body, s.options, s.onRunStarted)
	case "testCaseStarted":
		return decodeAndCall(body, s.options, s.onCaseStarted)
	case "testStepFinished":
		return decodeAndCall(body, s.options, s.onStepFinished)
	case "testCaseFinished":
		return decodeAndCall(body, s.options, s.onCaseFinished)
	case "testRunHookFinished":
		return decodeAndCall(body, s.options, s.onRunHookFinished)
	case "testRunFinished":
		return decodeAndCall(body, s.options, s.onRunFinished)
	}
	return nil
}

func (s *streamReader) onMeta(m meta) {
	s.Version = m.Implementation.Version
}

// onASTNode notes the line of the node, and of every node below it.
func (s *streamReader) onASTNode(node astNode) {
	if node.ID != "" {
		s.lines[node.ID] = node.Location.Line
	}
	for _, child := range []*astNode{node.Feature, node.Rule, node.Scenario} {
		if child != nil {
			s.onASTNode(*child)
		}
	}
	for _, children := range [][]astNode{node.Children, node.Examples, node.TableBody} {
		for _, child := range children {
			s.onASTNode(child)
		}
	}
}

func (s *streamReader) onPickle(p pickle) {
	place := Case{Path: pathOf(p.URI), Stepless: len(p.Steps) == 0}
	if len(p.AstNodeIDs) > 0 {
		scenarioOrRow := p.AstNodeIDs[len(p.AstNodeIDs)-1]
		place.Line = s.lines[scenarioOrRow]
	}
	s.places[p.ID] = place
}

func (s *streamReader) onTestCase(c testCase) {
	place := s.places[c.PickleID]
	place.ID = c.ID
	s.places[c.ID] = place
}

func (s *streamReader) onRunStarted(event runEvent) {
	s.noteTime(event.Timestamp.time())
}

func (s *streamReader) onCaseStarted(event caseEvent) {
	running := &runningCase{Case: s.places[event.TestCaseID], started: event.Timestamp.time()}
	running.Status = Passed // Until a step says otherwise.
	s.running[event.ID] = running
}

// onStepFinished gives the case the status of its worst step.
func (s *streamReader) onStepFinished(step stepFinished) {
	running := s.running[step.TestCaseStartedID]
	status := statusOf(step.Result.Status)
	if running != nil && status.worseThan(running.Status) {
		running.Status = status
	}
}

func (s *streamReader) onCaseFinished(event caseEvent) {
	running := s.running[event.TestCaseStartedID]
	if running == nil {
		s.Cause = "a scenario finished that had not started"
		return
	}
	delete(s.running, event.TestCaseStartedID)
	running.Duration = event.Timestamp.time().Sub(running.started)
	running.Transcript = s.finished
	if s.transcripts != nil && running.Status != Passed {
		running.Failure = failureOf(running.Status, s.finished)
	}
	s.Cases = append(s.Cases, running.Case)
}

func (s *streamReader) onParseError(event runEvent) {
	s.Finished = false
	s.Success = false
	s.noteCause(event)
}

// onRunHookFinished notes a @BeforeAll or an @AfterAll that threw. Cucumber 8 gives the error only here.
func (s *streamReader) onRunHookFinished(hook runHookFinished) {
	if status := statusOf(hook.Result.Status); status.worseThan(Skipped) && s.Cause == "" {
		s.Cause = cmp.Or(hook.Result.Exception.text(), hook.Result.Message, "a hook of the run is "+string(status))
	}
}

func (s *streamReader) onRunFinished(event runEvent) {
	s.Finished = true
	s.Success = event.Success
	if !event.Success {
		s.noteCause(event)
	}
}

// noteCause keeps the first cause that the stream gives for the run's failure.
func (s *streamReader) noteCause(event runEvent) {
	if s.Cause == "" {
		s.Cause = cmp.Or(event.Exception.text(), event.Message)
	}
}
