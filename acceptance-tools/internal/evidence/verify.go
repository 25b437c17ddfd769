package evidence

import (
	"encoding/json"
	"fmt"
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

// Codes of the problems that only verification finds.
const (
	MissingFile    = "MISSING_FILE"
	ExtraFile      = "EXTRA_FILE"
	DigestMismatch = "DIGEST_MISMATCH"
	CountMismatch  = "COUNT_MISMATCH"
	WrongOutcome   = "OUTCOME_MISMATCH"
	MixedPasses    = "MIXED_PASSES"
	MissingPass    = "MISSING_PASS"
	IncompletePass = "INCOMPLETE_PASS"
	NotPassed      = "NOT_PASSED"
	WrongCommit    = "WRONG_COMMIT"
	WrongRun       = "WRONG_RUN"
)

const maxDocument = 256 << 20

// Expectations are what a bundle must be, beyond whole and true.
type Expectations struct {
	// Passes must be there, and not incomplete.
	Passes []string
	// Passed makes those passes, and all that gate, have to pass.
	Passed bool
	// Commit is a commit or at least its first 7 digits. Run is a run id, alone or with "-" and the attempt.
	Commit, Run string
	// Details keeps the step, message and output of each failure.
	Details bool
}

// Verification says whether a bundle is whole and true.
type Verification struct {
	SchemaVersion int  `json:"schema_version"`
	OK            bool `json:"ok"`
	// Outcomes has each pass's outcome, as recomputed from its results.
	Outcomes map[string]string `json:"outcomes"`
	Problems []problem.Problem `json:"problems"`
	// Warnings are about incomplete passes that were not required.
	Warnings []problem.Problem `json:"warnings"`

	Subject Subject `json:"-"`
	// Passes are as recomputed, in the order of their names.
	Passes []Judged `json:"-"`
}

func (v *Verification) add(code, place, format string, args ...any) {
	v.Problems = append(v.Problems, problem.New(code, format, args...).At(place))
}

// Verify checks the folder or zip archive at location, and lists every problem.
func Verify(location string, expect Expectations) Verification {
	v := Verification{SchemaVersion: jsondoc.Version, Outcomes: map[string]string{}, Problems: []problem.Problem{}, Warnings: []problem.Problem{}}
	b, err := bundle.Open(location)
	if err != nil {
		v.Problems = append(v.Problems, problem.From(err))
		return v
	}
	defer b.Close()
	if document, ok := v.document(b); ok {
		v.Subject = document.Subject
		for _, name := range b.Names {
			dir, _, inFolder := strings.Cut(name, "/")
			if _, recorded := document.Passes[dir]; name != FileName && (!recorded || !inFolder) {
				v.add(ExtraFile, name, "this file belongs to no pass")
			}
		}
		for _, name := range document.Names() {
			v.pass(b, name, document.Passes[name], expect.Details)
		}
		v.subjects(document)
		v.expectations(expect)
	}
	v.OK = len(v.Problems) == 0
	return v
}

func (v *Verification) document(b *bundle.Bundle) (Document, bool) {
	file, err := b.Open(FileName)
	if err != nil {
		v.add(MissingFile, FileName, "the bundle's record cannot be opened: %v", err)
		return Document{}, false
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxDocument)) // What is cut short does not decode.
	document, err := decode(FileName, data)
	if err != nil {
		v.Problems = append(v.Problems, problem.From(err))
		return document, false
	}
	var untyped any
	_ = json.Unmarshal(data, &untyped) // It has just been decoded.
	if err := schema.Validate("evidence", untyped); err != nil {
		v.add(BadEvidence, FileName, "it breaks its schema: %.500s", err.Error())
	}
	return document, true
}

