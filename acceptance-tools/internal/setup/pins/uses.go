package pins

import (
	"crypto/sha256"
	"path"
	"regexp"
	"slices"
	"strings"
)

// pin is one version or checksum in pins.json.
type pin struct {
	// name is its key, such as "gradle.version".
	name  string
	value string
	// allowsUpdates lets a use be more exact than the pin, as 25.0.1 is than 25.
	allowsUpdates bool
}

func (p pin) allows(value string) bool {
	isUpdate := strings.HasPrefix(value, p.value+".")
	return strings.EqualFold(value, p.value) || (p.allowsUpdates && isUpdate)
}

// A rule finds the uses of one pin in one kind of file.
type rule struct {
	pin       pin
	appliesTo func(file string) bool
	// pattern is a regular expression whose first group is the use. That may hold several values, as a YAML list does.
	pattern string
}

// The patterns of the rules, each below an example of what it finds.
const (
	// toolchain go1.26.8, or only in a file without that: go 1.26.8
	goModVersion = `(?m)\A(?:(?s:.*)^toolchain go|(?s:.*)^go )(\S+)`
	// JavaLanguageVersion.of(25), or jvmToolchain(25)
	toolchainJDK = `(?:JavaLanguageVersion\.of|jvmToolchain)\(\s*([^)]+)\)`
	// toolchainVersion=25
	daemonJDK = `(?m)^toolchainVersion\s*=\s*(\S+)`
	// distributionUrl=https\://example.org/gradle-9.3.1-bin.zip
	wrapperVersion = `(?m)^distributionUrl\s*=.*gradle-(\d[^/]*)-(?:bin|all)\.zip`
	// distributionSha256Sum=b266d5ff...
	wrapperChecksum = `(?m)^distributionSha256Sum\s*=\s*(\S+)`
	// id("acceptance-tools") version "0.1.0", in Kotlin or in Groovy
	pluginVersion = `\bid\(?\s*["']acceptance-tools["']\s*\)?\s*\.?version\(?\s*["']?([^"'\s)]+)`
	// "acceptance-tools:driver:0.1.0"
	clientVersion = `["']acceptance-tools:driver:([^"']+)`
	// After the wheel's name: ==1.0, or -1.0 in the name of a file
	wheelVersionSuffix = `(?:==|-)(\d[\w.!+]*)`
	// After the wheel's name: ==1.0 --hash=sha256:b266d5ff...
	wheelChecksumSuffix = `==\S+[\s\\]+--hash=sha256:(\w+)`
)

// rules returns the rules for all that is pinned.
func (p Pins) rules() []rule {
	goVersion := pin{name: "go", value: p.Go}
	jdk := pin{name: "jdk", value: p.JDK, allowsUpdates: true}
	gradleVersion := pin{name: "gradle.version", value: p.Gradle.Version}
	gradleChecksum := pin{name: "gradle.sha256", value: p.Gradle.SHA256}
	binaryVersion := pin{name: "binary.version", value: p.Binary.Version}
	wheelVersion := pin{name: "wheel.version", value: p.Wheel.Version}
	wheelChecksum := pin{name: "wheel.sha256", value: p.Wheel.SHA256}
	wheelName := wheelNamePattern(p.Wheel.Name)
	all := []rule{
		{pin: goVersion, appliesTo: isGoMod, pattern: goModVersion},
		{pin: goVersion, appliesTo: isWorkflow, pattern: yamlValuePattern("go-version")},
		{pin: jdk, appliesTo: isWorkflow, pattern: yamlValuePattern("java-version")},
		{pin: jdk, appliesTo: isBuildScript, pattern: toolchainJDK},
		{pin: jdk, appliesTo: isDaemonProperties, pattern: daemonJDK},
		{pin: gradleVersion, appliesTo: isWorkflow, pattern: yamlValuePattern("gradle-version")},
		{pin: gradleVersion, appliesTo: isWrapperProperties, pattern: wrapperVersion},
		{pin: gradleChecksum, appliesTo: isWrapperProperties, pattern: wrapperChecksum},
		{pin: binaryVersion, appliesTo: isBuildScript, pattern: pluginVersion},
		{pin: binaryVersion, appliesTo: isBuildScript, pattern: clientVersion},
		{pin: wheelVersion, appliesTo: mayNameWheel, pattern: wheelName + wheelVersionSuffix},
		{pin: wheelChecksum, appliesTo: mayNameWheel, pattern: wheelName + wheelChecksumSuffix},
	}
	return slices.DeleteFunc(all, func(r rule) bool { return r.pin.value == "" })
}

