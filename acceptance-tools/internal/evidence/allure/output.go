// Package allure writes Allure's results from Cucumber's transcripts, for a pass that runs without Allure's adapter.
// It follows that adapter in its statuses and in the tags that it understands.
package allure

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"acceptance/acceptance-tools/internal/cucumber"
)

// ownPrefix starts the name of each file that is written here, and of none that Allure's own libraries write.
const ownPrefix = "acceptance-"

// How Allure tells its files apart.
const (
	resultSuffix    = "-result.json"
	containerSuffix = "-container.json"
	attachmentMark  = "-attachment"
)

// MarkFile is the result that MarkBroken writes.
const MarkFile = ownPrefix + "run" + resultSuffix

// Output says where results go, and whose they are.
type Output struct {
	// PassDir holds cucumber.AllureDir. Nothing outside it is touched, even through a link.
	PassDir string
	// OthersDir is the folder in PassDir for the results that others wrote.
	OthersDir string
	// Leg tells this run from any other whose results may end up in the same report.
	Leg string
	// FileName returns, for a transcript's path, a name that is the same in every checkout.
	FileName func(path string) string
}

// Write replaces the folder's results by those that fill gives to the writer. Results of other origin are moved to
// OthersDir, since a report would count their scenarios twice. Any other file stays.
func (o Output) Write(fill func(*Writer)) (err error) {
	passDir, err := os.OpenRoot(o.PassDir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, passDir.Close()) }()
	if err := o.clear(passDir); err != nil {
		return err
	}
	dir, err := passDir.OpenRoot(cucumber.AllureDir)
	if err != nil {
		return err
	}
	w := &Writer{output: o, dir: dir, buffer: bufio.NewWriter(nil)}
	fill(w)
	return errors.Join(w.err, dir.Close())
}

// MarkBroken adds the result of Writer.BrokenRun to those that Allure's adapter wrote into the pass's folder.
func (o Output) MarkBroken(why string, at time.Time) error {
	passDir, err := os.OpenRoot(o.PassDir)
	if err != nil {
		return err
	}
	w := &Writer{output: o, dir: passDir, buffer: bufio.NewWriter(nil)}
	w.writeDocument(path.Join(cucumber.AllureDir, MarkFile), w.brokenRun(why, at))
	return errors.Join(w.err, passDir.Close())
}

// clear leaves a results folder that holds no results.
func (o Output) clear(passDir *os.Root) error {
	if err := passDir.MkdirAll(cucumber.AllureDir, 0o777); err != nil {
		return err
	}
	entries, err := fs.ReadDir(passDir.FS(), cucumber.AllureDir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !IsPartOfAResult(name):
			continue
		case strings.HasPrefix(name, ownPrefix):
			err = passDir.Remove(path.Join(cucumber.AllureDir, name))
		default:
			err = o.setAside(passDir, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// IsPartOfAResult reports whether Allure takes a file of this name for a result, its hooks or an attachment.
func IsPartOfAResult(name string) bool {
	return strings.HasSuffix(name, resultSuffix) || strings.HasSuffix(name, containerSuffix) ||
		strings.Contains(name, attachmentMark)
}

func (o Output) setAside(passDir *os.Root, name string) error {
	if err := passDir.MkdirAll(o.OthersDir, 0o777); err != nil {
		return err
	}
	return passDir.Rename(path.Join(cucumber.AllureDir, name), path.Join(o.OthersDir, name))
}

// Writer writes the results of one run. After an error it writes no more, and Output.Write returns that error.
type Writer struct {
	output Output
	dir    *os.Root
	buffer *bufio.Writer
	// ids counts those that were given out.
	ids int
	err error
}

// newID returns an id that no other run has, and that is the same whenever this run's results are written. Files are
// named by such ids alone, never by users' text.
func (w *Writer) newID() string {
	w.ids++
	return digest(w.output.Leg, strconv.Itoa(w.ids))
}

// digest returns 32 hex digits, as many as Allure's own ids have, that stand for the texts.
func digest(texts ...string) string {
	const size = 16
	hash := sha256.New()
	for _, text := range texts {
		fmt.Fprintf(hash, "%d:%s", len(text), text)
	}
	return hex.EncodeToString(hash.Sum(nil)[:size])
}

func (w *Writer) writeJSON(id, suffix string, document any) {
	w.writeDocument(ownPrefix+id+suffix, document)
}

func (w *Writer) writeDocument(name string, document any) {
	w.writeFile(name, func(out io.Writer) error {
		return json.MarshalWrite(out, document, jsontext.AllowInvalidUTF8(true))
	})
}

func (w *Writer) writeFile(name string, write func(io.Writer) error) {
	if w.err != nil {
		return
	}
	file, err := w.dir.Create(name)
	if err != nil {
		w.err = err
		return
	}
	w.buffer.Reset(file)
	w.err = errors.Join(write(w.buffer), w.buffer.Flush(), file.Close())
}
