package report_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/report"
	"acceptance/acceptance-tools/internal/testkit"
	"acceptance/acceptance-tools/internal/testkit/browser"
)

const (
	phone, laptop = 390, 1280
	names         = "#list .name"
	openRow       = "#list > [open]"
)

// addressOf saves a report's page.
func addressOf(t *testing.T, r report.Report) string {
	t.Helper()
	page, err := r.HTML()
	testkit.Must(t, err)
	file := filepath.Join(t.TempDir(), "report.html")
	testkit.Write(t, file, page)
	return "file://" + file
}

// startBrowser fails the test if a page has an error, or loads anything.
func startBrowser(t *testing.T) *browser.Tab {
	tab := browser.Start(t)
	t.Cleanup(func() { testkit.Equal(t, tab.Incidents, nil) })
	return tab
}

// open clicks on a scenario, and waits for its details.
func open(tab *browser.Tab, name string) {
	tab.Click(names, name)
	tab.Until(fmt.Sprintf(`all("#list > [open]").some(row => row.textContent.includes(%q) && row.children.length > 1)`, name))
}

// openEverything opens each thing that can be, also inside what it has opened.
func openEverything(tab *browser.Tab) {
	tab.Until(`all("details").map(node => node.open || !(node.open = true)).every(Boolean)
		&& all(".row").every(row => row.children.length > 1) && !document.querySelector("details:not([open])")`)
}

func requireNoOverflow(t *testing.T, tab *browser.Tab) {
	t.Helper()
	testkit.Equal(t, browser.Eval[int](tab, `document.documentElement.scrollWidth - document.documentElement.clientWidth`), 0)
	testkit.Equal(t, browser.Eval[[]string](tab,
		`all(".state").filter(node => node.getBoundingClientRect().right > innerWidth).map(node => node.textContent)`), []string{})
}

func TestARedNightAsItsReadersSeeIt(t *testing.T) {
	tab := startBrowser(t)
	address := addressOf(t, twelfthNight(t))
	for name, read := range map[string]func(*testing.T, *browser.Tab){
		"the verdict":            readTheVerdict,
		"what is red":            chooseWhatIsRed,
		"a failure":              readAFailure,
		"a diff and a screen":    readADiffAndAScreen,
		"the history":            readTheHistory,
		"a link":                 followALink,
		"the filter":             filterGoBackAndReload,
		"a promise":              openAPromise,
		"the keyboard":           useTheKeyboard,
		"a phone, and the night": useAPhone,
	} {
		t.Run(name, func(t *testing.T) {
			tab.In(t).Emulate(laptop, "light")
			tab.Visit(address)
			read(t, tab)
		})
	}
}

func readTheVerdict(t *testing.T, tab *browser.Tab) {
	tab.Screenshot("red-night")
	testkit.Equal(t, browser.Eval[string](tab, "document.title"), "Acceptance: not passed")
	testkit.Equal(t, tab.Text("h1"), "4 gating failures, 3 new")
	testkit.Contains(t, tab.Text("#facts"), "2026-03-12 02:17 UTC", "commit c0ffee12", "baseline: the history up to 2026-03-11", "c0ffee11")
	testkit.Equal(t, tab.Texts("#failures a"), []string{"cart case 4", "cart case 5", "cart case 6", "cart case 3"})
	testkit.Equal(t, tab.Texts("#failures .state"), []string{"new", "new", "new", "failed before"})
	testkit.Contains(t, tab.Text("header"), "cart.feature:11, on linux: the command failed")
	testkit.Lacks(t, tab.Text("header"), "NOT_PASSED", "SCENARIO_FAILED", "voucher")
}

func chooseWhatIsRed(t *testing.T, tab *browser.Tab) {
	testkit.Equal(t, tab.Texts("#groups button"),
		[]string{"All 20", "Gating failures 4", "New 3", "Flaky 1", "Failing drafts 6", "Fixed 1", "Passed 10"})
	testkit.Equal(t, browser.Eval[int](tab, `all("#list > .row").filter(row => row.querySelector(".bad.state")).length`), 4)
	tab.Click("#groups button", "Gating failures")
	testkit.Equal(t, tab.Texts(names), []string{"cart case 4", "cart case 5", "cart case 6", "cart case 3"})
	tab.Click("#groups button", "Failing drafts")
	testkit.Equal(t, len(tab.Texts(names)), 6)
	openEverything(tab)
	testkit.Equal(t, tab.Texts("#list .bad"), []string{})
	testkit.Equal(t, tab.Texts("#legs .draft"), []string{"failed"})
}

