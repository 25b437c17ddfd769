//go:build unix

package probe_test

import (
	"path/filepath"
	"testing"
	"time"

	"acceptance/acceptance-tools/internal/config"
	"acceptance/acceptance-tools/internal/driver/probe"
	"acceptance/acceptance-tools/internal/testkit"
)

func declare(t *testing.T, text string) (*config.Config, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), config.FileName)
	testkit.Write(t, file, text)
	return config.Load(file)
}

func TestAHangingProbeIsNeverSignedIn(t *testing.T) {
	c, err := declare(t, `{"probe": {"tools": {"slow": {"tier": "core", "command": "sleep", "signed_in": ["sleep", "600"]}}}}`)
	testkit.Must(t, err)
	report, err := probe.All(t.Context(), c, probe.Limits{SignIn: 100 * time.Millisecond})
	testkit.Must(t, err)
	testkit.Equal(t, report.Tools, []probe.Status{{Name: "slow", Tier: "core", Installed: true, SignedIn: "unknown", Reason: "`sleep 600` timed out"}})
	testkit.Equal(t, report.OK, false)
}

func TestToolsAreAskedAtOnce(t *testing.T) {
	meet := func(own, other string) string {
		return `{"command": "sh", "signed_in": ["sh", "-c", "cd $MEET; touch ` + own + `; until [ -e ` + other + ` ]; do sleep 0.01; done"]}`
	}
	dir := t.TempDir()
	c, err := declare(t, `{"sandbox": {"env": {"MEET": "`+dir+`"}, "writable": ["`+dir+`"]}, "probe": {"tools": {"a": `+meet("a", "b")+`, "b": `+meet("b", "a")+`}}}`)
	testkit.Must(t, err)
	report, err := probe.All(t.Context(), c, probe.Limits{SignIn: time.Minute})
	testkit.Must(t, err)
	testkit.Equal(t, []string{report.Tools[0].SignedIn, report.Tools[1].SignedIn}, []string{"yes", "yes"})
}

// The presets are only loaded here: a test never runs an agent that the machine may have.
func TestPresetsAreOffUnlessAskedFor(t *testing.T) {
	for text, want := range map[string]int{`{}`: 0, `{"presets": ["core"]}`: 5, `{"presets": ["extended", "codex"]}`: 8} {
		c, err := declare(t, `{"probe": `+text+`}`)
		testkit.Must(t, err)
		testkit.Equal(t, len(c.Probe.Tools), want)
	}
	c, err := declare(t, `{"probe": {"presets": ["codex"], "tools": {"codex": {"tier": "extended", "paths": []}}}}`)
	testkit.Must(t, err)
	codex := c.Probe.Tools["codex"]
	testkit.Equal(t, []any{codex.Tier, codex.Paths, codex.SignedIn}, []any{"extended", []string{}, []string{"codex", "login", "status"}})
}

func TestBadDeclarationsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		`"presets": ["claud"]`:                  `no preset "claud"`,
		`"tools": {"a b": {}}`:                  "a tool's name",
		`"tools": {"a": {"tier": "gold"}}`:      `"tier" is`,
		`"tools": {"a": {"signed_out": "("}}`:   `"signed_out"`,
		`"tools": {"a": {"prompt": ["a"]}}`:     "has no {prompt}",
		`"tools": {"a": {"paths": ["~/../x"]}}`: "below the home folder",
	} {
		_, err := declare(t, `{"probe": {`+text+`}}`)
		testkit.Code(t, err, config.BadConfig)
		testkit.Contains(t, err.Error(), cause)
	}
}
