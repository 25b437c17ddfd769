package evidence

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// BadEvidence is the code of an evidence.json that is damaged, or that this tool did not write.
const BadEvidence = "BAD_EVIDENCE"

// errNoChange is how a change tells update to leave the bundle as it is.
var errNoChange = errors.New("no change")

// update reads evidence.json, calls change, and writes the result unless change fails. It holds a lock meanwhile, so
// that passes which finish at once do not overwrite each other's records.
func update(root string, change func(*Document) error) error {
	if err := os.MkdirAll(root, 0o777); err != nil {
		return err
	}
	return files.WithLock(lockFile(root), func() error { return rewrite(root, change) })
}

func rewrite(root string, change func(*Document) error) error {
	file := filepath.Join(root, FileName)
	document, err := load(file)
	if err != nil {
		return err
	}
	if err := change(&document); errors.Is(err, errNoChange) {
		return nil
	} else if err != nil {
		return err
	}
	document.Subject = document.leadingPass().Subject
	// An attestation is that of the document as it was.
	if err := os.Remove(filepath.Join(root, AttestationFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return jsondoc.Write(file, document)
}

// save replaces the record of one pass in evidence.json.
func save(root string, record Record) error {
	return update(root, func(document *Document) error {
		document.Passes[record.Name] = record
		return nil
	})
}

// Read returns the evidence.json in a folder as it is, unverified. If there is none, the document has no passes.
func Read(root string) (Document, error) {
	return load(filepath.Join(root, FileName))
}

// load reads evidence.json. If the file does not exist, it returns a document without passes.
func load(file string) (Document, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return Document{SchemaVersion: jsondoc.Version, Passes: map[string]Record{}}, nil
	}
	if err != nil {
		return Document{}, err
	}
	document, err := decode(files.Display(file), data)
	if bad, ok := errors.AsType[problem.Problem](err); ok && bad.Code == BadEvidence {
		return Document{}, bad.WithHint("it is damaged or another program's; remove it, or name another root")
	}
	return document, err
}

// decode parses the content of evidence.json. An error is a problem that is placed at displayName.
func decode(displayName string, data []byte) (Document, error) {
	var document Document
	decodeErr := jsondoc.Decode(displayName, data, &document)
	// The version is checked first, since a later format may be the reason why the rest does not decode.
	if err := jsondoc.CheckVersion(displayName, document.SchemaVersion); err != nil {
		return Document{}, err
	}
	if decodeErr != nil {
		return Document{}, problem.New(BadEvidence, "%s", problem.From(decodeErr).Message).At(displayName)
	}
	if document.SchemaVersion < 1 || document.Passes == nil {
		return Document{}, problem.New(BadEvidence, "it has no schema_version or no passes").At(displayName)
	}
	return document, nil
}
