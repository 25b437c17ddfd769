package evidence

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/base/jsondoc"
)

// writeAllureMetadata writes the two files from which Allure's page shows what was tested, and in which CI run.
func (s Setup) writeAllureMetadata(passDir string) error {
	if err := files.Replace(filepath.Join(passDir, environmentFile), []byte(s.environmentText())); err != nil {
		return err
	}
	return jsondoc.Write(filepath.Join(passDir, executorFile), s.allureExecutor())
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
