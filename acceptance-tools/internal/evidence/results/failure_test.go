package results

import (
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestACommandThatIsAttachedAgainAtLengthCountsOnce(t *testing.T) {
	const brief = "1 [... 9 characters left out ...] 9"
	step := func(commands ...Command) *Step {
		var s Step
		for _, command := range commands {
			s.Attachments = append(s.Attachments, Attachment{Name: command.Line, MediaType: "text/plain", Stored: command.Output})
		}
		return &s
	}
	transcript := Transcript{Steps: []*Step{
		step(Command{"early", brief}, Command{"loud", brief}, Command{"loud", brief}),
		step(Command{"loud", "quiet this time"}),
		step(Command{"early (at length)", "too early to be shown"}, Command{"loud (at length)", "first " + brief},
			Command{"loud (at length)", "second " + brief}),
	}}
	transcript.lengthenCommands()
	testkit.Equal(t, failureOf(Failed, &transcript).Commands,
		[]Command{{"loud", "first " + brief}, {"loud", "second " + brief}, {"loud", "quiet this time"}})
}
