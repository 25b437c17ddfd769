package evidence

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence/bundle"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/schema"
)

// Codes of the problems that make a bundle not whole, or not true.
const (
	MissingFile     = "MISSING_FILE"
	ExtraFile       = "EXTRA_FILE"
	DigestMismatch  = "DIGEST_MISMATCH"
	CountMismatch   = "COUNT_MISMATCH"
	OutcomeMismatch = "OUTCOME_MISMATCH"
	VersionMismatch = "VERSION_MISMATCH"
	MixedPasses     = "MIXED_PASSES"
)

const (
	maxDocumentBytes = 256 << 20
	// maxSchemaError is how many characters of the schema validator's message are shown.
	maxSchemaError = 500
)

// Verification says whether a bundle has exactly its recorded files, and whether those give its recorded outcomes.
type Verification struct {
	SchemaVersion int `json:"schema_version"`
	// OK is true when there is no problem.
	OK bool `json:"ok"`
	// Outcomes has each pass's outcome, as recomputed from its results.
	Outcomes map[string]Outcome `json:"outcomes"`
	Problems []problem.Problem  `json:"problems"`
	// Warnings are about incomplete passes that were not required.
	Warnings []problem.Problem `json:"warnings"`

	// Passes are as recomputed, in the order of their names.
	Passes []Judged `json:"-"`
}

// Verify checks the folder or zip archive at location, and lists every problem. With results.WithFailures, each failed
// case also has its step, message and commands.
func Verify(location string, expect Expectations, detail results.Detail) Verification {
	v := Verification{
		SchemaVersion: jsondoc.Version,
		Outcomes:      map[string]Outcome{},
		Problems:      []problem.Problem{},
		Warnings:      []problem.Problem{},
	}
	if err := v.checkBundle(location, detail); err != nil {
		v.Problems = append(v.Problems, problem.From(err))
		return v
	}
	v.checkExpectations(expect)
	v.OK = len(v.Problems) == 0
	return v
}

func (v *Verification) add(code, place, format string, args ...any) {
	v.Problems = append(v.Problems, problem.New(code, format, args...).At(place))
}

// checkBundle adds all that keeps the bundle from being whole and true. An error means that nothing could be checked.
func (v *Verification) checkBundle(location string, detail results.Detail) error {
	b, err := bundle.Open(location)
	if err != nil {
		return err
	}
	defer b.Close()
	data, err := readDocument(b)
	if err != nil {
		return err
	}
	document, err := decode(FileName, data)
	if err != nil {
		return err
	}
	v.checkSchema(data)
	v.checkStrayFiles(b, document)
	for _, name := range document.Names() {
		judged := v.checkPass(b, name, document.Passes[name], detail)
		v.Outcomes[name] = judged.Outcome
		v.Passes = append(v.Passes, judged)
	}
	v.checkSubjects(document)
	return nil
}

// readDocument returns the content of the bundle's evidence.json.
func readDocument(b *bundle.Bundle) ([]byte, error) {
	file, err := b.Open(FileName)
	if err != nil {
		return nil, problem.New(MissingFile, "the bundle's record cannot be opened: %v", err).At(FileName)
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxDocumentBytes)) // What is cut short will fail to decode.
	return data, nil
}

func (v *Verification) checkSchema(data []byte) {
	var untyped any
	_ = json.Unmarshal(data, &untyped) // It has been decoded once already, so it is JSON.
	if err := schema.Validate("evidence", untyped); err != nil {
		v.add(BadEvidence, FileName, "it does not match its JSON Schema: %.*s", maxSchemaError, err.Error())
	}
}

// checkStrayFiles requires that every file but evidence.json lies in the folder of a recorded pass.
func (v *Verification) checkStrayFiles(b *bundle.Bundle, document Document) {
	for _, path := range b.Names {
		folder, _, inFolder := strings.Cut(path, "/")
		_, recorded := document.Passes[folder]
		belongsToPass := inFolder && recorded
		if !belongsToPass && path != FileName {
			v.add(ExtraFile, path, "this file belongs to no pass")
		}
	}
}

