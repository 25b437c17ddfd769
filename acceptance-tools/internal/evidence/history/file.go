package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
)

// Bad is the code of a history file that is missing or damaged, or that this tool did not write.
const Bad = "BAD_HISTORY"

const maxFileBytes = 256 << 20

// Line is one line of the file. The first has only schema_version and scenarios, and each later one is a leg.
type Line struct {
	SchemaVersion int `json:"schema_version"`
	// Scenarios has the key of each scenario, or its id if it has no key.
	Scenarios []string `json:"scenarios,omitzero"`
	Leg       *Leg     `json:"leg,omitempty"`
	// Results go through those scenarios in order. A number skips that many, which the leg did not plan. A letter is a
	// result: p for passed, f for any failure, i for passed in an incomplete leg, and n for not run.
	Results string `json:"results,omitempty"`
	// DurationsMS has a time for each letter. Only the last 30 nights of a pass on a system have them.
	DurationsMS []uint32 `json:"durations_ms,omitempty"`
}

// IsAt reports whether a location that is a bundle or a history is a history: a file, and no zip archive.
func IsAt(location string) bool {
	if info, err := os.Stat(location); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(location)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // It was only read.
	const zipSignature = "PK"
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(zipSignature))))
	return string(start) != zipSignature
}

// Load reads a history. An empty file is one without nights.
func Load(file string) (*History, error) {
	data, err := readFile(file)
	if err != nil {
		return nil, err
	}
	h := newHistory()
	var table []int32
	lineNumber := 0
	for text := range bytes.Lines(data) {
		lineNumber++
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		var line Line
		err := json.Unmarshal(text, &line)
		// A later format may be the reason why the line does not decode.
		if tooNew := jsondoc.CheckVersion(files.Display(file), line.SchemaVersion); tooNew != nil {
			return nil, tooNew
		}
		if err == nil {
			table, err = h.take(line, table)
		}
		if err != nil {
			return nil, problem.New(Bad, "this is no line of a history: %v", err).AtLine(files.Display(file), lineNumber).
				WithHint("the file is damaged or another program's; restore it, or remove it to begin a new history")
		}
	}
	return h, nil
}

func readFile(file string) ([]byte, error) {
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, problem.New(Bad, "there is no such file").At(files.Display(file)).WithHint("`history add` makes it")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, problem.New(Bad, "this is not a regular file").At(files.Display(file))
	case info.Size() > maxFileBytes:
		return nil, problem.New(Bad, "the file is larger than the limit of %d MiB", maxFileBytes>>20).At(files.Display(file))
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return files.Decode(data)
}

// take adds a line. The table has the number of each scenario of the latest list, and is returned for the next line.
// So two files that are joined end to end are a history too.
func (h *History) take(line Line, table []int32) ([]int32, error) {
	switch {
	case line.SchemaVersion < 1 || (line.Scenarios == nil) == (line.Leg == nil):
		return nil, errors.New(`it must have "schema_version", and either "scenarios" or "leg"`)
	case line.Leg == nil:
		table = make([]int32, len(line.Scenarios))
		for i, identity := range line.Scenarios {
			table[i] = h.numberOf(identity)
		}
		return table, nil
	}
	entries, err := decodeResults(line.Results, table)
	if err != nil {
		return nil, err
	}
	if line.DurationsMS != nil && len(line.DurationsMS) != len(entries) {
		return nil, fmt.Errorf("it has %d results, but %d times", len(entries), len(line.DurationsMS))
	}
	for i, duration := range line.DurationsMS {
		entries[i].durationMS = duration
	}
	h.put(&leg{Leg: *line.Leg, entries: entries, timed: line.DurationsMS != nil})
	return table, nil
}

func decodeResults(text string, table []int32) ([]entry, error) {
	const base = 10
	entries := make([]entry, 0, min(len(text), len(table)))
	position, skipped := 0, 0
	for _, letter := range []byte(text) {
		isDigit := '0' <= letter && letter <= '9'
		if isDigit {
			skipped = skipped*base + int(letter-'0')
		}
		switch {
		case position+skipped >= len(table):
			return nil, errors.New("it has more results than there are scenarios")
		case isDigit:
		case slices.Contains(bestToWorst[1:], Result(letter)):
			position += skipped
			entries = append(entries, entry{scenario: table[position], result: Result(letter)})
			position, skipped = position+1, 0
		default:
			return nil, fmt.Errorf("%q is no result", letter)
		}
	}
	return entries, nil
}

// encode returns the file's content, which does not depend on the order in which the legs were added.
func (h *History) encode() ([]byte, error) {
	identities, positions := h.listScenarios()
	lines := []Line{{SchemaVersion: jsondoc.Version, Scenarios: identities}}
	for _, l := range h.legs {
		lines = append(lines, l.line(positions))
	}
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	for _, line := range lines {
		if err := encoder.Encode(line); err != nil {
			return nil, err
		}
	}
	return content.Bytes(), nil
}

// listScenarios returns the identities that the legs have, sorted, and the position there of each scenario's number.
func (h *History) listScenarios() (identities []string, positions []int) {
	isUsed := make([]bool, len(h.scenarios))
	for _, l := range h.legs {
		for _, e := range l.entries {
			isUsed[e.scenario] = true
		}
	}
	identities = []string{}
	for number, identity := range h.scenarios {
		if isUsed[number] {
			identities = append(identities, identity)
		}
	}
	slices.Sort(identities)
	positions = make([]int, len(h.scenarios))
	for position, identity := range identities {
		positions[h.numbers[identity]] = position
	}
	return identities, positions
}

func (l *leg) line(positions []int) Line {
	line := Line{SchemaVersion: jsondoc.Version, Leg: &l.Leg}
	slices.SortFunc(l.entries, func(a, b entry) int { return cmp.Compare(positions[a.scenario], positions[b.scenario]) })
	var text []byte
	next := 0
	for _, e := range l.entries {
		skipped := positions[e.scenario] - next
		if skipped < 0 { // A plan that somebody has edited may have one scenario twice.
			continue
		}
		if skipped > 0 {
			text = strconv.AppendInt(text, int64(skipped), 10)
		}
		text = append(text, byte(e.result))
		next += skipped + 1
		if l.timed {
			line.DurationsMS = append(line.DurationsMS, e.durationMS)
		}
	}
	line.Results = string(text)
	return line
}