func readAFailure(t *testing.T, tab *browser.Tab) {
	tab.Click("#failures a", "cart case 5")
	tab.Until(`all(".details").length`)
	tab.Screenshot("failure")
	details := tab.Text(".details")
	testkit.Contains(t, details, "gradle acceptanceRun --scenario cart.feature:11", "Then it succeeds failed", "exited 3", "the till is locked")
	testkit.Lacks(t, details, "in stock") // That command succeeded, and is closed.
	testkit.Equal(t, strings.Count(details, "$ shop pay"), 1)
	testkit.Equal(t, browser.Eval[bool](tab, `all("pre").every(block => block.getBoundingClientRect().bottom < innerHeight)`), true)
	testkit.Equal(t, browser.Eval[bool](tab, `const out = all("pre")[0]; out.scrollTop + out.clientHeight >= out.scrollHeight - 1`), true)

	tab.Click(".attached > summary", "shop stock")
	testkit.Contains(t, tab.Text(".details"), "in stock")
	testkit.Equal(t, browser.Eval[bool](tab, `all("pre").every(block => block.clientHeight < innerHeight / 2)`), true)
}

func readADiffAndAScreen(t *testing.T, tab *browser.Tab) {
	open(tab, "cart case 4")
	tab.Screenshot("diff")
	testkit.Equal(t, tab.Texts(".removed"), []string{"--- expected", "-total: 4"})
	testkit.Equal(t, tab.Texts(".added"), []string{"+++ stdout", "+total: 3"})
	testkit.Equal(t, strings.Count(tab.Text(".details"), "$ shop total"), 1)
	open(tab, "Greeting")
	tab.Screenshot("screen")
	testkit.Contains(t, tab.Text(".screen"), "│ Name? Jo │")
}

func readTheHistory(t *testing.T, tab *browser.Tab) {
	open(tab, "cart case 3")
	testkit.Contains(t, tab.Text(".details"), "failing since 2026-03-09 at commit c0ffee09; last passed 2026-03-08 at commit c0ffee08")
	testkit.Equal(t, tab.Texts(".chart > *"), append(make([]string, 8), "✕", "✕", "✕", "✕"))
	testkit.Equal(t, browser.Eval[string](tab, `all(".chart > a")[8].href`), "https://ci.example/runs/9")

	tab.Click("#groups button", "Flaky")
	testkit.Equal(t, tab.Texts(names), []string{"cart case 2"})
	testkit.Equal(t, browser.Eval[string](tab, `[...all(".strip")[2].children].map(night => night.className[0]).join("")`), "bggbggbggbgg")
	open(tab, "cart case 2")
	tab.Screenshot("flaky")
	testkit.Contains(t, tab.Text(".run[open]"), "windows", "Flaky: it keeps flipping", "Failed on 4 of the last 12 nights")

	// The longest time fills its bar.
	tab.Click("#groups button", "All")
	browser.Eval[any](tab, `document.getElementById("order").focus()`)
	tab.Press("S")
	testkit.Equal(t, tab.Texts(names)[:2], []string{"Greeting", "cart case 13"})
	widths := browser.Eval[[]float64](tab, `all("#list .bar > *").map(bar => bar.offsetWidth / bar.parentElement.offsetWidth)`)
	testkit.Equal(t, widths[0] == 1 && widths[1] < 0.5 && widths[1] > 0.3, true)
}

func followALink(t *testing.T, tab *browser.Tab) {
	open(tab, "cart case 13")
	link := browser.Eval[string](tab, `all(".rerun a")[0].href`)
	testkit.Equal(t, browser.Eval[string](tab, `location.href`), link)
	tab.Visit(link)
	tab.Until(`all(".details").length`)
	testkit.Equal(t, tab.Texts(openRow+" .name"), []string{"cart case 13"})
	testkit.Contains(t, tab.Text(".details"), "$ shop add tea", "added tea")
	testkit.Equal(t, browser.Eval[bool](tab, `const top = all(".details")[0].getBoundingClientRect().top; 0 < top && top < innerHeight`), true)
	tab.Visit(link + "0")
	testkit.Equal(t, tab.Text("#count"), "The linked scenario is not in this report.")
}

