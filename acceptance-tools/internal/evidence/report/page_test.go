package report_test

import (
	"html"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestThePageInARealBrowser(t *testing.T) {
	page, err := red(t).HTML()
	testkit.Must(t, err)
	file := filepath.Join(t.TempDir(), "report.html")
	testkit.Write(t, file, page+"<script>"+testkit.Read(t, "testdata/visitor.js")+"</script>")
	for scheme, setting := range map[string]string{"dark": "0", "light": "1"} {
		cmd := exec.Command(testkit.Tool(t, "chromium"), "--headless", "--no-sandbox", "--disable-gpu", "--disable-quic", "--no-first-run",
			"--disable-background-networking", "--disable-component-update", "--disable-sync", "--user-data-dir="+t.TempDir(),
			"--blink-settings=preferredColorScheme="+setting, "--dump-dom", "file://"+file)
		seen := regexp.MustCompile(`data-seen="([^"]*)"`).FindStringSubmatch(testkit.Succeed(t, cmd).Stdout)
		if seen == nil {
			t.Fatal("the visitor's script did not finish")
		}
		testkit.Equal(t, html.UnescapeString(seen[1]), `{"title":"Acceptance: not passed","foreign":0,"loaded":0,"scheme":"`+scheme+
			`","readable":true,"all":18,"byWords":3,"red":5,"nothing":[0,true]}`)
	}
}
