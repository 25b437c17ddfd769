package report_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/cucumber"
	"acceptance/acceptance-tools/internal/evidence"
	"acceptance/acceptance-tools/internal/evidence/history"
	"acceptance/acceptance-tools/internal/evidence/pass"
	"acceptance/acceptance-tools/internal/evidence/report"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/testkit"
)

// night makes the bundles of a nightly run, with steps and commands as the client attaches them.
type night struct {
	// number counts the days from 1 March 2026, and gives the commit unless that is set.
	number  int
	commit  string
	file    string
	feature string
	// steps returns what a scenario did on a system.
	steps  func(scenario pass.Planned, system string) []step
	runURL string
}

type step struct {
	text, status, message string
	ms                    int
	// attached has a name and a text for each attachment.
	attached [][2]string
}

func ran(line, status, output string) step {
	return step{text: `I run "` + line + `"`, ms: 40, attached: [][2]string{{line, "$ " + line + "\n" + status + " after 38 ms\n" + output}}}
}

func statusOf(steps []step) string {
	for _, s := range steps {
		if s.status != "" {
			return s.status
		}
	}
	return "passed"
}

// leg returns the bundle of one shard, or of the whole pass for "".
func (n night) leg(t *testing.T, system, passName, shardText string) string {
	t.Helper()
	dir, file := t.TempDir(), cmp.Or(n.file, "cart.feature")
	root := filepath.Join(dir, "out")
	testkit.Write(t, filepath.Join(dir, file), n.feature)
	p, err := pass.Resolve(&config.Config{}, passName, "")
	testkit.Must(t, err)
	shard, err := pass.ParseShard(shardText)
	testkit.Must(t, err)
	plan, _, err := pass.Leg{Pass: p, Dir: dir, Shard: shard}.Plan(features.Load([]string{dir}, cucumber.Profile{}).Scenarios)
	testkit.Must(t, err)
	setup := evidence.Setup{
		Kind: evidence.Cucumber, Pass: p, Shard: shard, Witness: true,
		Subject: evidence.Subject{
			OS: system, Commit: cmp.Or(n.commit, fmt.Sprintf("c0ffee%02d", n.number)), CLIVersion: "2.1",
			RunID: fmt.Sprint(n.number, "-1"), RunURL: n.runURL,
		},
		StartedAt: time.Date(2026, time.March, n.number, 2, 17, shard.Index, 0, time.UTC),
	}
	testkit.Must(t, evidence.Announce(root, setup, plan, nil))

	var statuses []string
	stream := fmt.Sprintf(`{"testRunStarted":{"timestamp":{"seconds":%d}}}`+"\n", time.Now().Unix())
	for i, scenario := range plan.Scenarios {
		steps := n.steps(scenario, system)
		statuses = append(statuses, scenario.Place()+"="+statusOf(steps))
		stream += messagesOf(i+1, scenario, steps)
	}
	testkit.Must(t, testkit.WriteResults(filepath.Join(root, p.Name), statuses...))
	stream += fmt.Sprintf(`{"testRunFinished":{"success":%t}}`+"\n", !strings.Contains(strings.Join(statuses, ""), "=failed"))
	testkit.Write(t, filepath.Join(root, p.Name, cucumber.MessagesFile), stream)
	_, err = evidence.Complete(root, p.Name, evidence.RunnerSuccess, nil)
	testkit.Must(t, err)
	return root
}

// messagesOf returns Cucumber's messages for a scenario. Its test case has the id that testkit.WriteResults gives it.
func messagesOf(number int, scenario pass.Planned, steps []step) string {
	type object = map[string]any
	var stream strings.Builder
	add := func(kind string, body object) { _ = json.NewEncoder(&stream).Encode(object{kind: body}) }
	id, ms := fmt.Sprint("c", number), 0
	now := func() object { return object{"seconds": 1_000_000 + ms/1000, "nanos": ms % 1000 * 1_000_000} }
	var written, pickled, tested []object
	for i, s := range steps {
		stepID := fmt.Sprint(id, "-", i)
		written = append(written, object{"id": stepID, "keyword": []string{"When ", "Then "}[min(i, 1)]})
		pickled = append(pickled, object{"id": stepID, "text": s.text, "astNodeIds": []string{stepID}})
		tested = append(tested, object{"id": stepID, "pickleStepId": stepID})
	}
	source := object{"id": "s" + id, "location": object{"line": scenario.Line}, "steps": written}
	add("gherkinDocument", object{"feature": object{"children": []object{{"scenario": source}}}})
	add("pickle", object{"id": "p" + id, "uri": "file:///ci/" + scenario.File, "astNodeIds": []string{"s" + id}, "steps": pickled})
	add("testCase", object{"id": id, "pickleId": "p" + id, "testSteps": tested})
	add("testCaseStarted", object{"id": id, "testCaseId": id, "timestamp": now()})
	for i, s := range steps {
		add("testStepStarted", object{"testCaseStartedId": id, "testStepId": tested[i]["id"], "timestamp": now()})
		for _, a := range s.attached {
			add("attachment", object{"testCaseStartedId": id, "testStepId": tested[i]["id"], "mediaType": "text/plain", "fileName": a[0], "body": a[1]})
		}
		ms += s.ms
		result := object{"status": cmp.Or(s.status, "passed")}
		if s.message != "" {
			result["exception"] = object{"type": "java.lang.AssertionError", "message": s.message, "stackTrace": s.message + "\n\tat shop.Steps.check(Steps.java:7)"}
		}
		add("testStepFinished", object{"testCaseStartedId": id, "testStepId": tested[i]["id"], "timestamp": now(), "testStepResult": result})
	}
	add("testCaseFinished", object{"testCaseStartedId": id, "timestamp": now()})
	return stream.String()
}

