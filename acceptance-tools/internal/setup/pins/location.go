package pins

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/base/version"
)

const (
	mavenPrefix = "maven:"
	// mavenWord is one coordinate. The workflows make a URL of them, so none may need escaping.
	mavenWord = `\w[\w.-]*`
)

// IsURL reports whether the location is a URL.
func (b Build) IsURL() bool {
	return strings.Contains(b.Location, "://")
}

// IsMaven reports whether the location names an artifact in a Maven repository.
func (b Build) IsMaven() bool {
	return strings.HasPrefix(b.Location, mavenPrefix)
}

// IsPath reports whether the location is a path.
func (b Build) IsPath() bool {
	return !b.IsURL() && !b.IsMaven()
}

// Path returns the binary's file, if its location is a path in the pins file at pinsFile.
func (b Build) Path(pinsFile string) string {
	if filepath.IsAbs(b.Location) {
		return b.Location
	}
	return filepath.Join(filepath.Dir(pinsFile), filepath.FromSlash(b.Location))
}

// checkMaven says why a location that starts with "maven:" does not name one file that never changes.
func checkMaven(location string) error {
	form := regexp.MustCompile(fmt.Sprintf(`^maven:%[1]s:%[1]s:(%[1]s):%[1]s@exe$`, mavenWord))
	match := form.FindStringSubmatch(location)
	if match == nil {
		return problem.New(BadPins, "%q is not of the form maven:GROUP:NAME:VERSION:CLASSIFIER@exe", location).
			WithHint("write it as in maven:acceptance-tools:binary:%s:linux-amd64@exe", version.Number())
	}
	if strings.HasSuffix(match[1], "-SNAPSHOT") || strings.HasPrefix(match[1], "latest.") {
		return problem.New(BadPins, "%q has a version that changes, so no checksum can pin it", location).
			WithHint("upload the binaries as a release")
	}
	return nil
}

// Home says where a release's binaries will be found. With neither BaseURL nor Maven, they stay where they are.
type Home struct {
	// PinsDir is the folder of the pins file, at which a path starts.
	PinsDir string
	// BaseURL is the address below which the files are published.
	BaseURL string
	// Maven is the GROUP:NAME of the artifact that has each binary under its platform as the classifier.
	Maven string
}

// locate returns the location of a platform's binary, which is at file for the moment.
func (h Home) locate(platform, file string) (string, error) {
	switch {
	case h.Maven != "":
		if !regexp.MustCompile(`^` + mavenWord + `:` + mavenWord + `$`).MatchString(h.Maven) {
			return "", problem.New(problem.Usage, "%q is not of the form GROUP:NAME", h.Maven).
				WithHint("the release's own artifact is acceptance-tools:binary; the version is this binary's")
		}
		location := fmt.Sprintf("%s%s:%s:%s@exe", mavenPrefix, h.Maven, version.Number(), platform)
		return location, checkMaven(location)
	case h.BaseURL != "":
		return strings.TrimSuffix(h.BaseURL, "/") + "/" + filepath.Base(file), nil
	default:
		return files.Relative(h.PinsDir, file), nil
	}
}
