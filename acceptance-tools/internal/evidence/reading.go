package evidence

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence/bundle"
	"acceptance/acceptance-tools/internal/evidence/results"
)

// reading is a pass's folder, with each file read once: hashed and parsed in the same go.
type reading struct {
	// names are the files' names in the pass's folder, sorted.
	names       []string
	files       map[string]*fileReading
	plan        Plan
	stream      results.Stream
	environment string
}

type fileReading struct {
	name   string
	digest string
	// err is why the file cannot be read, or parsed.
	err error
	run results.Run
}

var errEmpty = errors.New("it is empty")

func read(b *bundle.Bundle, setup Setup, details bool) *reading {
	r := &reading{files: map[string]*fileReading{}}
	var large, small []*fileReading
	for _, name := range b.Names {
		if own, ok := strings.CutPrefix(name, setup.Name+"/"); ok {
			r.names, r.files[own] = append(r.names, own), &fileReading{name: own}
			if strings.HasPrefix(own, cucumber.AllureDir+"/") {
				small = append(small, r.files[own])
			} else {
				large = append(large, r.files[own])
			}
		}
	}
	slices.Reverse(large) // The message stream takes longest, so it starts early.
	queue := slices.Concat(large, small)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			buffer := bufio.NewReaderSize(nil, 64<<10)
			for i := int(next.Add(1)) - 1; i < len(queue); i = int(next.Add(1)) - 1 {
				queue[i].err = r.file(b, setup.Name, queue[i], buffer, details)
			}
		})
	}
	workers.Wait()
	return r
}

func (r *reading) file(b *bundle.Bundle, dir string, f *fileReading, buffer *bufio.Reader, details bool) error {
	file, err := b.Open(dir + "/" + f.name)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	} else if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	buffer.Reset(io.TeeReader(file, hash))
	_, empty := buffer.Peek(1)
	parseErr := r.parse(f, buffer, details)
	if _, err := buffer.WriteTo(io.Discard); err != nil {
		return err
	}
	if f.digest = hex.EncodeToString(hash.Sum(nil)); parseErr != nil && empty != nil {
		return errEmpty
	}
	return parseErr
}

// parse reads a file of a kind that it knows. Each field of r has one file, so workers never share one.
func (r *reading) parse(f *fileReading, from io.Reader, details bool) (err error) {
	switch {
	case f.name == PlanFile:
		err = json.UnmarshalRead(from, &r.plan)
	case f.name == cucumber.MessagesFile:
		r.stream, err = results.ReadMessages(from, details)
		f.run = r.stream.Run
	case f.name == cucumber.JSONFile:
		f.run, err = results.ReadCucumberJSON(from)
	case f.name == SweepFile:
		f.run, err = results.ReadSweep(from)
	case f.name == environmentFile:
		var text []byte
		text, err = io.ReadAll(io.LimitReader(from, files.MaxSource))
		r.environment = string(text)
	case isJUnit(f.name):
		f.run, err = results.ReadJUnit(from)
	case isAllureResult(f.name):
		f.run, err = results.ReadAllure(from)
	}
	return err
}

func isJUnit(name string) bool {
	return strings.HasPrefix(name, cucumber.JUnitDir+"/") && path.Ext(name) == ".xml"
}

func isAllureResult(name string) bool {
	return strings.HasPrefix(name, cucumber.AllureDir+"/") && strings.HasSuffix(name, "-result.json")
}

// report joins the files of one report. It is whole if there is at least one, and all could be parsed.
func (r *reading) report(belongs func(string) bool) (run results.Run, found, whole bool) {
	whole = true
	for _, name := range r.names {
		if belongs(name) {
			run.Add(r.files[name].run)
			found, whole = true, whole && r.files[name].err == nil
		}
	}
	return run, found, found && whole
}
