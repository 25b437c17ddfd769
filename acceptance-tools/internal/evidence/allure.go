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
)

// writeAllureMetadata writes the two files from which Allure's page shows what was tested, and in which CI run.
func (s Setup) writeAllureMetadata(passDir string) error {
	environment := strings.Join(s.environmentLines(), "\n") + "\n"
	if err := files.Replace(filepath.Join(passDir, environmentFile), []byte(environment)); err != nil {
		return err
	}
	return jsondoc.Write(filepath.Join(passDir, executorFile), s.allureExecutor())
}

// environmentLines returns the lines of environment.properties. Verify looks for each in a stored bundle, so a line
// that is changed or added would reject the bundles of earlier releases.
func (s Setup) environmentLines() []string {
	return []string{
		"cli.version=" + propertyValue(s.CLIVersion),
		"commit.sha=" + propertyValue(s.Commit),
		"os.name=" + propertyValue(s.OS),
		"java.version=" + propertyValue(cmp.Or(s.JavaVersion, Unknown)),
		"acceptance.pass=" + propertyValue(s.Name),
	}
}

// propertyValue escapes text for a Java properties file. The result is ASCII, which reads the same whether Allure
// takes the file for Latin-1 or for UTF-8.
func propertyValue(text string) string {
	var escaped strings.Builder
	for i, unit := range utf16.Encode([]rune(text)) {
		printableASCII := ' ' <= unit && unit <= '~'
		leadingSpace := i == 0 && unit == ' ' // A reader would drop it.
		if !printableASCII || leadingSpace || unit == '\\' {
			fmt.Fprintf(&escaped, `\u%04X`, unit)
		} else {
			escaped.WriteByte(byte(unit))
		}
	}
	return escaped.String()
}

// allureExecutor is Allure's executor.json.
type allureExecutor struct {
	Name       string `json:"name"`
	Type       string `json:"type"`
	URL        string `json:"url,omitempty"`
	BuildOrder int    `json:"buildOrder,omitempty"`
	BuildName  string `json:"buildName"`
	BuildURL   string `json:"buildUrl,omitempty"`
	ReportName string `json:"reportName"`
}

func (s Setup) allureExecutor() allureExecutor {
	buildName := s.Name + " on " + s.OS
	reportName := "Acceptance: " + s.Name
	if s.RunID == "" {
		return allureExecutor{Name: "Local", Type: "local", BuildName: buildName, ReportName: reportName}
	}
	workflow := cmp.Or(os.Getenv("GITHUB_WORKFLOW"), "Run")
	runNumber, _ := strconv.Atoi(os.Getenv("GITHUB_RUN_NUMBER")) // Without one it is 0, which is left out.
	return allureExecutor{
		Name:       "GitHub Actions",
		Type:       "github",
		URL:        os.Getenv("GITHUB_SERVER_URL"),
		BuildOrder: runNumber,
		BuildName:  workflow + " " + s.RunID + ": " + buildName,
		BuildURL:   s.RunURL,
		ReportName: reportName,
	}
}
