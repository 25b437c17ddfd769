package pins

import (
	"path"
	"regexp"
	"strings"
)

// A rule finds the uses of one pin in one kind of file.
type rule struct {
	pin    string
	pinned string
	in     func(file string) bool
	// pattern's first group is the use. It may hold several values, as a YAML list does.
	pattern string
}

func named(patterns ...string) func(string) bool {
	return func(file string) bool {
		for _, pattern := range patterns {
			if matched, _ := path.Match(pattern, path.Base(file)); matched {
				return true
			}
		}
		return false
	}
}

func isBuild(file string) bool {
	return named("*.gradle", "*.gradle.kts")(file)
}

func isWorkflow(file string) bool {
	return strings.HasPrefix(file, ".github/") && named("*.yml", "*.yaml")(file)
}

// yamlKey matches a key's value: the rest of its line, and the items of a block list or block scalar below it.
func yamlKey(key string) string {
	return `(?m)(?:^|[\s{,])["']?` + key + `["']?[ \t]*:[ \t]*(\$\{\{.*|\[[^\]]*\]|[|>-]*(?:\n[ \t]*(?:- +)?["']?\d[^:\n]*$)+|[^,}\n]+)`
}

func (p Pins) rules() []rule {
	wrapper, build := named("gradle-wrapper.properties"), isBuild
	wheelUser := func(file string) bool {
		return isWorkflow(file) || build(file) || named("*.lock", "requirements*.txt", "gradle.properties")(file)
	}
	wheel := `(?i)(?:^|[^\w-])` + regexp.MustCompile(`(?:-|_|\\\.)+`).ReplaceAllLiteralString(regexp.QuoteMeta(p.Wheel.Name), `[-_.]`)
	return []rule{
		{"go", p.Go, named("go.mod"), `(?m)\A(?:(?s:.*)^toolchain go|(?s:.*)^go )(\S+)`},
		{"go", p.Go, isWorkflow, yamlKey("go-version")},
		{"jdk", p.JDK, isWorkflow, yamlKey("java-version")},
		{"jdk", p.JDK, build, `(?:JavaLanguageVersion\.of|jvmToolchain)\(\s*([^)]+)\)`},
		{"jdk", p.JDK, named("gradle-daemon-jvm.properties"), `(?m)^toolchainVersion\s*=\s*(\S+)`},
		{"gradle.version", p.Gradle.Version, isWorkflow, yamlKey("gradle-version")},
		{"gradle.version", p.Gradle.Version, wrapper, `(?m)^distributionUrl\s*=.*gradle-(\d[^/]*)-(?:bin|all)\.zip`},
		{"gradle.sha256", p.Gradle.SHA256, wrapper, `(?m)^distributionSha256Sum\s*=\s*(\S+)`},
		{"binary.version", p.Binary.Version, build, `\bid\(?\s*["']acceptance-tools["']\s*\)?\s*\.?version\(?\s*["']?([^"'\s)]+)`},
		{"binary.version", p.Binary.Version, build, `["']acceptance-tools:driver:([^"']+)`},
		{"wheel.version", p.Wheel.Version, wheelUser, wheel + `(?:==|-)(\d[\w.!+]*)`},
		{"wheel.sha256", p.Wheel.SHA256, wheelUser, wheel + `==\S+[\s\\]+--hash=sha256:(\w+)`},
	}
}

// agrees allows a JDK to be named more exactly than its pin.
func (r rule) agrees(value string) bool {
	return strings.EqualFold(value, r.pinned) || r.pin == "jdk" && strings.HasPrefix(value, r.pinned+".")
}

// values splits a use into its values. It returns none for a use that is computed, such as ${{ matrix.java }}.
func values(use string, inWorkflow bool) []string {
	found := strings.FieldsFunc(use, func(r rune) bool { return strings.ContainsRune(" \t\n\"'[],|>", r) })
	kept := found[:0]
	for _, value := range found {
		if strings.Contains(value, "$") || !inWorkflow && strings.Trim(value[:1], "0123456789") != "" && len(value) != 64 {
			return nil
		}
		if value != "-" {
			kept = append(kept, value)
		}
	}
	return kept
}

// withoutComments blanks the comments of every kind of file that has a rule, and keeps the lines where they are.
func withoutComments(file, text string) string {
	comment := regexp.MustCompile(`(?m)(?:^|[ \t])(?:#|//).*`)
	if isBuild(file) { // Elsewhere, /* is part of a path.
		comment = regexp.MustCompile(`(?m)(?:^|[ \t])(?://.*|/\*(?s:.*?)\*/)`)
	}
	return comment.ReplaceAllStringFunc(strings.ReplaceAll(text, "\r\n", "\n"), func(found string) string {
		return strings.Repeat("\n", strings.Count(found, "\n"))
	})
}
