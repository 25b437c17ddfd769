package results

import (
	"io"
	"time"
)

// Transcript is all that the message stream says of one run of a scenario.
type Transcript struct {
	Source
	// Name has the values of an Examples row filled in.
	Name string
	// Path is as in a Case.
	Path string
	// Tags start with "@", and include the inherited ones.
	Tags   []string
	Thread string
	// Outcome has the status and the error of the worst step.
	Outcome
	// Steps are those that started, hooks included, in order.
	Steps []*Step
}

// Source is what a feature file says of a scenario, or of one Examples row.
type Source struct {
	Feature, Rule string
	// Descriptions are those of the feature, the rule and the scenario. Any may be "".
	Descriptions [3]string
	// Title is the scenario's name as it is written, and Namesakes counts the file's earlier scenarios with that title.
	Title     string
	Namesakes int
	Line      int
	// Parameters are the row's, and EqualRows counts the scenario's earlier rows with the same.
	Parameters []Parameter
	EqualRows  int
}

// Parameter is a cell of an Examples row, with its column's name.
type Parameter struct {
	Name, Value string
}

// Outcome is how and when a scenario or a step ended.
type Outcome struct {
	// Status is "" if the stream was cut off before the end. Ended is then the last time that is known.
	Status         Status
	Started, Ended time.Time
	// ErrorType is the class of what was thrown, if anything was.
	ErrorType, Message, StackTrace string
}

// Role says when a step runs.
type Role int

// The roles. A hook that runs around each step is Within the scenario, as its own steps are.
const (
	Within Role = iota
	Before
	After
)

// Step is a step or a hook.
type Step struct {
	Role Role
	// Name is the step with its keyword, or the hook's name or method.
	Name      string
	IsHook    bool
	Table     [][]string
	DocString *string
	Outcome
	Attachments []Attachment

	// text and reported are the Step and the Message of a Failure.
	text, reported string
}

// Attachment is what a step attached or logged.
type Attachment struct {
	Name, MediaType string
	// Stored is what the caller's StoreAttachment returned for it.
	Stored string
	// lengthened says that it has the text which the client attached after the scenario had failed.
	lengthened bool
}

// StoreAttachment keeps an attachment's content, and returns a name under which it can be found again.
type StoreAttachment func(mediaType string, content io.Reader) string
