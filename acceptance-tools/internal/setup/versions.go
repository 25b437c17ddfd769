package setup

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/setup/builds"
	"acceptance/acceptance-tools/internal/setup/pins"
)

// The oldest Gradle and JDK that are supported.
const (
	oldestGradle = "8.9"
	oldestJDK    = 17
)

// addPins adds the pins file, with the Gradle and the JDK that the suites use, and gives each suite its JDK. It returns
// the versions for the workflows.
func (a *adoption) addPins(suites []*suite) pins.Pins {
	if anyOutside(a.release.Binary.Platforms) {
		a.note("pins.json locates the binaries outside this repository, where CI will not find them. " +
			"Publish them, and make each location a URL.")
	}
	pinned := a.release
	pinned.JDK, pinned.Gradle = "", pins.Gradle{}
	if len(suites) == 0 {
		a.draft.addJSON(pins.FileName, pinned)
		return pinned
	}
	kept, _ := pins.Load(absolute(a.Dir, pins.FileName)) // Without a good file, nothing is pinned so far.
	pinned.Gradle = a.gradleOf(suites)
	if kept.Gradle.Version != "" {
		pinned.Gradle = kept.Gradle
	}
	for _, s := range suites {
		gradle := cmp.Or(s.module.Gradle.Build.Version, pinned.Gradle.Version)
		if isBefore(gradle, oldestGradle) {
			a.note("Gradle %s is below the minimum, %s, so no pass can run on it. Upgrade it, here and in pins.json.",
				gradle, oldestGradle)
		}
		s.jdk = cmp.Or(kept.JDK, a.jdkOf(s, gradle))
	}
	pinned.JDK = suites[0].jdk
	a.draft.addJSON(pins.FileName, pinned)
	return pinned
}

// gradleOf returns the Gradle of the first suite that has a wrapper, else that of the team's workflows, else the
// release's. A checksum is never that of another version.
func (a *adoption) gradleOf(suites []*suite) pins.Gradle {
	var gradle pins.Gradle
	if i := slices.IndexFunc(suites, func(s *suite) bool { return s.module.Gradle.Build.Version != "" }); i >= 0 {
		build := suites[i].module.Gradle.Build
		gradle = pins.Gradle{Version: build.Version, SHA256: build.Checksum}
	} else if !suites[0].hasNewBuild() {
		gradle.Version = a.inWorkflows(`gradle-version\W*:\W*(\d[\w.-]*)`)
	}
	if gradle.Version == "" && !suites[0].hasNewBuild() && !a.hasPins() {
		a.note("No wrapper tells which Gradle you use, so pins.json and the nightly have %s. Change both if yours differs.",
			a.release.Gradle.Version)
	}
	if gradle.Version == "" || (gradle.Version == a.release.Gradle.Version && gradle.SHA256 == "") {
		return a.release.Gradle
	}
	return gradle
}

func (a *adoption) hasPins() bool {
	_, err := os.Stat(absolute(a.Dir, pins.FileName))
	return err == nil
}

// jdkOf returns the feature release that the suite's project is built on, or the nearest on which both this Gradle and
// a pass can run.
func (a *adoption) jdkOf(s *suite, gradle string) string {
	project := s.module.Gradle
	newest := newestJDKFor(gradle)
	if toolchain := project.Toolchain(); toolchain > newest {
		a.note("%s has JDK %d as its toolchain, on which Gradle %s cannot run. Have the nightly install that one too.",
			project.Script.Path, toolchain, gradle)
	} else if toolchain != 0 && toolchain < oldestJDK {
		a.note("%s has JDK %d as its toolchain, and the scenarios need at least %d.",
			project.Script.Path, toolchain, oldestJDK)
	}
	wanted := project.JDK()
	if wanted == 0 {
		wanted = newestJDKIn(project.Build)
	}
	if project.Toolchain() == 0 && !s.hasNewBuild() { // Then the level of the source is only the least that will do.
		ofWorkflows, _ := strconv.Atoi(a.inWorkflows(`java-version\W*:\W*(\d+)`))
		wanted = max(wanted, ofWorkflows)
	}
	if wanted == 0 {
		wanted, _ = strconv.Atoi(a.release.JDK)
	}
	if wanted > newest {
		wanted = longTermUpTo(newest)
	}
	return strconv.Itoa(max(wanted, oldestJDK))
}