func filterGoBackAndReload(t *testing.T, tab *browser.Tab) {
	tab.Click("#groups button", "Gating failures")
	tab.Click("#filter", "")
	tab.Type("CART case 3") // "cart case 1" is on line 3, and "cart case 6" on line 13.
	requireTheFilter := func() {
		t.Helper()
		tab.Until(`all("#list .name").length === 1`)
		testkit.Equal(t, tab.Texts(names), []string{"cart case 3"})
		testkit.Equal(t, browser.Eval[string](tab, `document.getElementById("filter").value`), "CART case 3")
		testkit.Equal(t, tab.Texts("[aria-pressed=true]"), []string{"Gating failures 4"})
	}
	requireTheFilter()
	tab.Reload()
	requireTheFilter()
	tab.Click("#slowest a", "Greeting")
	tab.Until(`all(".screen").length`)
	browser.Eval[any](tab, `history.back()`)
	requireTheFilter()

	tab.Click("#groups button", "All")
	testkit.Equal(t, tab.Texts(names), []string{"cart case 3"}) // And not "cart case 13".
	browser.Eval[any](tab, `document.getElementById("filter").select()`)
	tab.Type("cart.feature:3")
	testkit.Equal(t, tab.Texts(names), []string{"cart case 1"})
	tab.Type(" (")
	testkit.Equal(t, tab.Text("#count"), "Nothing matches.")
}

func openAPromise(t *testing.T, tab *browser.Tab) {
	testkit.Equal(t, browser.Eval[string](tab, `all("#promises .state").map(state => state.className).join()`),
		"state bad,state bad,state bad,state good,state good,state good")
	tab.Click("#promises .name", "P-1")
	tab.Until(`all(".members a").length === 6`)
	tab.Screenshot("promise")
	tab.Click(".members a", "cart case 1")
	tab.Until(`all(".details").length`)
	testkit.Equal(t, tab.Texts(openRow+" .name"), []string{"cart case 1"})
}

func useTheKeyboard(t *testing.T, tab *browser.Tab) {
	tab.Press("Tab", "Tab", "Enter") // The second of the named failures.
	tab.Until(`all(".details").length`)
	testkit.Equal(t, tab.Texts(":focus .name"), []string{"cart case 5"})
	// Copy, the link, two systems and two commands come before the long output.
	tab.Press(slices.Repeat([]string{"Tab"}, 7)...)
	testkit.Contains(t, tab.Text("pre:focus"), "counted")

	tab.Press("/")
	tab.Type("greet")
	tab.Press("Tab", "Tab", "Enter")
	tab.Until(`all(".screen").length`)
	testkit.Equal(t, browser.Eval[string](tab, `getComputedStyle(document.activeElement).outlineStyle`), "solid")
}

func useAPhone(t *testing.T, tab *browser.Tab) {
	backgrounds := map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(17, 21, 27)"}
	tab.Emulate(phone, "dark")
	tab.Screenshot("phone-top")
	open(tab, "cart case 4")
	tab.Screenshot("phone-open")
	openEverything(tab)
	for scheme, background := range backgrounds {
		tab.Emulate(phone, scheme)
		requireNoOverflow(t, tab)
		testkit.Equal(t, browser.Eval[string](tab, `getComputedStyle(document.body).backgroundColor`), background)
		testkit.Equal(t, browser.Eval[[]string](tab, testkit.Read(t, "testdata/contrast.js")), []string{})
	}
	browser.Eval[any](tab, `document.getElementById("legs").scrollIntoView()`)
	tab.Screenshot("phone-legs")
}

func TestAnIncompleteNightInWhichAllThatRanPassed(t *testing.T) {
	tab := startBrowser(t)
	n := shopNight(2)
	tab.Visit(addressOf(t, report.Build(report.Request{
		Bundles: []string{n.leg(t, "linux", "gating", "1/2"), n.leg(t, "linux", "gating", "2/2"), n.leg(t, "windows", "gating", "1/2")},
		Systems: []string{"linux, darwin", " windows"},
	})))
	tab.Screenshot("incomplete-night")
	testkit.Equal(t, tab.Text("#verdict"), "Acceptance: not passed")
	testkit.Equal(t, tab.Text("header.unknown h1"), "Incomplete, although all that ran has passed")
	testkit.Equal(t, tab.Texts("#causes li"), []string{"Missing: all of darwin", "Missing: shard 2/2 of gating on windows; that pass has 7 more scenarios than its shards here"})
	testkit.Equal(t, tab.Texts("#groups button"), []string{"All 20", "Without a result 14", "Not run by a gate 6"})
	testkit.Equal(t, tab.Texts("#list .system")[:6],
		[]string{"darwin missing", "linux passed", "windows passed", "darwin missing", "linux passed", "windows missing"})
	testkit.Equal(t, tab.Texts("#legs .state"), []string{"missing", "passed", "passed", "passed", "missing"})
	testkit.Equal(t, browser.Eval[string](tab, `all("#promises .state").slice(0, 3).map(state => state.textContent).join()`),
		"missing,passed,not run")

	tab.Visit(addressOf(t, report.Unfinished(time.Now())))
	testkit.Equal(t, tab.Text("h1"), "Incomplete")
	testkit.Contains(t, tab.Text("#causes"), "has not ended")
}

