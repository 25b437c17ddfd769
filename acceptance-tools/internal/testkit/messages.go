package testkit

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// RunCucumber compiles the Java files below dir/steps and runs the features below dir/features with Cucumber's own
// command line. It returns the result, and the messages of the run as values of type M.
func RunCucumber[M any](t testing.TB, dir string, args ...string) (Result, []M) {
	t.Helper()
	classes, stream := t.TempDir(), filepath.Join(t.TempDir(), "messages.ndjson")
	compile := []string{"-J-XX:TieredStopAtLevel=1", "-proc:none", "-nowarn", "-encoding", "UTF-8", "-cp", CucumberClasspath(t), "-d", classes}
	Must(t, filepath.WalkDir(filepath.Join(dir, "steps"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".java" {
			compile = append(compile, path)
		}
		return err
	}))
	Succeed(t, Java(t, "javac", compile...))
	cmd := Java(t, "java", append([]string{
		"-XX:TieredStopAtLevel=1", "-cp", classes + string(os.PathListSeparator) + CucumberClasspath(t),
		"io.cucumber.core.cli.Main", "--no-summary", "--plugin", "message:" + stream, "features",
	}, args...)...)
	cmd.Dir = dir
	result := Run(t, cmd)
	var messages []M
	for line := range strings.Lines(Read(t, stream)) {
		var message M
		Must(t, json.Unmarshal([]byte(line), &message))
		messages = append(messages, message)
	}
	return result, messages
}
