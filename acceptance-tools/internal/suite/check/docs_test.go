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
	path := testkit.Repo("docs", name)
	if *update {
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
			value := strings.TrimPrefix(strings.TrimPrefix(term.Example, "@"), term.Prefix+":")
			testkit.Equal(t, term.Valid(value), true)
		}
		table += fmt.Sprintf("| `%s` | %s | %s |\n", term.Form, term.Meaning, rule)
	}
	page := testkit.Read(t, testkit.Repo("docs", "writing-scenarios.md"))
	expectPage(t, "writing-scenarios.md", withTable(t, page, "tags", table))
}

// blocks returns the fenced blocks of some Markdown, by their language.
func blocks(markdown string) map[string]string {
	found := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(markdown, -1) {
		language, content := block[1], block[2]
		found[language] = content
	}
	return found
}

// runExample returns what the check prints for the blocks of an example, without the summary. Its feature replaces that
// of the base, and its Java joins the base's class.
func runExample(t *testing.T, base, example map[string]string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	testkit.Write(t, "features/shop.feature", cmp.Or(example["gherkin"], base["gherkin"]))
	testkit.Write(t, "steps/Shop.java", strings.TrimSuffix(base["java"], "}\n")+example["java"]+"}\n")
	testkit.Write(t, "acceptance.json", cmp.Or(example["json"], "{}"))
	testkit.Succeed(t, exec.Command("sh", "-c", example["sh"]))
	output := run("check", "--features", "features", "--steps", "steps").Output()
	blankLineBeforeSummary := strings.LastIndex(output, "\n\n") + 1
	return output[:blankLineBeforeSummary]
}

// tableRow returns a code's row in the table at the top of docs/codes.md.
func tableRow(code check.Code) string {
	severity := string(code.Severity)
	if code.Fixed {
		severity += ", fixed"
	}
	summary := regexp.MustCompile(`@\S+`).ReplaceAllString(code.Summary, "`$0`")
	return fmt.Sprintf("| [`%s`](#%s) | %s | %s |\n", code.Name, strings.ToLower(code.Name), severity, summary)
}

func TestDocsOfCodes(t *testing.T) {
	const heading = "\n### "
	introduction, sections, _ := strings.Cut(testkit.Read(t, testkit.Repo("docs", "codes.md")), heading)
	base := blocks(introduction)
	testkit.Equal(t, runExample(t, base, nil), "")

	undocumented := map[string]check.Code{}
	for _, code := range check.Codes() {
		undocumented[code.Name] = code
	}
	findingLabel := regexp.MustCompile(`(?:error|warning|info) [A-Z_]+:`)
	page := introduction
	table := "| code | severity | |\n|---|---|---|\n"
	for section := range strings.SplitSeq(sections, heading) {
		name, _, _ := strings.Cut(section, "\n")
		code := undocumented[name]
		delete(undocumented, name)
		example := blocks(section)
		output := runExample(t, base, example)
		// One cause gives one finding.
		testkit.Equal(t, findingLabel.FindAllString(output, -1), []string{fmt.Sprintf("%s %s:", code.Severity, name)})
		page += heading + strings.Replace(section, "```text\n"+example["text"], "```text\n"+output, 1)
		table += tableRow(code)
	}
	for name := range undocumented {
		t.Errorf("docs/codes.md has no section for %s", name)
	}
	expectPage(t, "codes.md", withTable(t, page, "codes", table))
}
