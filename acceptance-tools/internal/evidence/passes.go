package evidence

import (
	"errors"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// This file reads a bundle's passes for those who need no verdict on the bundle as a whole.

// VerifyPasses checks, WithSteps, only some passes of the bundle in a folder. A developer's bundle often has others that
// are left from earlier commits.
func VerifyPasses(root string, includes func(Record) bool) Verification {
	var v Verification
	document, err := Read(root)
	for _, name := range document.Names() {
		if record := document.Passes[name]; includes(record) {
			b, openErr := openPassFolder(root, name)
			err = errors.Join(err, openErr)
			v.Passes = append(v.Passes, v.checkPass(b, name, record, results.WithSteps))
		}
	}
	if err != nil {
		v.Problems = append(v.Problems, problem.From(err))
	}
	v.OK = len(v.Problems) == 0
	return v
}

// PassesIn returns the passes of a bundle, for a use that is no verdict. The bundle need not verify, as long as they can
// be read.
func PassesIn(location string, detail results.Detail) ([]Judged, error) {
	verified := Verify(location, Expectations{}, detail)
	if len(verified.Passes) == 0 && !verified.OK {
		return nil, verified.ProblemsIn(location)[0]
	}
	return verified.Passes, nil
}
