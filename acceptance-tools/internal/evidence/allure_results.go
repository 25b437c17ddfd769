package evidence

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence/allure"
	"acceptance/acceptance-tools/internal/evidence/bundle"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// readAndWriteAllure is readFolder for a pass whose Allure results the tool writes. It reads the runner's reports,
// replaces those results by what the message stream gives, and then reads them too.
func readAndWriteAllure(root string, b *bundle.Bundle, record Record) (*passFolder, error) {
	if !slices.Contains(b.Names, record.pathInBundle(PlanFile)) { // Without one, it may not be our folder.
		return readFolder(b, record.Setup, results.StatusOnly), nil
	}
	folder := &passFolder{}
	folder.read(b, slices.DeleteFunc(slices.Clone(b.Names), record.isAllureOutput), record.Setup, results.StatusOnly)
	if err := writeAllureResults(root, b, record, folder); err != nil {
		return nil, err
	}
	return folder, folder.readAgain(root, record.Setup, record.isAllureOutput)
}

// isAllureOutput reports whether to write the Allure results may add, move or remove a file with this path.
func (s Setup) isAllureOutput(path string) bool {
	name, inResults := strings.CutPrefix(path, s.pathInBundle(cucumber.AllureDir)+"/")
	return (inResults && allure.IsPartOfAResult(name)) || s.isOtherAllureFile(path)
}

func (s Setup) isOtherAllureFile(path string) bool {
	return strings.HasPrefix(path, s.pathInBundle(OtherAllureDir)+"/")
}

// writeAllureResults writes a result for each scenario in the message stream. If the pass is incomplete, it first
// writes one that says so.
func writeAllureResults(root string, b *bundle.Bundle, record Record, folder *passFolder) error {
	j := newJudgement(record, folder)
	j.checkTheRun()
	output := record.allureOutput(root)
	output.FileName = j.index.fileName
	err := output.Write(func(w *allure.Writer) {
		if !j.problems.isEmpty() {
			w.BrokenRun(whyIncomplete(j.problems.all()), record.StartedAt)
		}
		transcribe(b, record.pathInBundle(cucumber.MessagesFile), w)
	})
	if err != nil {
		return problem.New(problem.CommandFailed, "the Allure results cannot be written: %v", err).
			At(files.Display(output.PassDir))
	}
	return nil
}

// judgeWithTheAdapter judges a pass whose Allure results the runner wrote. If it is incomplete, those that there are may
// all be green, so one that says so is added.
func judgeWithTheAdapter(root string, b *bundle.Bundle, record Record) (Judged, error) {
	folder := readFolder(b, record.Setup, results.StatusOnly)
	judged := judge(record, folder)
	if judged.Outcome != Incomplete || !folder.has(PlanFile) || !folder.report(cucumber.AllureDir).found {
		return judged, nil
	}
	// A folder that takes no file must not keep the pass from being recorded as incomplete.
	_ = record.allureOutput(root).MarkBroken(whyIncomplete(judged.Problems), record.StartedAt)
	isMark := func(path string) bool { return path == record.pathInBundle(cucumber.AllureDir+"/"+allure.MarkFile) }
	if err := folder.readAgain(root, record.Setup, isMark); err != nil {
		return Judged{}, err
	}
	return judge(record, folder), nil
}

func (r Record) allureOutput(root string) allure.Output {
	return allure.Output{
		PassDir:   filepath.Join(root, r.Name),
		OthersDir: OtherAllureDir,
		Leg:       fmt.Sprintf("%s %s %v %d", r.Name, r.OS, r.Shard, r.StartedAt.UnixNano()),
	}
}

func whyIncomplete(problems []problem.Problem) string {
	lines := []string{"the pass is incomplete"}
	for _, p := range problems {
		lines = append(lines, p.Explain())
	}
	return strings.Join(lines, "\n")
}

// transcribe gives the writer as much of the stream as can be read. The judge has named a stream that is missing or
// damaged, so that is no error here.
func transcribe(b *bundle.Bundle, streamPath string, w *allure.Writer) {
	stream, err := b.Open(streamPath)
	if err != nil {
		return
	}
	defer stream.Close()
	_ = results.ReadTranscripts(stream, w.Attachment, w.Scenario)
}

// OtherAllureFiles counts the pass's files in OtherAllureDir.
func (r Record) OtherAllureFiles() int {
	count := 0
	for path := range r.Files {
		if r.isOtherAllureFile(path) {
			count++
		}
	}
	return count
}
