package evidence

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence/bundle"
	"acceptance/acceptance-tools/internal/evidence/results"
	"acceptance/schema"
)

// Codes of the problems that make a bundle not whole.
const (
	MissingFile    = "MISSING_FILE"
	ExtraFile      = "EXTRA_FILE"
	DigestMismatch = "DIGEST_MISMATCH"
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
	// Outcomes has each pass's outcome, as recomputed from its results, or as recorded if that is worse.
	Outcomes map[string]Outcome `json:"outcomes"`
	Problems []problem.Problem  `json:"problems"`
	// Warnings say what a reader must know even of a bundle that is whole and true: that a pass is incomplete, is only one
	// shard or ran with uncommitted changes, say. They include those that each pass recorded.
	Warnings []problem.Problem `json:"warnings"`
	// Attestation is verified only if a key was given and there is no problem. attest leaves it out.
	Attestation AttestationState `json:"attestation,omitempty" jsonschema:"enum=absent,enum=unchecked,enum=rejected,enum=verified"`

	// Passes are as recomputed, in the order of their names.
	Passes []Judged `json:"-"`

	// documentDigest is the SHA-256 of the very bytes of evidence.json that were judged, and subject is from their top.
	documentDigest string
	subject        Subject
}

// Verify checks the folder or zip archive at location, and lists every problem. With results.WithSteps, each case also
// has its transcript, and a failed one its failure.
func Verify(location string, expect Expectations, detail results.Detail) Verification {
	v := Verification{
		SchemaVersion: jsondoc.Version,
		Outcomes:      map[string]Outcome{},
		Problems:      []problem.Problem{},
		Warnings:      []problem.Problem{},
	}
	if err := v.checkBundle(location, expect, detail); err != nil {
		v.Problems = append(v.Problems, problem.From(err))
		return v
	}
	v.checkExpectations(expect)
	v.OK = len(v.Problems) == 0
	if v.OK && expect.SignedBy != nil {
		v.Attestation = AttestationVerified
	}
	return v
}

// ProblemsIn returns the problems, each with a place that starts with the bundle's location.
func (v *Verification) ProblemsIn(location string) []problem.Problem {
	name := files.Display(location)
	placed := make([]problem.Problem, len(v.Problems))
	for i, p := range v.Problems {
		if p.Place == "" || p.Place == name {
			placed[i] = p.At(name)
		} else {
			placed[i] = p.At(name + ": " + p.Place)
		}
	}
	return placed
}

func (v *Verification) add(code, place, format string, args ...any) {
	v.Problems = append(v.Problems, problem.New(code, format, args...).At(place))
}

// checkBundle adds all that keeps the bundle from being whole and true. An error means that nothing could be checked.
func (v *Verification) checkBundle(location string, expect Expectations, detail results.Detail) error {
	b, err := bundle.Open(location)
	if err != nil {
		return err
	}
	defer b.Close()
	data, err := b.Read(FileName, maxDocumentBytes)
	if err != nil {
		missing := problem.New(MissingFile, "the bundle's record cannot be read: %v", err).At(FileName)
		if slices.ContainsFunc(b.Names, func(name string) bool { return strings.HasSuffix(name, "/"+FileName) }) {
			return missing.WithHint("this holds bundles in its folders; name each of those")
		}
		return missing
	}
	document, err := decode(FileName, data)
	if err != nil {
		return err
	}
	digest := sha256.Sum256(data)
	v.documentDigest, v.subject = hex.EncodeToString(digest[:]), document.Subject
	if !expect.toBeSigned {
		v.checkAttestation(b, expect.SignedBy)
	}
	if expect.involvesSignature() {
		v.checkNothingIsHidden(b)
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

func (v *Verification) checkSchema(data []byte) {
	var untyped any
	_ = json.Unmarshal(data, &untyped) // It has been decoded once already, so it is JSON.
	if err := schema.Validate("evidence", untyped); err != nil {
		v.add(BadEvidence, FileName, "it does not match its JSON Schema: %.*s", maxSchemaError, err.Error())
	}
}

// checkStrayFiles requires that every file but evidence.json and its attestation lies in the folder of a recorded pass.
func (v *Verification) checkStrayFiles(b *bundle.Bundle, document Document) {
	for _, path := range b.Names {
		folder, _, inFolder := strings.Cut(path, "/")
		_, recorded := document.Passes[folder]
		belongsToPass := inFolder && recorded
		if !belongsToPass && path != FileName && path != AttestationFile {
			v.add(ExtraFile, path, "this file belongs to no pass")
		}
	}
}

// checkPass judges a pass again, compares the result with the stored record, and returns the result.
func (v *Verification) checkPass(b *bundle.Bundle, name string, stored Record, detail results.Detail) Judged {
	place := FileName + ": passes." + name
	problemsBefore := len(v.Problems)
	wellFormed := stored.Name == name && stored.Shard.Valid() && maps.Equal(stored.Results, stored.resultPaths()) &&
		stored.Finished() != stored.FinishedAt.IsZero()
	if !wellFormed {
		v.add(BadEvidence, place, `its "pass", "shard", "results" or "finished_at" has a value that acceptance-tools never writes`)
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
		judged.CucumberVersion, judged.Commands, judged.Agents = "", nil, nil
		if stored.Counters != (Counters{}) { // An earlier release has none.
			judged.Counters = countersOf(Incomplete, judged.Scenarios)
		}
		v.checkUnfinished(b, place, stored)
	}
	v.checkRecord(place, stored, judged.Record)
	if stored.Finished() && len(v.Problems) == problemsBefore { // Any other fault would explain why these differ.
		v.checkProblems(place, stored, judged.Record)
	}
	return judged.noBetterThan(stored)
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