func (v *Verification) pass(b *bundle.Bundle, name string, stored Record, details bool) {
	place := FileName + ": passes." + name
	if stored.Name != name || !stored.Shard.Valid() || !maps.Equal(stored.Results, stored.locations()) {
		v.add(BadEvidence, place, "the pass's name, shard or places of results are not what the tool writes")
		stored.Name = name
	}
	judged := Judged{Record: stored}
	if stored.Finished() {
		r := read(b, stored.Setup, details)
		judged = judge(stored, r)
		v.files(stored, judged.Record, r)
	} else { // Its runner may have written anything since, and none of that counts.
		judged.Outcome, judged.Scenarios = Incomplete, results.Counts{}
	}
	if stored.Scenarios != judged.Scenarios {
		v.add(CountMismatch, place, "the counts are %+v, but the results give %+v", stored.Scenarios, judged.Scenarios)
	}
	if stored.Outcome != judged.Outcome {
		v.add(WrongOutcome, place, "the outcome is %s, but the results give %s", stored.Outcome, judged.Outcome)
	}
	for _, p := range judged.Problems {
		if p.Code == BadMetadata && !slices.Contains(stored.Problems, p) {
			v.Problems = append(v.Problems, p)
		}
	}
	v.Outcomes[name], v.Passes = judged.Outcome, append(v.Passes, judged)
}

func (v *Verification) files(stored, found Record, r *reading) {
	for _, name := range slices.Sorted(maps.Keys(stored.Files)) {
		if digest, ok := found.Files[name]; !ok {
			v.add(MissingFile, name, "the file is recorded, but is missing or cannot be read")
		} else if digest != stored.Files[name] {
			v.add(DigestMismatch, name, "the file has changed: its SHA-256 is %s, but %s was recorded", digest, stored.Files[name])
		}
	}
	for _, own := range r.names {
		if name := stored.Name + "/" + own; stored.Files[name] == "" {
			v.add(ExtraFile, name, "this file is not recorded")
		}
	}
}

// subjects checks that all finished passes tested one thing, and that the top of the document says which.
func (v *Verification) subjects(d Document) {
	if d.Subject != d.leading().Subject {
		v.add(BadEvidence, FileName, "the commit, CLI, run or host at the top is not that of the pass %s", d.leading().Name)
	}
	for what, of := range []func(Record) string{
		func(r Record) string { return "commit " + r.Commit },
		func(r Record) string { return strings.TrimSpace("CLI " + r.CLIVersion + " " + r.CLISHA256) },
	} {
		var first Record
		for _, name := range d.Names() {
			switch r := d.Passes[name]; {
			case !r.Finished() || what == 1 && r.Kind == Regression && r.CLIVersion == Unknown: // A sweep needs no CLI.
			case first.Name == "":
				first = r
			case of(r) != of(first):
				v.Problems = append(v.Problems, problem.New(MixedPasses, "%s ran on %s, but %s on %s", first.Name, of(first), name, of(r)).
					WithHint("run both again, or remove the bundle first"))
			}
		}
	}
}

func (v *Verification) expectations(expect Expectations) {
	for _, name := range expect.Passes {
		if v.Outcomes[name] == "" {
			v.add(MissingPass, "", "the bundle has no pass %s", name)
		}
	}
	for _, p := range v.Passes {
		required := slices.Contains(expect.Passes, p.Name)
		mustPass := expect.Passed && (required || p.Gates)
		switch incomplete := problem.New(IncompletePass, "the pass %s is incomplete%s", p.Name, p.Cause()); {
		case p.Outcome == Incomplete && (required || mustPass):
			v.Problems = append(v.Problems, incomplete)
		case p.Outcome == Incomplete:
			v.Warnings = append(v.Warnings, incomplete)
		case p.Outcome == Failed && mustPass:
			v.add(NotPassed, "", "the pass %s failed", p.Name)
		}
		v.origin(p.Record, expect)
	}
}

func (v *Verification) origin(r Record, expect Expectations) {
	if want := strings.ToLower(expect.Commit); want != "" && (len(want) < 7 || !strings.HasPrefix(r.Commit, want)) {
		v.add(WrongCommit, "", "the pass %s ran on commit %s, not %s", r.Name, r.Commit, expect.Commit)
	}
	if want := strings.NewReplacer("/", "-", ".", "-", ":", "-").Replace(expect.Run); want != "" && !strings.HasPrefix(r.RunID+"-", want+"-") {
		v.add(WrongRun, "", "the pass %s is from the run %q, not %s", r.Name, r.RunID, expect.Run)
	}
}

// Cause returns the first problem in brackets, after a space, or "" if there is none.
func (r Record) Cause() string {
	if len(r.Problems) == 0 {
		return ""
	}
	return fmt.Sprintf(" (%v)", r.Problems[0])
}
