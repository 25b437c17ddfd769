package report

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// rowsPerChunk is how many scenarios' details are packed together. The page unpacks a chunk when one of them is opened.
const rowsPerChunk = 50

// details is what a scenario opens to.
type details struct {
	Rerun string `json:"rerun"`
	// Reason says why it was left out.
	Reason string `json:"reason,omitempty"`
	// On has an item for each system.
	On []shownRun `json:"on"`
}

type shownRun struct {
	Leg string `json:"leg,omitempty"`
	// Notes say how it compares with the baseline and the history.
	Notes []string    `json:"notes,omitempty"`
	Times []uint32    `json:"times,omitempty"`
	Steps []shownStep `json:"steps,omitempty"`
}

type shownStep struct {
	Name   string         `json:"name"`
	Status results.Status `json:"status"`
	MS     int64          `json:"ms"`
	// Argument is its table or its doc string.
	Argument   string     `json:"argument,omitempty"`
	Message    string     `json:"message,omitempty"`
	StackTrace string     `json:"stackTrace,omitempty"`
	Attached   []attached `json:"attached,omitempty"`
}

// chunks returns the details of all rows, as JSON that is gzipped and then in base64.
func (r Report) chunks() ([]string, error) {
	var chunks []string
	systems := r.columns()
	packer, err := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	for rows := range slices.Chunk(r.Scenarios, rowsPerChunk) {
		all := make([]details, len(rows))
		for i, row := range rows {
			all[i] = r.detailsOf(row, systems)
		}
		var packed bytes.Buffer
		packer.Reset(&packed)
		if err := errors.Join(json.NewEncoder(packer).Encode(all), packer.Close()); err != nil {
			return nil, err
		}
		chunks = append(chunks, base64.StdEncoding.EncodeToString(packed.Bytes()))
	}
	return chunks, nil
}

func (r Report) detailsOf(row *Row, systems []string) details {
	d := details{Reason: row.Reason}
	kind := evidence.Cucumber
	for _, system := range systems {
		shown := shownRun{Notes: r.notesOn(row, system), Times: row.History[system].DurationsMS}
		if ran, isPlanned := row.runs[system]; isPlanned {
			kind = ran.leg.judged.Kind
			shown.Leg, shown.Steps = ran.leg.title(), stepsOf(ran.Case)
		}
		d.On = append(d.On, shown)
	}
	d.Rerun = r.rerunLine(kind, row.Planned)
	return d
}

func (r Report) notesOn(row *Row, system string) []string {
	var notes []string
	switch before, now := row.Baseline[system], row.ByOS[system]; {
	case r.Baseline == nil || !now.ran():
	case !before.ran():
		notes = append(notes, "The baseline never ran it here.")
	case before.isFailure() && !row.failedAGateBefore[system]:
		notes = append(notes, "In the baseline: "+string(before)+", in a pass that does not gate.")
	case before != now || now.isFailure():
		notes = append(notes, "In the baseline: "+string(before)+".")
	}
	track := row.History[system]
	if track.FailingSince != nil {
		notes = append(notes, "It has been "+track.describeFailures()+".")
	}
	if track.flaky != "" {
		notes = append(notes, "Flaky: "+explainFlakiness(track.flaky)+".")
	}
	return notes
}

// stepsOf leaves out the hooks that have nothing to show.
func stepsOf(c results.Case) []shownStep {
	if c.Transcript == nil || len(c.Transcript.Steps) == 0 {
		if c.Failure == nil {
			return nil
		}
		why := causeOf(*c.Failure, nil)
		return []shownStep{{Name: why.step, Status: c.Status, MS: c.Duration.Milliseconds(), Message: why.message, Attached: why.commands}}
	}
	var steps []shownStep
	worst := c.Transcript.WorstStep()
	for _, step := range c.Transcript.Steps {
		shown := stepOf(step)
		if step == worst && c.Failure != nil {
			shown.Message = causeOf(*c.Failure, c.Transcript).message
		}
		if !step.IsHook || shown.Message != "" || len(shown.Attached) > 0 {
			steps = append(steps, shown)
		}
	}
	return steps
}

func stepOf(step *results.Step) shownStep {
	shown := shownStep{
		Name:       step.Name,
		Status:     step.Status,
		MS:         step.Ended.Sub(step.Started).Milliseconds(),
		Argument:   results.Clip(argumentOf(step)),
		StackTrace: results.Clip(step.StackTrace),
	}
	if step.Status != results.Passed && step.Status != results.Skipped {
		shown.Message = messageOf(step)
	}
	for _, attachment := range step.Attachments {
		shown.Attached = append(shown.Attached, attachedOf(attachment))
	}
	return shown
}

func argumentOf(step *results.Step) string {
	var lines []string
	for _, cells := range step.Table {
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
	}
	if step.DocString != nil {
		lines = append(lines, *step.DocString)
	}
	return strings.Join(lines, "\n")
}
