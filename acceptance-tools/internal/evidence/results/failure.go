package results

import (
	"cmp"
	"io"
	"slices"
	"strings"
)

const (
	// keptCommands is how many of a failing scenario's last commands its Failure has.
	keptCommands = 3
	// atLength ends the name under which the client attaches a command again, after its scenario has failed.
	atLength = " (at length)"
)

// Failure is why a case did not pass.
type Failure struct {
	Step    string `json:"step"`
	Message string `json:"message"`
	// Commands are the last few that the case ran.
	Commands []Command `json:"commands"`
}

// Command is a command line and what it printed.
type Command struct {
	Line   string `json:"line"`
	Output string `json:"output"`
}

// keepText is the StoreAttachment that makes Attachment.Stored the text itself, or "" for what is no text.
func keepText(mediaType string, content io.Reader) string {
	if !strings.HasPrefix(mediaType, "text/") && !strings.HasPrefix(mediaType, "application/json") {
		return ""
	}
	text, _ := io.ReadAll(content) // If it is damaged, its start is still worth showing.
	return Clip(strings.ToValidUTF8(string(text), "\uFFFD"))
}

// lengthenCommands puts each command that was attached again in the place of its brief form.
func (t *Transcript) lengthenCommands() {
	for _, step := range slices.Backward(t.Steps) {
		for i, again := range slices.Backward(step.Attachments) {
			if line, isRepeated := strings.CutSuffix(again.Name, atLength); isRepeated && t.lengthen(line, again.Stored) {
				step.Attachments = slices.Delete(step.Attachments, i, i+1)
			}
		}
	}
}

// lengthen gives the text to the last command with this line that is still brief, and reports whether there was one.
func (t *Transcript) lengthen(line, text string) bool {
	for _, step := range slices.Backward(t.Steps) {
		for i, brief := range slices.Backward(step.Attachments) {
			if brief.Name == line && !brief.lengthened && strings.Contains(brief.Stored, "characters left out") {
				step.Attachments[i].Stored, step.Attachments[i].lengthened = text, true
				return true
			}
		}
	}
	return false
}

// WorstStep returns the first step that has the status of a scenario which did not pass, or else nil.
func (t *Transcript) WorstStep() *Step {
	for _, step := range t.Steps {
		if t.Status != Passed && step.Status == t.Status {
			return step
		}
	}
	return nil
}

// failureOf treats each plain-text attachment as one command's output. The transcript may be nil.
func failureOf(status Status, t *Transcript) *Failure {
	failure := &Failure{Message: "the step is " + string(status), Commands: []Command{}}
	if t == nil {
		return failure
	}
	if worst := t.WorstStep(); worst != nil {
		failure.Step, failure.Message = worst.text, Clip(cmp.Or(worst.reported, failure.Message))
	}
	for _, step := range t.Steps {
		for _, attached := range step.Attachments {
			if strings.HasPrefix(attached.MediaType, "text/plain") {
				failure.Commands = append(failure.Commands, Command{Line: attached.Name, Output: attached.Stored})
			}
		}
	}
	failure.Commands = failure.Commands[max(0, len(failure.Commands)-keptCommands):]
	return failure
}
