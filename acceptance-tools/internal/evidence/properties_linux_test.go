package evidence

import (
	"testing"

	"acceptance/acceptance-tools/internal/testkit"

	"github.com/magiconair/properties"
	"pgregory.net/rapid"
)

// Only on Linux: the reader imports net/http, which would slow `go vet` for every other target.
func TestPropertyValuesReadBackAsTheyWere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune(" \t\n\r\\=:#!aé語u0"))).Draw(t, "text")
		loader := properties.Loader{Encoding: properties.ISO_8859_1, DisableExpansion: true}
		read, err := loader.LoadBytes([]byte("key=" + propertyValue(text) + "\n"))
		if err != nil || read.Len() != 1 || read.Map()["key"] != text {
			t.Fatalf("read %v, %v", read, err)
		}
	})
	testkit.Equal(t, propertyValue("😀"), `\uD83D\uDE00`)
}
