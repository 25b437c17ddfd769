package results

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
)

const (
	initialLineBytes = 256 << 10
	maxLineBytes     = 256 << 20
)

// eachMessage calls read for each line `{"kind":body}` of a message stream, until one fails. It finds the kind without
// a JSON parser, because most of a stream is of kinds that are not needed, and those are skipped unparsed.
func eachMessage(r io.Reader, read func(kind, body []byte) error) error {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, initialLineBytes), maxLineBytes)
	for lineNumber := 1; scanner.Scan(); lineNumber++ {
		line := bytes.TrimSpace(scanner.Bytes())
		if len(line) == 0 {
			continue
		}
		key, rest, _ := bytes.Cut(line, []byte(":"))
		body, closed := bytes.CutSuffix(rest, []byte("}"))
		if line[0] != '{' || !closed {
			return fmt.Errorf("line %d: this is not a whole message", lineNumber)
		}
		if err := read(bytes.Trim(key, `{" `), body); err != nil {
			return fmt.Errorf("line %d: %w", lineNumber, err)
		}
	}
	return scanner.Err()
}

// decodeAndCall decodes body into the type that handler takes, and calls handler with it.
func decodeAndCall[Message any](body []byte, options json.Options, handler func(Message)) error {
	var message Message
	if err := json.Unmarshal(body, &message, options); err != nil {
		return err
	}
	handler(message)
	return nil
}
