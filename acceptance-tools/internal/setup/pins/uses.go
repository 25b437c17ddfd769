package pins

import (
	"crypto/sha256"
	"path"
	"regexp"
	"slices"
	"strings"

	"acceptance/acceptance-tools/internal/setup/catalogue"
)

// pin is one version or checksum in pins.json.
type pin struct {
	// name is its key, such as "gradle.version".
	name  string
	value string
	// allowsUpdates lets a use be more exact than the pin, as 25.0.1 is than 25.
	allowsUpdates bool
	// suitesOnly says that the rest of a repository may use another value.
	suitesOnly bool
}

func (p pin) allows(value string) bool {
	isUpdate := strings.HasPrefix(value, p.value+".")
	return strings.EqualFold(value, p.value) || (p.allowsUpdates && isUpdate)
}

// A rule finds the uses of one pin in one kind of file.
type rule struct {
	pin       pin
	appliesTo func(file string) bool
	find      finder
}

// A finder returns the uses in a file's text, or why it cannot tell them.
type finder func(text string) ([]foundUse, error)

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
	moduleVersion = `["']acceptance-tools:(?:driver|plugin|acceptance-tools\.gradle\.plugin):([^"':@]+)`
	// "acceptance-tools:driver:" + version
	joinedVersion = `["']acceptance-tools:driver:["']\s*\+\s*["']?([\w.-]+)`
	// ("acceptance-tools", "driver", "0.1.0"), or the same with .version("0.1.0") or .versionRef("tools") after the name
	clientArguments = `["']acceptance-tools["']\s*,\s*["']driver["']\s*(?:,|\)\s*\.version(?:Ref)?\()\s*["']?([^"'\s,)]+)`
	// plugin("tools", "acceptance-tools").version("0.1.0"), in a catalogue that the settings declare
	pluginArguments = `\bplugin\([^(),]+,\s*["']acceptance-tools["']\s*\)\s*\.version(?:Ref)?\(\s*["']?([^"'\s)]+)`
	// ("acceptance-tools:driver") { version { strictly("0.1.0") } }, or the same with the group and the name apart
	clientRichVersion = `["']acceptance-tools(?::|["']\s*,[^"'\n]*["'])driver["']\s*\)\s*\{[^{}]*\bversion\s*\{` +
		`\s*(?:strictly|require|prefer)[\s(]*["']?([^"'\s)]+)`
	// <groupId>acceptance-tools</groupId> <artifactId>driver</artifactId> <version>0.1.0</version>
	clientInPOM = `<groupId>acceptance-tools</groupId>\s*<artifactId>driver</artifactId>` +
		`(?:\s*<\w+>[^<]*</\w+>)*?\s*<version>([^<]+)`
	// After the wheel's name: ==1.0, or -1.0 in the name of a file
	wheelVersionSuffix = `(?:==|-)(\d[\w.!+]*)`
	// After the wheel's name: ==1.0 --hash=sha256:b266d5ff...
	wheelChecksumSuffix = `==\S+[\s\\]+--hash=sha256:(\w+)`
)

