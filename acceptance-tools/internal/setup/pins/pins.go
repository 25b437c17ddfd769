// Package pins owns pins.json, the one place for versions and checksums, and finds where a repository differs
// from it. A pin is one version or checksum in that file. A use is a place in a build or workflow that names the same
// thing, and a use with another value is drift.
package pins

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/suggest"
	"acceptance/acceptance-tools/internal/base/version"
)

// FileName is what the file is called.
const FileName = "pins.json"

// Codes of this package's problems.
const (
	BadPins         = "BAD_PINS"
	BadCatalogue    = "BAD_CATALOGUE"
	NoBinaries      = "NO_BINARIES"
	Drift           = "PIN_DRIFT"
	NothingCompared = "NOTHING_COMPARED"
)

// Pins is pins.json. What it leaves out is not pinned.
type Pins struct {
	SchemaVersion int `json:"schema_version"`
	// Go is the exact Go release.
	Go string `json:"go,omitempty"`
	// JDK is the feature release, such as "25".
	JDK    string `json:"jdk,omitempty"`
	Gradle Gradle `json:"gradle,omitzero"`
	Wheel  Wheel  `json:"wheel,omitzero"`
	Binary Binary `json:"binary,omitzero"`
}

// Gradle is a Gradle release.
type Gradle struct {
	Version string `json:"version"`
	// SHA256 is that of the official -bin.zip.
	SHA256 string `json:"sha256,omitempty"`
}

// Wheel is a published wheel of the CLI under test.
type Wheel struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	SHA256  string `json:"sha256"`
}

// Binary is a release of acceptance-tools.
type Binary struct {
	Version string `json:"version"`
	// Platforms has the keys linux, darwin and windows, each joined by "-" to amd64 or arm64.
	Platforms map[string]Build `json:"platforms"`
}

// Build is the binary for one platform.
type Build struct {
	// Location is a URL, a path relative to pins.json, or maven:GROUP:NAME:VERSION:CLASSIFIER@exe.
	Location string `json:"location"`
	SHA256   string `json:"sha256"`
}

// Platforms lists what a release is built for.
func Platforms() []string {
	return []string{"darwin-amd64", "darwin-arm64", "linux-amd64", "linux-arm64", "windows-amd64", "windows-arm64"}
}

// Load reads a pins file and checks its form.
func Load(path string) (Pins, error) {
	var pins Pins
	if err := jsondoc.ReadStrictVersioned(path, &pins, &pins.SchemaVersion); err != nil {
		return Pins{}, err
	}
	checksum := regexp.MustCompile(`^[0-9a-fA-F]{64}$`)
	for _, platform := range slices.Sorted(maps.Keys(pins.Binary.Platforms)) {
		if !slices.Contains(Platforms(), platform) {
			return Pins{}, problem.New(BadPins, "unknown platform %q", platform).At(files.Display(path)).
				WithHint("%s", suggest.Hint(platform, Platforms()))
		}
		build := pins.Binary.Platforms[platform]
		if build.Location == "" || !checksum.MatchString(build.SHA256) {
			return Pins{}, problem.New(BadPins, "%s needs a location and a sha256 of 64 hex digits", platform).
				At(files.Display(path))
		}
		if build.IsMaven() {
			if err := checkMaven(build.Location); err != nil {
				return Pins{}, problem.From(err).At(files.Display(path))
			}
		}
	}
	return pins, nil
}

// Release returns the pins of the binaries in dir, under this binary's own version.
func Release(dir string, home Home) (Binary, error) {
	release := Binary{Version: version.Number(), Platforms: map[string]Build{}}
	for _, platform := range Platforms() {
		name := "acceptance-tools-" + platform
		if strings.HasPrefix(platform, "windows") {
			name += ".exe"
		}
		digest, err := files.Digest(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return Binary{}, err
		}
		location, err := home.locate(platform, filepath.Join(dir, name))
		if err != nil {
			return Binary{}, err
		}
		release.Platforms[platform] = Build{Location: location, SHA256: digest}
	}
	if len(release.Platforms) == 0 {
		return Binary{}, problem.New(NoBinaries, "no file here is called acceptance-tools-<os>-<arch>").
			At(files.Display(dir))
	}
	return release, nil
}

// ForConsumers returns the pins without those that only concern building acceptance-tools and its example.
func (p Pins) ForConsumers() Pins {
	p.Go = ""
	p.Wheel = Wheel{}
	return p
}