// yamlValuePattern returns the pattern whose first group is the value of key in a YAML file.
func yamlValuePattern(key string) string {
	const (
		expression = `\$\{\{.*`   // ${{ matrix.java }}
		flowList   = `\[[^\]]*\]` // [21, 25]
		// The following lines that start with a number: the items of a list, or the lines of a "|" or ">" text.
		block  = `[|>-]*(?:\n[ \t]*(?:- +)?["']?\d[^:\n]*$)+`
		scalar = `[^,}\n]+`
	)
	keyAndColon := `(?:^|[\s{,])["']?` + key + `["']?[ \t]*:[ \t]*`
	return `(?m)` + keyAndColon + `(` + expression + `|` + flowList + `|` + block + `|` + scalar + `)`
}

// wheelNamePattern returns the pattern for a wheel's name, where that is not the end of a longer one. As in pip, case
// is ignored, and "-", "_" and "." are the same.
func wheelNamePattern(name string) string {
	quotedSeparators := regexp.MustCompile(`(?:-|_|\\\.)+`)
	return `(?i)(?:^|[^\w-])` + quotedSeparators.ReplaceAllLiteralString(regexp.QuoteMeta(name), `[-_.]`)
}

// nameMatches reports whether the last element of file matches one of the wildcard patterns.
func nameMatches(file string, patterns ...string) bool {
	for _, pattern := range patterns {
		if matched, _ := path.Match(pattern, path.Base(file)); matched {
			return true
		}
	}
	return false
}

func isGoMod(file string) bool {
	return nameMatches(file, "go.mod")
}

func isBuildScript(file string) bool {
	return nameMatches(file, "*.gradle", "*.gradle.kts")
}

func isWrapperProperties(file string) bool {
	return nameMatches(file, "gradle-wrapper.properties")
}

func isDaemonProperties(file string) bool {
	return nameMatches(file, "gradle-daemon-jvm.properties")
}

func isWorkflow(file string) bool {
	return strings.HasPrefix(file, ".github/") && nameMatches(file, "*.yml", "*.yaml")
}

func mayNameWheel(file string) bool {
	return isWorkflow(file) || isBuildScript(file) ||
		nameMatches(file, "*.lock", "requirements*.txt", "gradle.properties")
}

// foundUse is a use as it is written.
type foundUse struct {
	text string
	line int
}

func (r rule) findUses(text string) []foundUse {
	var uses []foundUse
	for _, match := range regexp.MustCompile(r.pattern).FindAllStringSubmatchIndex(text, -1) {
		start, end := match[2], match[3] // The bounds of the first group.
		uses = append(uses, foundUse{text: text[start:end], line: 1 + strings.Count(text[:start], "\n")})
	}
	return uses
}

// literalValues splits a use in file into its values. It returns none for a use that is computed, such as
// ${{ matrix.java }}.
func literalValues(file, use string) []string {
	isPunctuation := func(r rune) bool { return strings.ContainsRune(" \t\n\"'[],|>", r) }
	var values []string
	for _, word := range strings.FieldsFunc(use, isPunctuation) {
		if isComputed(file, word) {
			return nil
		}
		if word != "-" { // That starts an item of a YAML list.
			values = append(values, word)
		}
	}
	return values
}

// isComputed reports whether a word of a use stands for a value that is only known when the file runs.
func isComputed(file, word string) bool {
	if strings.Contains(word, "$") {
		return true
	}
	if isWorkflow(file) { // In YAML, a bare word such as "latest" is a value. Elsewhere it is a variable.
		return false
	}
	const checksumDigits = 2 * sha256.Size
	isVersion := '0' <= word[0] && word[0] <= '9'
	return !isVersion && len(word) != checksumDigits
}

// withoutComments returns a file's text with its comments removed, and every line still at its number.
func withoutComments(file, text string) string {
	comment := `(?m)(?:^|[ \t])(?:#|//).*`
	if isBuildScript(file) { // Only these have /* */ comments. Elsewhere, /* is part of a path.
		comment = `(?m)(?:^|[ \t])(?://.*|/\*(?s:.*?)\*/)`
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return regexp.MustCompile(comment).ReplaceAllStringFunc(text, func(found string) string {
		return strings.Repeat("\n", strings.Count(found, "\n"))
	})
}