// rules returns the rules for all that is pinned.
func (p Pins) rules() []rule {
	goVersion := pin{name: "go", value: p.Go}
	jdk := pin{name: "jdk", value: p.JDK, allowsUpdates: true, suitesOnly: true}
	gradleVersion := pin{name: "gradle.version", value: p.Gradle.Version, suitesOnly: true}
	gradleChecksum := pin{name: "gradle.sha256", value: p.Gradle.SHA256, suitesOnly: true}
	binaryVersion := pin{name: "binary.version", value: p.Binary.Version}
	wheelVersion := pin{name: "wheel.version", value: p.Wheel.Version}
	wheelChecksum := pin{name: "wheel.sha256", value: p.Wheel.SHA256}
	wheelName := wheelNamePattern(p.Wheel.Name)
	all := []rule{
		{pin: goVersion, appliesTo: isGoMod, find: matching(goModVersion)},
		{pin: goVersion, appliesTo: isWorkflow, find: matching(yamlValuePattern("go-version"))},
		{pin: jdk, appliesTo: isWorkflow, find: matching(yamlValuePattern("java-version"))},
		{pin: jdk, appliesTo: isBuildScript, find: matching(toolchainJDK)},
		{pin: jdk, appliesTo: isDaemonProperties, find: matching(daemonJDK)},
		{pin: gradleVersion, appliesTo: isWorkflow, find: matching(yamlValuePattern("gradle-version"))},
		{pin: gradleVersion, appliesTo: isWrapperProperties, find: matching(wrapperVersion)},
		{pin: gradleChecksum, appliesTo: isWrapperProperties, find: findWrapperChecksum},
		{pin: binaryVersion, appliesTo: isBuildScript, find: matching(pluginVersion)},
		{pin: binaryVersion, appliesTo: isBuildScript, find: matching(moduleVersion)},
		{pin: binaryVersion, appliesTo: isBuildScript, find: matching(joinedVersion)},
		{pin: binaryVersion, appliesTo: isBuildScript, find: matching(clientArguments)},
		{pin: binaryVersion, appliesTo: isBuildScript, find: matching(pluginArguments)},
		{pin: binaryVersion, appliesTo: isBuildScript, find: matching(clientRichVersion)},
		{pin: binaryVersion, appliesTo: isBuildScript, find: findInMapNotation},
		{pin: binaryVersion, appliesTo: isCatalogue, find: findInCatalogue},
		{pin: binaryVersion, appliesTo: isPOM, find: matching(clientInPOM)},
		{pin: wheelVersion, appliesTo: mayNameWheel, find: matching(wheelName + wheelVersionSuffix)},
		{pin: wheelChecksum, appliesTo: mayNameWheel, find: matching(wheelName + wheelChecksumSuffix)},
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

func isProjectScript(file string) bool {
	return nameMatches(file, "build.gradle", "build.gradle.kts")
}

func isCatalogue(file string) bool {
	return nameMatches(file, "*"+catalogue.Suffix)
}

func isPOM(file string) bool {
	return nameMatches(file, "pom.xml")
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

// matching returns the function that finds the first group of a regular expression. That may hold several values, as a
// YAML list does.
func matching(pattern string) finder {
	return func(text string) ([]foundUse, error) {
		var uses []foundUse
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(text, -1) {
			start, end := match[2], match[3] // The bounds of the first group.
			uses = append(uses, foundUse{text: text[start:end], line: lineAt(text, start)})
		}
		return uses, nil
	}
}

// findWrapperChecksum finds the checksum of a wrapper's -bin.zip. That of -all.zip is not the pinned file's.
func findWrapperChecksum(text string) ([]foundUse, error) {
	if strings.Contains(text, "-all.zip") {
		return nil, nil
	}
	return matching(wrapperChecksum)(text)
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:offset], "\n")
}

// literalValues splits a use in file into its values. It returns none for a use that is computed, such as
// ${{ matrix.java }}.
func literalValues(file, use string) []string {
	if !isWorkflow(file) {
		use = catalogue.WithoutStrictMark(use)
		if catalogue.IsRange(use) && !strings.Contains(use, "$") {
			return []string{use}
		}
	}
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
	if isCatalogue(file) { // Its parser knows a comment from a "#" in a string.
		return text
	}
	comment := `(?m)(?:^|[ \t])(?:#|//).*`
	if isBuildScript(file) { // Only these have /* */ comments. Elsewhere, /* is part of a path.
		comment = `(?m)(?:^|[ \t])(?://.*|/\*(?s:.*?)\*/)`
	}
	if isPOM(file) {
		comment = `<!--(?s:.*?)-->`
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return regexp.MustCompile(comment).ReplaceAllStringFunc(text, func(found string) string {
		return strings.Repeat("\n", strings.Count(found, "\n"))
	})
}
