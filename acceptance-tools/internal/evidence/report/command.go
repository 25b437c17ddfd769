package report

import (
	"fmt"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/evidence/results"
)

// attached is what a step attached: most often a command, in the words of the Java client. Cucumber's messages carry
// only text, so its parts are found again by their titles.
type attached struct {
	// Name is the command line, or else the attachment's name.
	Name      string `json:"name"`
	IsCommand bool   `json:"isCommand,omitempty"`
	// Status is how the command ended, as in "exited 1 after 5 ms".
	Status string `json:"status,omitempty"`
	Parts  []part `json:"parts,omitempty"`

	text string
}

// part is a stream, a screen or any other piece of an attachment.
type part struct {
	Title string `json:"title,omitempty"`
	Text  string `json:"text"`
}

// partTitles are in the order in which the client writes them. Output that looks like an earlier one stays output.
var partTitles = []string{
	"problems", "left running, and ended", "stdout", "stderr",
	"output", "output, of which only the last mebibyte is kept", "screen", "hints",
}

func attachedOf(attachment results.Attachment) attached {
	a := attached{Name: attachment.Name, text: attachment.Stored}
	body, isCommand := strings.CutPrefix(a.text, "$ "+a.Name+"\n")
	switch {
	case isCommand:
		a.IsCommand = true
		a.Status, body, _ = strings.Cut(body, "\n")
		a.Parts = partsOf(body)
	case a.text == "":
		a.Status = attachment.MediaType + ", which Allure's report shows"
	case a.text != a.Name:
		a.Parts = []part{{Text: a.text}}
	}
	return a
}

// attachedOfCommand returns a command that the client has not run, of which only the output is known.
func attachedOfCommand(command results.Command) attached {
	a := attachedOf(results.Attachment{Name: command.Line, Stored: command.Output})
	if !a.IsCommand {
		a.IsCommand, a.Status = true, ""
	}
	return a
}

func partsOf(body string) []part {
	var parts []part
	titles, title, start, end := partTitles, "", 0, 0
	endPart := func() {
		if end > start {
			parts = append(parts, part{Title: title, Text: strings.TrimSuffix(body[start:end], "\n")})
		}
	}
	for line := range strings.Lines(body) {
		next, isMarked := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "--- ")
		if position := slices.Index(titles, next); isMarked && position >= 0 {
			endPart()
			titles, title, start = titles[position+1:], next, end+len(line)
		}
		end += len(line)
	}
	endPart()
	return parts
}

// heading returns the command line and its status, each on a line.
func (a attached) heading() string {
	return strings.TrimSuffix("$ "+a.Name+"\n"+a.Status, "\n")
}

// withEnds returns the heading, and the last lines of each part. A screen is given whole.
func (a attached) withEnds() string {
	const keptLines, keptBytes = 15, 4 << 10
	text := a.heading()
	for _, p := range a.Parts {
		if p.Title != "" {
			text += "\n--- " + p.Title
		}
		end := strings.TrimRight(p.Text, "\n")
		if p.Title != "screen" {
			lines := strings.Split(end, "\n")
			kept := strings.Join(lines[max(0, len(lines)-keptLines):], "\n")
			if kept = kept[max(0, len(kept)-keptBytes):]; kept != end {
				end = fmt.Sprintf("[…]\n%s", strings.ToValidUTF8(kept, ""))
			}
		}
		text += "\n" + end
	}
	return text
}

// removeFrom returns a failure's message without what it repeats of the command. The client puts the heading before a
// mismatch, and a whole transcript, perhaps of another length, after other messages.
func (a attached) removeFrom(message string) string {
	if a.Status == "" {
		return message
	}
	text := strings.TrimSpace(a.text)
	if before, after, found := strings.Cut(message, text); found {
		return before + strings.TrimPrefix(after, "\n")
	}
	lastLine := text[strings.LastIndex(text, "\n")+1:]
	if before, _, found := strings.Cut(message, a.heading()+"\n"); found && strings.HasSuffix(strings.TrimSpace(message), lastLine) {
		return before
	}
	outcome, _, _ := strings.Cut(a.Status, " after ")
	return strings.Replace(message, "$ "+a.Name+"\n"+outcome+"\n", "", 1)
}
