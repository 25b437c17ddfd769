package process

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// maxJSONDepth keeps the result readable: parsers refuse deep nesting, some from 256 levels on.
const maxJSONDepth = 200

// capture keeps the head and the tail of a stream, limit bytes in all.
type capture struct {
	limit int
	total int64
	head  []byte
	// tail is a ring once it is full, and next is then its oldest byte.
	tail []byte
	next int
}

func (c *capture) add(data []byte) {
	c.total += int64(len(data))
	n := min(len(data), c.limit/2-len(c.head))
	c.head, data = append(c.head, data[:n]...), data[n:]
	size := c.limit - c.limit/2
	n = min(len(data), size-len(c.tail))
	c.tail, data = append(c.tail, data[:n]...), data[n:]
	for data = data[max(0, len(data)-size):]; len(data) > 0; data = data[n:] {
		n = copy(c.tail[c.next:], data)
		c.next = (c.next + n) % size
	}
}

func (c *capture) truncated() bool {
	return c.total > int64(c.limit)
}

// text returns what was kept, as UTF-8 with LF line ends, and with a line in place of what was not.
func (c *capture) text() string {
	head, tail := string(c.head), string(c.tail[c.next:])+string(c.tail[:c.next])
	if c.truncated() {
		head, tail = wholeCharacters(head, tail)
		head += fmt.Sprintf("\n[... %d bytes left out ...]\n", c.total-int64(len(head)+len(tail)))
	}
	return strings.ToValidUTF8(strings.ReplaceAll(head+tail, "\r\n", "\n"), "\uFFFD")
}

// wholeCharacters drops the pieces of the characters that the cut went through.
func wholeCharacters(head, tail string) (string, string) {
	for i := max(0, len(head)-utf8.UTFMax+1); i < len(head); i++ {
		if !utf8.FullRuneInString(head[i:]) {
			head = head[:i]
		}
	}
	for i := 1; i < utf8.UTFMax && tail != "" && !utf8.RuneStart(tail[0]); i++ {
		tail = tail[1:]
	}
	return head, tail
}

// parseJSON returns text if it is one JSON document, and otherwise nil.
func parseJSON(text string) json.RawMessage {
	document := []byte(strings.TrimPrefix(text, "\uFEFF"))
	if !json.Valid(document) || depth(document) > maxJSONDepth {
		return nil
	}
	return document
}

// depth measures the nesting of valid JSON.
func depth(document []byte) (deepest int) {
	level, quoted := 0, false
	for i := 0; i < len(document); i++ {
		switch c := document[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			level++
			deepest = max(deepest, level)
		case c == ']' || c == '}':
			level--
		}
	}
	return deepest
}
