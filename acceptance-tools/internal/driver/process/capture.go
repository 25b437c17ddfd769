package process

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// capture keeps the head and the tail of a stream, limit bytes in all.
type capture struct {
	limit int
	// total counts all bytes of the stream, kept or not.
	total int64
	head  []byte
	// tail becomes a ring buffer once it is full. oldest is the index of its oldest byte.
	tail   []byte
	oldest int
}

// add takes the next bytes of the stream.
func (c *capture) add(data []byte) {
	c.total += int64(len(data))
	headSize := c.limit / 2
	tailSize := c.limit - headSize
	c.head, data = fill(c.head, headSize, data)
	c.tail, data = fill(c.tail, tailSize, data)

	// What is left overwrites the oldest bytes of the tail.
	if len(data) > tailSize {
		data = data[len(data)-tailSize:]
	}
	for len(data) > 0 {
		copied := copy(c.tail[c.oldest:], data)
		c.oldest = (c.oldest + copied) % tailSize
		data = data[copied:]
	}
}

// fill appends data to buffer until that holds size bytes. It returns the buffer, and the data that did not fit.
func fill(buffer []byte, size int, data []byte) (filled, rest []byte) {
	fits := min(len(data), size-len(buffer))
	return append(buffer, data[:fits]...), data[fits:]
}

func (c *capture) truncated() bool {
	return c.total > int64(c.limit)
}

// text returns what was kept, as UTF-8 with LF line ends. A line between head and tail says how much was left out.
func (c *capture) text() string {
	head := string(c.head)
	tail := string(c.tail[c.oldest:]) + string(c.tail[:c.oldest])
	gap := ""
	if c.truncated() {
		head = trimPartialLastRune(head)
		tail = trimPartialFirstRune(tail)
		gap = fmt.Sprintf("\n[... %d bytes left out ...]\n", c.total-int64(len(head)+len(tail)))
	}
	text := strings.ReplaceAll(head+gap+tail, "\r\n", "\n")
	return strings.ToValidUTF8(text, string(utf8.RuneError))
}

// maxPartialRune is the most bytes that a cut through a character can leave on either side.
const maxPartialRune = utf8.UTFMax - 1

// trimPartialLastRune drops the bytes of a character whose end was cut off.
func trimPartialLastRune(text string) string {
	for i := max(0, len(text)-maxPartialRune); i < len(text); i++ {
		if !utf8.FullRuneInString(text[i:]) {
			return text[:i]
		}
	}
	return text
}

// trimPartialFirstRune drops the bytes of a character whose start was cut off.
func trimPartialFirstRune(text string) string {
	for range maxPartialRune {
		if text == "" || utf8.RuneStart(text[0]) {
			break
		}
		text = text[1:]
	}
	return text
}