// checkPass judges a pass again, compares the result with the stored record, and returns the result.
func (v *Verification) checkPass(b *bundle.Bundle, name string, stored Record, detail results.Detail) Judged {
	place := FileName + ": passes." + name
	wellFormed := stored.Name == name && stored.Shard.Valid() && maps.Equal(stored.Results, stored.resultPaths())
	if !wellFormed {
		v.add(BadEvidence, place, `its "pass", "shard" or "results" has a value that acceptance-tools never writes`)
		stored.Name = name // So that the right folder is read.
	}

	judged := Judged{Record: stored}
	if stored.Finished() {
		folder := readFolder(b, stored.Setup, detail)
		judged = judge(stored, folder)
		v.checkDigests(stored.Files, judged.Files)
		v.checkUnrecordedFiles(stored.Files, folder)
	} else { // Its runner may have written files since the pass began, and none of them counts.
		judged.Outcome = Incomplete
		judged.Scenarios = results.Counts{}
		judged.CucumberVersion = ""
	}
	v.checkRecord(place, stored, judged.Record)
	return judged
}

// checkRecord requires that the stored record says what the results give.
func (v *Verification) checkRecord(place string, stored, judged Record) {
	if stored.Scenarios != judged.Scenarios {
		v.add(CountMismatch, place, "the counts are %+v, but the results give %+v", stored.Scenarios, judged.Scenarios)
	}
	if stored.Outcome != judged.Outcome {
		v.add(OutcomeMismatch, place, "the outcome is %s, but the results give %s", stored.Outcome, judged.Outcome)
	}
	statesVersion := stored.Rules != firstRules || stored.CucumberVersion != ""
	if statesVersion && stored.CucumberVersion != judged.CucumberVersion {
		v.add(VersionMismatch, place, "Cucumber's version is %q, but the results give %q",
			stored.CucumberVersion, judged.CucumberVersion)
	}
	// A BadMetadata problem that evidence.json lacks means that the record was edited afterwards.
	for _, found := range judged.Problems {
		if found.Code == BadMetadata && !slices.Contains(stored.Problems, found) {
			v.Problems = append(v.Problems, found)
		}
	}
}

// checkDigests requires that each recorded file was found, with the recorded digest.
func (v *Verification) checkDigests(recorded, found map[string]string) {
	for _, path := range slices.Sorted(maps.Keys(recorded)) {
		digest, ok := found[path]
		if !ok {
			v.add(MissingFile, path, "the file is recorded, but is missing or cannot be read")
		} else if digest != recorded[path] {
			v.add(DigestMismatch, path, "the file has changed: its SHA-256 is %s, but %s was recorded",
				digest, recorded[path])
		}
	}
}

// checkUnrecordedFiles requires that each file of a pass's folder has a recorded digest.
func (v *Verification) checkUnrecordedFiles(recorded map[string]string, folder *passFolder) {
	for _, file := range folder.files {
		if recorded[file.path] == "" {
			v.add(ExtraFile, file.path, "this file is not recorded")
		}
	}
}

// checkSubjects requires that all finished passes tested one commit and one CLI, and that the top of the document
// repeats the subject of its leading pass.
func (v *Verification) checkSubjects(document Document) {
	if leading := document.leadingPass(); document.Subject != leading.Subject {
		v.add(BadEvidence, FileName, "the commit, CLI, run or host at the top is not that of the pass %s", leading.Name)
	}
	var commits, clis []ranOn
	for _, name := range document.Names() {
		record := document.Passes[name]
		if !record.Finished() {
			continue
		}
		commits = append(commits, ranOn{pass: name, what: "commit " + record.Commit})
		sweepWithoutCLI := record.Kind == Regression && record.CLIVersion == Unknown
		if !sweepWithoutCLI {
			cli := strings.TrimSpace("CLI " + record.CLIVersion + " " + record.CLISHA256)
			clis = append(clis, ranOn{pass: name, what: cli})
		}
	}
	v.checkAllSame(commits)
	v.checkAllSame(clis)
}

// ranOn says what one pass ran on, such as "commit 4f2a9c1".
type ranOn struct {
	pass, what string
}

// checkAllSame adds a problem for each pass that did not run on the same as the first.
func (v *Verification) checkAllSame(all []ranOn) {
	for _, other := range all {
		if first := all[0]; other.what != first.what {
			mixed := problem.New(MixedPasses, "%s ran on %s, but %s on %s",
				first.pass, first.what, other.pass, other.what)
			v.Problems = append(v.Problems, mixed.WithHint("run both again, or remove the bundle first"))
		}
	}
}
