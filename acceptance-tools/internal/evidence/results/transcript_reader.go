package results

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
)

// transcriptReader forgets each pickle and each test case once it has been used, so that it holds little more than
// the scenarios that are running.
type transcriptReader struct {
	options json.Options
	store   StoreAttachment
	done    func(Transcript)

	sources sources
	hooks   map[string]hook
	pickles map[string]fullPickle
	// waiting is keyed by the id of the testCase message, and running by that of the testCaseStarted.
	waiting, running map[string]*openTranscript
}

type openTranscript struct {
	Transcript
	// stepsByID also has those that have not started.
	stepsByID map[string]*Step
}

func newTranscriptReader(store StoreAttachment, done func(Transcript)) *transcriptReader {
	return &transcriptReader{
		options: lenientJSON(),
		store:   store,
		done:    done,
		sources: sources{scenarios: map[string]Source{}, keywords: map[string]string{}},
		hooks:   map[string]hook{},
		pickles: map[string]fullPickle{},
		waiting: map[string]*openTranscript{},
		running: map[string]*openTranscript{},
	}
}

// ReadTranscripts calls done as each scenario of a message stream ends, and at last for each that never did, even after
// an error. It gives each attachment to store as it comes by.
func ReadTranscripts(r io.Reader, store StoreAttachment, done func(Transcript)) error {
	reader := newTranscriptReader(store, done)
	err := eachMessage(r, reader.readMessage)
	for _, id := range slices.Sorted(maps.Keys(reader.running)) {
		cutOff := reader.running[id].Transcript
		cutOff.Outcome = Outcome{Started: cutOff.Started, Ended: cutOff.Ended}
		done(cutOff)
	}
	return err
}

func (t *transcriptReader) readMessage(kind, body []byte) error {
	switch string(kind) {
	case "gherkinDocument":
		return decodeAndCall(body, t.options, t.sources.addDocument)
	case "hook":
		return decodeAndCall(body, t.options, func(h hook) { t.hooks[h.ID] = h })
	case "pickle":
		return decodeAndCall(body, t.options, func(p fullPickle) { t.pickles[p.ID] = p })
	case "testCase":
		return decodeAndCall(body, t.options, t.onTestCase)
	case "testCaseStarted":
		return decodeAndCall(body, t.options, t.onCaseStarted)
	case "testStepStarted":
		return decodeAndCall(body, t.options, t.onStepStarted)
	case "attachment":
		return decodeAndCall(body, t.options, t.onAttachment)
	case "testStepFinished":
		return decodeAndCall(body, t.options, t.onStepFinished)
	case "testCaseFinished":
		return decodeAndCall(body, t.options, t.onCaseFinished)
	}
	return nil
}

func (t *transcriptReader) onTestCase(c fullTestCase) {
	p, known := t.pickles[c.PickleID]
	if !known || len(p.AstNodeIDs) == 0 {
		return
	}
	delete(t.pickles, c.PickleID)
	scenarioOrRow := p.AstNodeIDs[len(p.AstNodeIDs)-1]
	transcript := Transcript{Source: t.sources.scenarios[scenarioOrRow], Name: p.Name, Path: pathOf(p.URI)}
	for _, tag := range p.Tags {
		transcript.Tags = append(transcript.Tags, tag.Name)
	}
	t.waiting[c.ID] = &openTranscript{Transcript: transcript, stepsByID: t.stepsOf(c, p)}
}

func (t *transcriptReader) stepsOf(c fullTestCase, p fullPickle) map[string]*Step {
	pickleSteps := map[string]pickleStep{}
	for _, step := range p.Steps {
		pickleSteps[step.ID] = step
	}
	usesOfHook := map[string]int{}
	for _, step := range c.TestSteps {
		usesOfHook[step.HookID]++
	}
	steps := map[string]*Step{}
	side := Before
	for _, step := range c.TestSteps {
		if step.PickleStepID != "" {
			steps[step.ID] = t.ownStep(pickleSteps[step.PickleStepID])
			side = After
			continue
		}
		h := t.hooks[step.HookID]
		steps[step.ID] = &Step{Name: h.title(), IsHook: true, text: "a hook", Role: roleOf(h, side, usesOfHook[step.HookID])}
	}
	return steps
}

