package jsondoc

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/testkit"
)

type shelf struct {
	Label string           `json:"label"`
	Open  bool             `json:"open"`
	Books []book           `json:"books"`
	Index map[string]*book `json:"index"`
	Notes any              `json:"notes"`
	Since time.Time        `json:"since,omitzero"`
}

type book struct {
	Pages int `json:"pages"`
}

func TestReadStrictNamesTheCauseAndTheLine(t *testing.T) {
	t.Chdir(t.TempDir())
	explanations := map[string]string{
		"{\n\"lable\": \"a\"}":                  "f:2: UNKNOWN_KEY: unknown key \"lable\"\n  hint: did you mean \"label\"?",
		`{"Label": "a"}`:                        `f:1: UNKNOWN_KEY: unknown key "Label"`,
		"{\"books\": [{},\n\n{\"page\": 1}]}":   `f:3: UNKNOWN_KEY: unknown key "page"`,
		`{"index": {"a": {"colour": 1}}}`:       "the choices are pages",
		"{\"label\": \"a\",\n\"label\": \"b\"}": `f:2: DUPLICATE_KEY: the key "label" stands twice`,
		`{"notes": [{"a": 1, "a": 2}]}`:         "DUPLICATE_KEY",
		"{\"label\": \"a\",\n}":                 "f:2: BAD_JSON: invalid character '}'",
		"":                                      "f:1: BAD_JSON: unexpected end",
		`{"label": 1}`:                          `"label" must be a string, but is a JSON number`,
		`{"open": "yes"}`:                       `"open" must be true or false`,
		`{"books": {}}`:                         `"books" must be an array`,
		`{"books": [{"pages": 1.5}]}`:           `"books.pages" must be a number of type int`,
		`[]`:                                    "the document must be an object",
		`{"since": "yesterday"}`:                `f: BAD_JSON: parsing time "yesterday"`,
	}
	for text, want := range explanations {
		testkit.Write(t, "f", text)
		if err := ReadStrict("f", new(shelf)); err == nil || !strings.Contains(problem.From(err).Explain(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	t.Chdir(t.TempDir())
	want := shelf{
		Label: "<é>",
		Books: []book{{Pages: 1}},
		Index: map[string]*book{"a": {Pages: 2}},
		Notes: map[string]any{"free": "text"},
	}
	testkit.Must(t, Write("f", want))
	var got shelf
	testkit.Must(t, ReadStrict("f", &got))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	testkit.Contains(t, testkit.Read(t, "f"), "<é>")
}

func TestReadIgnoresFieldsOfLaterReleases(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Write(t, "f", `{"pages": 3, "cover": "red"}`)
	var got book
	if err := Read("f", &got); err != nil || got.Pages != 3 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCheckVersionRefusesOnlyNewerDocuments(t *testing.T) {
	testkit.Must(t, CheckVersion("f", Version))
	testkit.Code(t, CheckVersion("f", Version+1), NewerSchema)
}