func TestHostileTextInEveryFieldStaysText(t *testing.T) {
	const hostile = `</script><!--<script>"'><img/src=x/onerror=alert(1)>{{.}}${x}&lt;`
	long := hostile + "\x1b[2J\u202e\u2028" + strings.Repeat("W", 300)
	n := night{
		commit: hostile, runURL: "javascript:alert(1)", file: `<img src=x onerror=alert(1)>'&.feature`,
		feature: fmt.Sprintf("Feature: %[1]s\n@promise:%[2]s\nScenario Outline: %[1]s\nExamples:\n|%[1]s|\n|%[1]s|\n"+
			"@wip @wip-owner:%[2]s @wip-since:%[2]s\nScenario: %[1]s\n@manual\nScenario: __proto__\n", long, hostile),
		steps: func(pass.Planned, string) []step {
			return []step{
				ran(long, long, "--- stdout\n"+long+"\n--- screen\n"+long),
				{text: long, status: "failed", message: "--- " + long + "\n+++ " + long, attached: [][2]string{{long, long + "!"}}},
			}
		},
	}
	tab := startBrowser(t)
	n.number = 1
	earlier := n.leg(t, hostile, "gating", "")
	n.number = 2
	tab.Visit(addressOf(t, report.Build(report.Request{
		Bundles: []string{n.leg(t, hostile, "gating", ""), n.leg(t, hostile, "wip", ""), hostile},
		History: historyOf(t, earlier), Systems: []string{long},
	})))
	tab.Screenshot("hostile")
	tab.Emulate(phone, "light")
	openEverything(tab)
	requireNoOverflow(t, tab)
	for _, place := range []string{"#causes", "#failures", names, ".place", ".system", ".step .head", "pre.output", "pre.screen",
		"pre.message", "pre.trace", ".attached code", "#legs", "#slowest", ".aside"} {
		testkit.Contains(t, tab.Text(place), hostile)
	}
	testkit.Contains(t, tab.Text(".rerun code"), `--scenario '<img src=x onerror=alert(1)>'\''&.feature:6'`)
	testkit.Lacks(t, browser.Eval[string](tab, `document.body.innerText`), "\x1b")
	testkit.Equal(t, browser.Eval[int](tab, `document.querySelectorAll("img, [onerror], a:not([href^='#'])").length`), 0)
	tab.Until(`all(".members a").length === 1`)
}

func TestALargeSuiteIsDrawnAFewRowsAtATime(t *testing.T) {
	tab := startBrowser(t)
	n := night{number: 1, feature: "Feature: Many\n", steps: func(scenario pass.Planned, _ string) []step {
		return []step{ran("shop "+scenario.Name, "exited 0", "")}
	}}
	for i := range 250 {
		n.feature += fmt.Sprintf("Scenario: number %d\n", i+1)
	}
	tab.Visit(addressOf(t, report.Build(report.Request{Bundles: []string{n.leg(t, "linux", "gating", "")}})))
	tab.Screenshot("green")
	testkit.Equal(t, tab.Text("header.good h1"), "250 gating scenarios passed")
	testkit.Equal(t, len(tab.Texts(names)), 100)
	tab.Click("#more", "Show 100 more")
	tab.Click("#more", "Show 50 more")
	testkit.Equal(t, len(tab.Texts(names)), 250)
	testkit.Equal(t, tab.Texts("#more"), []string{})

	open(tab, "number 237")
	tab.Reload()
	tab.Until(`all(".details").length`)
	testkit.Equal(t, len(tab.Texts(names)), 100)
	testkit.Contains(t, tab.Text(".details"), "$ shop number 237")
}