// roleOf goes by the hook's type. Where there is none, a hook that a scenario uses more than once runs around each
// step, and any other belongs to the side of the first step on which it stands.
func roleOf(h hook, side Role, uses int) Role {
	switch {
	case h.Type == "BEFORE_TEST_CASE":
		return Before
	case h.Type == "AFTER_TEST_CASE":
		return After
	case h.Type == "" && uses == 1:
		return side
	default:
		return Within
	}
}

func (t *transcriptReader) ownStep(written pickleStep) *Step {
	step := &Step{Role: Within, Name: written.Text, text: written.Text, DocString: written.Argument.DocString.Content}
	if len(written.AstNodeIDs) > 0 {
		step.Name = t.sources.keywords[written.AstNodeIDs[0]] + written.Text
	}
	for _, row := range written.Argument.DataTable.Rows {
		step.Table = append(step.Table, row.values())
	}
	return step
}

func (t *transcriptReader) onCaseStarted(event caseStarted) {
	open := t.waiting[event.TestCaseID]
	if open == nil {
		return
	}
	delete(t.waiting, event.TestCaseID)
	at := event.Timestamp.time()
	open.Thread = event.WorkerID
	open.Outcome = Outcome{Status: Passed, Started: at, Ended: at} // Until a step says otherwise.
	t.running[event.ID] = open
}

// stepOf returns a step of a running scenario, and lists it there if it is new. A step that the test case did not
// announce is made up, so that its result is not lost. Both are nil if the scenario is not running.
func (t *transcriptReader) stepOf(caseStartedID, stepID string) (*openTranscript, *Step) {
	open := t.running[caseStartedID]
	if open == nil {
		return nil, nil
	}
	step := open.stepsByID[stepID]
	if step == nil {
		step = &Step{Name: "an unknown step"}
		open.stepsByID[stepID] = step
	}
	if step.Started.IsZero() {
		step.Started, step.Ended = open.Ended, open.Ended
		open.Steps = append(open.Steps, step)
	}
	return open, step
}

func (t *transcriptReader) onStepStarted(event stepEvent) {
	if open, step := t.stepOf(event.TestCaseStartedID, event.TestStepID); open != nil {
		open.Ended = event.Timestamp.time()
		step.Started, step.Ended = open.Ended, open.Ended
	}
}

func (t *transcriptReader) onAttachment(a attachment) {
	if open, step := t.stepOf(a.TestCaseStartedID, a.TestStepID); open != nil {
		stored := t.store(a.MediaType, a.content())
		step.Attachments = append(step.Attachments, Attachment{Name: a.FileName, MediaType: a.MediaType, Stored: stored})
	}
}

// onStepFinished gives the scenario the outcome of its worst step. Of equally bad steps, the first counts.
func (t *transcriptReader) onStepFinished(event stepEvent) {
	open, step := t.stepOf(event.TestCaseStartedID, event.TestStepID)
	if open == nil {
		return
	}
	thrown := event.Result.Exception
	step.Outcome = Outcome{
		Status:     statusOf(event.Result.Status),
		Started:    step.Started,
		Ended:      event.Timestamp.time(),
		ErrorType:  thrown.Type,
		Message:    cmp.Or(thrown.Message, event.Result.Message, thrown.Type),
		StackTrace: thrown.StackTrace,
	}
	step.reported = cmp.Or(event.Result.Message, thrown.text())
	if step.Status == Undefined {
		step.Message = cmp.Or(step.Message, "no definition matches the step: "+step.Name)
	}
	if step.Status.worseThan(open.Status) {
		started := open.Started
		open.Outcome = step.Outcome
		open.Started = started
	}
	open.Ended = step.Ended
}

func (t *transcriptReader) onCaseFinished(event caseEvent) {
	if open := t.running[event.TestCaseStartedID]; open != nil {
		delete(t.running, event.TestCaseStartedID)
		open.Ended = event.Timestamp.time()
		if len(open.Steps) == 0 { // Cucumber runs no hook for a scenario without steps, and passes it.
			open.Status, open.Message = Undefined, NoSteps
		}
		t.done(open.Transcript)
	}
}
