package evidence

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf16"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
	"acceptance/acceptance-tools/internal/cucumber"
)

const (
	environmentFile = cucumber.AllureDir + "/environment.properties"
	executorFile    = cucumber.AllureDir + "/executor.json"
)

// executor is Allure's executor.json.
type executor struct {
	Name       string `json:"name"`
	Type       string `json:"type"`
	URL        string `json:"url,omitempty"`
	BuildOrder int    `json:"buildOrder,omitempty"`
	BuildName  string `json:"buildName"`
	BuildURL   string `json:"buildUrl,omitempty"`
	ReportName string `json:"reportName"`
}

// environment returns the lines of environment.properties.
func (s Setup) environment() []string {
	return []string{
		"cli.version=" + propertyValue(s.CLIVersion), "commit.sha=" + propertyValue(s.Commit), "os.name=" + propertyValue(s.OS),
		"java.version=" + propertyValue(cmp.Or(s.JavaVersion, Unknown)), "acceptance.pass=" + propertyValue(s.Name),
	}
}

// propertyValue escapes to ASCII, which reads the same whether Allure takes the file for Latin-1 or for UTF-8.
func propertyValue(text string) string {
	var escaped strings.Builder
	for i, unit := range utf16.Encode([]rune(text)) {
		if unit < ' ' || unit > '~' || unit == '\\' || unit == ' ' && i == 0 {
			fmt.Fprintf(&escaped, `\u%04X`, unit)
		} else {
			escaped.WriteByte(byte(unit))
		}
	}
	return escaped.String()
}

func (s Setup) writeAllureMetadata(dir string) error {
	e := executor{Name: "Local", Type: "local", BuildName: s.Name + " on " + s.OS, ReportName: "Acceptance: " + s.Name}
	if s.RunID != "" {
		e.Name, e.Type, e.URL, e.BuildURL = "GitHub Actions", "github", os.Getenv("GITHUB_SERVER_URL"), s.RunURL
		e.BuildOrder, _ = strconv.Atoi(os.Getenv("GITHUB_RUN_NUMBER")) // Without one, it is left out.
		e.BuildName = cmp.Or(os.Getenv("GITHUB_WORKFLOW"), "Run") + " " + s.RunID + ": " + e.BuildName
	}
	return cmp.Or(
		files.Replace(filepath.Join(dir, environmentFile), []byte(strings.Join(s.environment(), "\n")+"\n")),
		jsondoc.Write(filepath.Join(dir, executorFile), e),
	)
}
