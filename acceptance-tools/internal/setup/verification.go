package setup

import (
	"path"
	"regexp"
	"strings"

	"acceptance/acceptance-tools/internal/setup/builds"
)

// verificationFile is where a build keeps the checksums of its dependencies.
const verificationFile = "gradle/verification-metadata.xml"

// trustOurArtifacts has a build that verifies its dependencies accept the plugin and the client.
func (a *adoption) trustOurArtifacts(build *builds.Build) {
	const trust = `<trust group="` + pluginID + `" reason="The plugin and the client are part of this repository"/>`
	text, verifies := build.Text(verificationFile)
	// Spaces take the place of each comment, so that all else stays where it is.
	code := regexp.MustCompile(`(?s)<!--.*?-->`).ReplaceAllStringFunc(text, func(comment string) string {
		return strings.Repeat(" ", len(comment))
	})
	if !verifies || strings.Contains(code, `group="`+pluginID+`"`) {
		return
	}
	const indent = "   " // Gradle writes the file so.
	lines := []string{trust}
	for _, element := range []string{"trusted-artifacts", "configuration", "verification-metadata"} {
		if tag := regexp.MustCompile(`<` + element + `(?:\s[^>]*[^/])?>`).FindStringIndex(code); tag != nil {
			a.ask(atSpot(path.Join(build.Dir, verificationFile), builds.SpotAt(text, tag[1]), indent, lines...))
			return
		}
		lines = append(append([]string{"<" + element + ">"}, indented(indent, lines)...), "</"+element+">")
	}
}

// noteRecordedDependencies says how to bring a build's checksums and locks up to date with added dependencies.
func (a *adoption) noteRecordedDependencies(s *suite, addsLibraries bool) {
	build := s.module.Gradle.Build
	if text, verifies := build.Text(verificationFile); verifies && addsLibraries {
		kinds := "sha256"
		if strings.Contains(text, "<verify-signatures>true") {
			kinds = "pgp,sha256"
		}
		a.note("%s needs the checksums of the added libraries. After the edits, run this in that build: "+
			"gradle --refresh-dependencies --write-verification-metadata %s help",
			path.Join(build.Dir, verificationFile), kinds)
	}
	if lock := path.Join(s.module.Dir, "gradle.lockfile"); build.Has(relative(build.Dir, lock)) {
		a.note("%s needs the added dependencies. After the edits, run this in that project: "+
			"gradle dependencies --write-locks", lock)
	}
}