// newestJDKIn returns the last feature release that a project of the build asks for, or 0.
func newestJDKIn(build *builds.Build) int {
	newest := 0
	for _, module := range build.Projects() {
		newest = max(newest, module.Gradle.JDK())
	}
	return newest
}

// newestJDKFor returns the last feature release that a Gradle can run on.
func newestJDKFor(gradle string) int {
	for _, limit := range []struct {
		before string
		jdk    int
	}{{"8.5", 20}, {"8.8", 21}, {"8.10", 22}, {"8.14", 23}, {"9.1", 24}, {"9.4", 25}} {
		if isBefore(gradle, limit.before) {
			return limit.jdk
		}
	}
	return math.MaxInt // A Gradle that is newer than this tool is given the benefit of the doubt.
}

// longTermUpTo returns the last release with long-term support that is not after this one.
func longTermUpTo(release int) int {
	const releasesApart = 4
	return release - (release-oldestJDK)%releasesApart
}

// isBefore compares two versions such as 8.9 and 8.11.1, which have the form of Cucumber's.
func isBefore(version, other string) bool {
	parsed, valid := cucumber.ParseVersion(version)
	limit, _ := cucumber.ParseVersion(other)
	return valid && parsed.Before(limit)
}

// inWorkflows returns the first group of the pattern's first match in the team's workflows that use Gradle, or "".
func (a *adoption) inWorkflows(expression string) string {
	dir := absolute(a.Dir, ".github/workflows")
	entries, _ := os.ReadDir(dir) // A repository need not have any.
	for _, entry := range entries {
		text, _ := files.ReadText(filepath.Join(dir, entry.Name()))
		match := regexp.MustCompile(`(?m)^[^#\n]*\b` + expression).FindSubmatch(text)
		if match != nil && strings.Contains(string(text), "gradle") {
			return string(match[1])
		}
	}
	return ""
}

// unpinDisputed takes the JDK or Gradle out of a pins file that Init has just written, if the repository names several
// versions of it. No pin would then be true.
func (a *adoption) unpinDisputed(pinned pins.Pins) error {
	if !slices.Contains(a.result.Written, pins.FileName) {
		return nil
	}
	file := absolute(a.Dir, pins.FileName)
	comparison, err := pins.Check(file, nil)
	if err != nil {
		a.note("The pins could not be compared with the builds: %v", err)
		return nil
	}
	for _, use := range comparison.Compared {
		var was string
		switch {
		case use.Pin == "jdk" && differs(use.Value, pinned.JDK):
			was, pinned.JDK = pinned.JDK, ""
		case use.Pin == "gradle.version" && pinned.Gradle.Version != "" && use.Value != pinned.Gradle.Version:
			was, pinned.Gradle = pinned.Gradle.Version, pins.Gradle{}
		case use.Pin == "gradle.sha256" && differs(strings.ToLower(use.Value), strings.ToLower(pinned.Gradle.SHA256)):
			was, pinned.Gradle.SHA256 = pinned.Gradle.SHA256, ""
		default:
			continue
		}
		a.note("pins.json leaves %s out, since it is both %s and, at %s, %s. Pin it once they agree.",
			use.Pin, was, use.Place, use.Value)
	}
	return jsondoc.Write(file, pinned)
}

// differs reports whether a value is neither the pinned one nor an update of it, as 21.0.2 is of 21.
func differs(value, pinned string) bool {
	return pinned != "" && !strings.HasPrefix(value+".", pinned+".")
}