var systems = []string{"darwin", "linux", "windows"}

// shopNight has 14 gating scenarios and 6 failing drafts. "cart case 3" fails from night 9, and three others from night
// 12. "cart case 2" fails on Windows every third night, and "cart case 11" fails only on night 11.
func shopNight(number int) night {
	feature := "Feature: Cart\n"
	for i := 1; i <= 13; i++ {
		feature += fmt.Sprintf("@promise:P-%d\nScenario: cart case %d\n", 1+i/7, i)
	}
	feature += "Scenario: Greeting\n"
	for i := 1; i <= 6; i++ {
		feature += fmt.Sprintf("@wip @wip-owner:cart @wip-since:2026-01-05\nScenario: voucher draft %d\n", i)
	}
	steps := func(scenario pass.Planned, system string) []step {
		fails := map[string]bool{
			"cart case 3": number >= 9, "cart case 4": number >= 12, "cart case 5": number >= 12 && system == "linux",
			"cart case 6": number >= 12, "cart case 2": system == "windows" && number%3 == 1, "cart case 11": number == 11,
		}
		switch {
		case scenario.Name == "Greeting":
			return []step{ran("shop greet", "exited 0", "--- screen\n┌─ shop ───┐\n│ Name? Jo │\n└──────────┘\n"), {text: "it succeeds", ms: 2300}}
		case scenario.Name == "cart case 4" && fails[scenario.Name]:
			diff := "$ shop total\nexited 0\nstdout is not as expected:\n--- expected\n+++ stdout\n@@ -1,2 +1,2 @@\n tea\n-total: 4\n+total: 3"
			return []step{ran("shop total", "exited 0", "--- stdout\ntea\ntotal: 3\n"), {text: "stdout is:", status: "failed", message: diff}}
		case scenario.Wip || fails[scenario.Name]:
			pay := ran("shop pay", "exited 3", "--- stdout\n"+strings.Repeat("counting\n", 90)+"counted\n--- stderr\nthe till is locked\n")
			return []step{
				ran("shop stock", "exited 0", "--- stdout\n"+strings.Repeat("in stock\n", 3000)), pay,
				{text: "it succeeds", status: "failed", message: "the command failed:\n" + pay.attached[0][1]},
				{text: "the cart is empty", status: "skipped"},
			}
		default:
			return []step{ran("shop add tea", "exited 0", "--- stdout\nadded tea\n"), {text: "it succeeds", ms: scenario.Line * (30 + number*7%11)}}
		}
	}
	return night{number: number, feature: feature, steps: steps, runURL: "https://ci.example/runs/" + fmt.Sprint(number)}
}

// whole returns two shards of gating for each system.
func (n night) whole(t *testing.T) []string {
	t.Helper()
	var bundles []string
	for _, system := range systems {
		bundles = append(bundles, n.leg(t, system, "gating", "1/2"), n.leg(t, system, "gating", "2/2"))
	}
	return bundles
}

func historyOf(t *testing.T, bundles ...string) *history.History {
	t.Helper()
	file := filepath.Join(t.TempDir(), "history.jsonl")
	added, err := history.Add(file, bundles)
	testkit.Must(t, err)
	testkit.Equal(t, added.OK, true)
	loaded, err := history.Load(file)
	testkit.Must(t, err)
	return loaded
}

// twelfthNight has 4 gating failures, of which 3 are new, and 6 failing drafts.
func twelfthNight(t *testing.T) report.Report {
	t.Helper()
	var earlier []string
	for number := 1; number < 12; number++ {
		for _, system := range systems {
			earlier = append(earlier, shopNight(number).leg(t, system, "gating", ""))
		}
	}
	tonight := append(shopNight(12).whole(t), shopNight(12).leg(t, "linux", "wip", ""))
	return report.Build(report.Request{Bundles: tonight, History: historyOf(t, earlier...), Now: time.Date(2026, time.March, 12, 5, 0, 0, 0, time.UTC)})
}
