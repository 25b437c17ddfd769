//go:build unix

package check_test

import (
	"cmp"
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"acceptance/acceptance-tools/internal/config/vocabulary"
	"acceptance/acceptance-tools/internal/suite/check"
	"acceptance/acceptance-tools/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the docs instead of comparing them")

// expectPage fails unless a page of the manual is what it should be.
func expectPage(t *testing.T, name, want string) {
	t.Helper()
	if path := testkit.Repo("docs", name); *update {
		testkit.Write(t, path, want)
	} else if testkit.Read(t, path) != want {
		t.Errorf("docs/%s is out of date; run `make generate`", name)
	}
}

// withTable puts a table between the comments <!-- name --> and <!-- end -->.
func withTable(t *testing.T, page, name, table string) string {
	t.Helper()
	before, rest, _ := strings.Cut(page, "<!-- "+name+" -->\n")
	_, after, ok := strings.Cut(rest, "<!-- end -->")
	if !ok {
		t.Fatalf("the page has no place for the table of %s", name)
	}
	return before + "<!-- " + name + " -->\n" + table + "<!-- end -->" + after
}

func TestDocsOfTags(t *testing.T) {
	table := "| tag | meaning | rule |\n|---|---|---|\n"
	for _, term := range vocabulary.Terms() {
		rule := ""
		if term.Valid != nil {
			rule = fmt.Sprintf("%s, as in `%s`", term.Rule, term.Example)
			testkit.Equal(t, term.Valid(strings.TrimPrefix(term.Example[1:], term.Prefix+":")), true)
		}
		table += fmt.Sprintf("| `%s` | %s | %s |\n", term.Form, term.Meaning, rule)
	}
	expectPage(t, "writing-scenarios.md", withTable(t, testkit.Read(t, testkit.Repo("docs", "writing-scenarios.md")), "tags", table))
}

// blocks returns the fenced blocks of some Markdown, by their language.
func blocks(markdown string) map[string]string {
	found := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(markdown, -1) {
		found[block[1]] = block[2]
	}
	return found
}

func runExample(t *testing.T, base, example map[string]string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	testkit.Write(t, "features/shop.feature", cmp.Or(example["gherkin"], base["gherkin"]))
	testkit.Write(t, "steps/Shop.java", strings.TrimSuffix(base["java"], "}\n")+example["java"]+"}\n")
	testkit.Write(t, "acceptance.json", cmp.Or(example["json"], "{}"))
	testkit.Succeed(t, exec.Command("sh", "-c", example["sh"]))
	output := run("check", "--features", "features", "--steps", "steps").Output()
	return output[:strings.LastIndex(output, "\n\n")+1]
}

func TestDocsOfCodes(t *testing.T) {
	sections := strings.Split(testkit.Read(t, testkit.Repo("docs", "codes.md")), "\n### ")
	base, codes := blocks(sections[0]), map[string]check.Code{}
	testkit.Equal(t, runExample(t, base, nil), "")
	for _, code := range check.Codes() {
		codes[code.Name] = code
	}
	table := "| code | severity | |\n|---|---|---|\n"
	for i, section := range sections[1:] {
		name, _, _ := strings.Cut(section, "\n")
		code, example := codes[name], blocks(section)
		delete(codes, name)
		output := runExample(t, base, example)
		// One cause gives one finding.
		testkit.Equal(t, regexp.MustCompile(`(?:error|warning|info) [A-Z_]+:`).FindAllString(output, -1), []string{fmt.Sprintf("%s %s:", code.Severity, name)})
		sections[i+1] = strings.Replace(section, "```text\n"+example["text"], "```text\n"+output, 1)
		severity := string(code.Severity) + map[bool]string{true: ", fixed"}[code.Fixed]
		table += fmt.Sprintf("| [`%s`](#%s) | %s | %s |\n", name, strings.ToLower(name), severity, regexp.MustCompile(`@\S+`).ReplaceAllString(code.Summary, "`$0`"))
	}
	for name := range codes {
		t.Errorf("docs/codes.md has no section for %s", name)
	}
	expectPage(t, "codes.md", withTable(t, strings.Join(sections, "\n### "), "codes", table))
}
