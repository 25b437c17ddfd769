package process

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const masked = "***"

// Mask replaces the secrets in text, as Run does in a command's output.
func Mask(text string, secrets []string) string {
	var out strings.Builder
	m := newMasker(&out, secrets)
	_ = m.pass([]byte(text), true) // A strings.Builder does not fail.
	return out.String()
}

// masker is a writer that replaces secrets, however they are split over writes. Secrets that overlap become one mask.
type masker struct {
	to      io.Writer
	secrets [][]byte
	// held may be the start of a secret. Its first covered bytes belong to a mask that is written already.
	held    []byte
	covered int
	out     []byte
}

func newMasker(to io.Writer, secrets []string) *masker {
	var all []string
	for _, secret := range secrets {
		all = append(all, spellings(secret)...)
	}
	slices.Sort(all)
	m := &masker{to: to}
	for _, spelling := range slices.Compact(all) {
		if spelling != "" {
			m.secrets = append(m.secrets, []byte(spelling))
		}
	}
	return m
}

// spellings are the forms in which a program prints a value without meaning to change it: trimmed, with either line
// end, and inside a JSON string.
func spellings(secret string) []string {
	secret = strings.TrimSpace(secret)
	unix := strings.ReplaceAll(secret, "\r\n", "\n")
	var plain, ascii strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(secret) // A string always encodes.
	quoted := plain.String()[1 : plain.Len()-2]
	for _, unit := range utf16.Encode([]rune(quoted)) {
		if unit < utf8.RuneSelf {
			ascii.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&ascii, `\u%04x`, unit)
		}
	}
	forHTML, _ := json.Marshal(secret)
	return []string{
		secret, unix, strings.ReplaceAll(unix, "\n", "\r\n"),
		quoted, ascii.String(), strings.ReplaceAll(quoted, "/", `\/`), string(forHTML[1 : len(forHTML)-1]),
	}
}

func (m *masker) Write(data []byte) (int, error) {
	if len(m.secrets) == 0 {
		return m.to.Write(data)
	}
	return len(data), m.pass(data, false)
}

// pass writes on all that is settled, which after the last data is everything.
func (m *masker) pass(data []byte, last bool) error {
	text := append(m.held, data...) //nolint:gocritic // The buffer is reused, and held is set below.
	settled := len(text)
	if !last {
		settled = m.unfinished(text)
	}
	at, out := m.covered, m.out[:0]
	for _, match := range m.matches(text, settled) {
		if match[0] >= at {
			out = append(append(out, text[at:match[0]]...), masked...)
		}
		at = max(at, match[1])
	}
	out = append(out, text[min(at, settled):settled]...)
	m.held, m.covered, m.out = text[:copy(text, text[settled:])], max(0, at-settled), out
	if len(out) == 0 {
		return nil
	}
	_, err := m.to.Write(out)
	return err
}

// unfinished returns the first index from which text could yet grow into a secret, or else its length.
func (m *masker) unfinished(text []byte) int {
	first := len(text)
	for _, secret := range m.secrets {
		for i := max(0, len(text)-len(secret)+1); i < first; i++ {
			if bytes.HasPrefix(secret, text[i:]) {
				first = i
			}
		}
	}
	return first
}

// matches returns the start and end of each secret that starts before limit, in order.
func (m *masker) matches(text []byte, limit int) (found [][2]int) {
	for _, secret := range m.secrets {
		for from := 0; from < limit; from++ {
			i := bytes.Index(text[from:], secret)
			if from += i; i < 0 || from >= limit {
				break
			}
			found = append(found, [2]int{from, from + len(secret)})
		}
	}
	slices.SortFunc(found, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	return found
}
