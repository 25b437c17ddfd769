package evidence

import (
	"testing"

	"github.com/magiconair/properties"
	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/testkit"
)

// Only on Linux: the reader imports net/http, which would slow `go vet` for every other target.
func TestPropertyValuesReadBackAsTheyWere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune(" \t\n\r\\=:#!aé語u0"))).Draw(t, "text")
		loader := properties.Loader{Encoding: properties.ISO_8859_1, DisableExpansion: true}
		read, err := loader.LoadBytes([]byte("key=" + propertyValue(text) + "\n"))
		if err != nil {
			t.Fatal(err)
		}
		if read.Len() != 1 || read.Map()["key"] != text {
			t.Fatalf("read %v", read)
		}
	})
	testkit.Equal(t, propertyValue("😀"), `\uD83D\uDE00`)
}
