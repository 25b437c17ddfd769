package allure

import (
	"html"
	"strconv"
	"strings"
	"time"

	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// Scenario writes a scenario's result, and a container for its hooks if it has any.
func (w *Writer) Scenario(t results.Transcript) {
	r := describe(t, w.output.FileName(t.Path))
	r.UUID = w.newID()
	hooks := container{UUID: w.newID(), Children: []string{r.UUID}}
	for _, step := range t.Steps {
		it := itemOf(step.Name, step.Outcome)
		it.Attachments = w.attachmentsOf(step)
		switch step.Role {
		case results.Before:
			hooks.Befores = append(hooks.Befores, it)
		case results.After:
			hooks.Afters = append(hooks.Afters, it)
		case results.Within:
			r.Steps = append(r.Steps, it)
		}
	}
	if len(hooks.Befores)+len(hooks.Afters) > 0 {
		w.writeJSON(hooks.UUID, containerSuffix, hooks)
	}
	w.writeJSON(r.UUID, resultSuffix, r)
}

// BrokenRun writes a result that stands for the run as a whole, so that the report of a run which cannot be trusted is
// never all green.
func (w *Writer) BrokenRun(why string, at time.Time) {
	r := w.brokenRun(why, at)
	w.writeJSON(r.UUID, resultSuffix, r)
}

func (w *Writer) brokenRun(why string, at time.Time) result {
	const name = "The run as a whole"
	r := result{
		UUID:       w.newID(),
		TestCaseID: digest(name),
		HistoryID:  digest(name),
		FullName:   cucumber.MessagesFile + ":1",
		item:       itemOf(name, results.Outcome{Status: results.Failed, Message: why, Started: at, Ended: at}),
	}
	r.addLabel("suite", name)
	return r
}

// describe returns a result without its steps.
func describe(t results.Transcript, file string) result {
	r := result{
		FullName:        file + ":" + strconv.Itoa(t.Line),
		DescriptionHTML: paragraphs(t.Descriptions[:]),
		item:            itemOf(t.Name, t.Outcome),
	}
	r.TestCaseID, r.HistoryID = identify(t.Source, file)
	for _, p := range t.Parameters {
		r.Parameters = append(r.Parameters, nameValue(p))
	}
	r.addLabel("feature", t.Feature)
	r.addLabel("story", t.Name)
	r.addLabel("suite", t.Feature)
	r.addLabel("subSuite", t.Rule)
	r.addLabel("package", strings.NewReplacer("../", "", ".", "_", "/", ".").Replace(file))
	r.addLabel("thread", t.Thread)
	r.addLabel("framework", "cucumber")
	r.addLabel("language", "java")
	for _, tag := range t.Tags {
		r.addTag(tag)
	}
	return r
}

// identify returns the ids by which Allure knows a scenario from one run to the next. No line goes into them. What they
// hash is a released format, since a change would cut off each team's history.
//
// Allure takes results with one test case id and equal parameters for retries, and counts only the last. So that id
// also tells apart scenarios of one name, and rows that are equal.
func identify(source results.Source, file string) (testCaseID, historyID string) {
	testCaseID = digest(file, source.Title, strconv.Itoa(source.Namesakes), strconv.Itoa(source.EqualRows))
	texts := []string{testCaseID}
	for _, p := range source.Parameters {
		texts = append(texts, p.Name, p.Value)
	}
	return testCaseID, digest(texts...)
}

// paragraphs returns HTML in which the texts stay text.
func paragraphs(texts []string) string {
	var page strings.Builder
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			page.WriteString("<p>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br>") + "</p>")
		}
	}
	return page.String()
}
