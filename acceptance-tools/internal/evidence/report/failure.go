package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"acceptance/acceptance-tools/internal/base/printable"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// cause is why a scenario failed, as people are shown it.
type cause struct {
	step, message string
	// frames are the lines of the stack trace that are about the team's own code, and its causes.
	frames []string
	// commands are those up to the step's end, and later those that ended after it.
	commands, later []attached
}

func causeOf(failure results.Failure, t *results.Transcript) cause {
	c := cause{step: failure.Step, message: failure.Message}
	var worst *results.Step
	if t != nil {
		worst = t.WorstStep()
	}
	if worst != nil {
		position := slices.Index(t.Steps, worst)
		c.step, c.message, c.frames = worst.Name, messageOf(worst), ownFrames(worst.StackTrace)
		c.commands, c.later = commandsOf(t.Steps[:position+1]), commandsOf(t.Steps[position+1:])
	}
	if len(c.commands)+len(c.later) == 0 { // A standing check has these, and so have steps that attach their own.
		for _, command := range failure.Commands {
			c.commands = append(c.commands, attachedOfCommand(command))
		}
	}
	if len(c.commands) > 0 {
		c.message = c.commands[len(c.commands)-1].removeFrom(c.message)
	}
	c.message = strings.TrimSuffix(strings.TrimSpace(c.message), ":") // That led to the command.
	return c
}

// messageOf names what was thrown, unless that is an assertion or the driver's own error, whose message says it all.
func messageOf(step *results.Step) string {
	message := results.Clip(cmp.Or(step.Message, "the step is "+string(step.Status)))
	saysItAll := step.ErrorType == "" || strings.Contains(step.ErrorType, "Assertion") ||
		strings.HasPrefix(step.ErrorType, "acceptancetools.") || strings.HasPrefix(message, step.ErrorType)
	if saysItAll {
		return message
	}
	return step.ErrorType + ": " + message
}

func ownFrames(stackTrace string) []string {
	const kept = 8
	libraries := []string{"java.", "jdk.", "sun.", "kotlin.", "acceptancetools.", "io.cucumber.", "org.junit.", "org.assertj.",
		"org.hamcrest.", "org.gradle.", "worker.org.gradle.",
		"✽."} // Cucumber makes up this frame for the step, which is shown already.
	var frames []string
	for line := range strings.Lines(stackTrace) {
		frame, isFrame := strings.CutPrefix(line, "\tat ")
		isOwn := isFrame && !slices.ContainsFunc(libraries, func(library string) bool { return strings.HasPrefix(frame, library) })
		if (isOwn || strings.HasPrefix(line, "Caused by: ")) && len(frames) < kept {
			frames = append(frames, strings.TrimSpace(line))
		}
	}
	return frames
}

func commandsOf(steps []*results.Step) []attached {
	var commands []attached
	for _, step := range steps {
		for _, attachment := range step.Attachments {
			if a := attachedOf(attachment); a.IsCommand {
				commands = append(commands, a)
			}
		}
	}
	return commands
}

// Heading names the failure in one line.
func (f Failure) Heading() string {
	return fmt.Sprintf("%s (%s, %s, %s)", f.title(), f.Place, f.OS, f.Pass)
}

// Body returns the failure's step and message, its last commands, and the end of what the last one printed.
func (f Failure) Body() string {
	const listedCommands = 3
	c := causeOf(f.Failure, f.transcript)
	body := strings.TrimSpace(fmt.Sprintf("%s: %s\n%s", f.Status, c.step, c.message))
	for _, frame := range c.frames {
		body += "\n  " + frame
	}
	listed := c.commands[max(0, len(c.commands)-listedCommands):]
	for i, command := range listed {
		if i == len(listed)-1 {
			body += "\n\n" + command.withEnds()
		} else {
			body += "\n\n" + command.heading()
		}
	}
	if len(c.later) > 0 {
		body += "\n\nafter that step:\n" + c.later[0].withEnds()
	}
	return body
}

// rerunLine returns the command that runs a scenario, a standing check or a smoke test again.
func (r Report) rerunLine(kind evidence.Kind, scenario pass.Planned) string {
	words := []string{"gradle", "acceptanceRun"}
	if len(r.RerunWith) > 0 {
		words = slices.Clone(r.RerunWith)
	}
	switch kind {
	case evidence.Regression:
		words = []string{"acceptance-tools", "regression", "sweep", scenario.ID}
	case evidence.Smoke:
		words = []string{"gradle", "acceptanceSmoke"}
	default:
		words = append(words, "--scenario", scenario.Place())
	}
	for i, word := range words {
		words[i] = quoteForShell(printable.Line(word))
	}
	return strings.Join(words, " ")
}

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w./:=+-]+$`) })

// quoteForShell suits a POSIX shell, and PowerShell too unless the word has an apostrophe.
func quoteForShell(word string) string {
	if plainWord().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
