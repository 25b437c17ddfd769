package setup

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/suite/features"
	"acceptance/acceptance-tools/internal/testkit"
)

func TestAFilterNarrowsBothPasses(t *testing.T) {
	for _, c := range []struct{ filter, gating, wip, note string }{
		{filter: "not @ignore", gating: "not @ignore", wip: "not @ignore"},
		{filter: "not @wip", gating: "not @wip"},
		{filter: "not @wip and not @slow", gating: "not @wip and not @slow", wip: "not @slow"},
		{filter: "not (@a or @wip or @b)", gating: "not (@a or @wip or @b)", wip: "not (@a or @b)"},
		{filter: "@smoke or @wip", gating: "@smoke or @wip"},
		{filter: "not @wip-old", gating: "not @wip-old", wip: "not @wip-old"},
		{filter: "@wip and @mine", wip: "@mine", note: "selects only @wip scenarios"},
		{filter: "@wip and not @wip", note: "selects no scenario"},
		{filter: "@a and", note: "your tag filter is not carried over"},
	} {
		var a adoption
		passes := a.passesFor(c.filter, config.FileName)
		testkit.Equal(t, passes[config.GatingPass].Tags, c.gating)
		testkit.Equal(t, passes[config.WipPass].Tags, c.wip)
		testkit.Contains(t, strings.Join(a.result.Notes, ""), c.note)
		testkit.Equal(t, len(a.result.Notes) > 0, c.note != "")
	}
}

func anyFilter(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.SampledFrom([]string{wipTag, "@a", "@b"}).Draw(t, "tag")
	}
	shape := rapid.SampledFrom([]string{"L", "not L", "(L)", "L and R", "L or R"}).Draw(t, "shape")
	return strings.NewReplacer("L", anyFilter(t, depth-1), "R", anyFilter(t, depth-1)).Replace(shape)
}

func TestTheWipPassRunsWhatTheFilterWouldWithOrWithoutTheTag(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		selects := func(expression string, tags ...string) bool {
			filter, err := features.ParseFilter(expression)
			if err != nil {
				t.Fatal(err)
			}
			var scenario features.Scenario
			for _, tag := range tags {
				scenario.Tags = append(scenario.Tags, features.Tag{Name: tag})
			}
			return filter.Matches(&scenario)
		}
		filter := anyFilter(t, 3)
		passes := (&adoption{}).passesFor(filter, config.FileName)
		wip := passes[config.WipPass].Tags
		if passes == nil { // That is right only for a filter that selects nothing.
			wip = "@none"
		}
		for _, tags := range [][]string{{wipTag}, {wipTag, "@a"}, {wipTag, "@b"}, {wipTag, "@a", "@b"}} {
			if want := selects(filter, tags...) || selects(filter, tags[1:]...); selects(wip, tags...) != want {
				t.Fatalf("%q became %q, which is wrong for %v", filter, wip, tags)
			}
		}
	})
}
