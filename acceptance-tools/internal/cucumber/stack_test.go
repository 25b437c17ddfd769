package cucumber

import (
	"archive/zip"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"

	"acceptance/acceptance-tools/internal/testkit"
)

func TestVersions(t *testing.T) {
	for text, want := range map[string]Version{
		"8": {Major: 8}, "7.34": {Major: 7, Minor: 34}, "8.1.2-SNAPSHOT": {Major: 8, Minor: 1, Patch: 2},
	} {
		got, valid := ParseVersion(text)
		testkit.Equal(t, valid, true)
		testkit.Equal(t, got, want)
	}
	for _, text := range []string{"", "v8", "8.", "8.x", "+8", "1.2.3.4", "99999"} {
		_, valid := ParseVersion(text)
		testkit.Equal(t, valid, false)
	}
	testkit.Equal(t, Version{Major: 7, Minor: 9}.Before(Version{Major: 7, Minor: 20}), true)
	testkit.Equal(t, Version{Major: 7, Minor: 9}.Before(Version{Major: 7, Minor: 9}), false)
}

func TestTheFirstResourceOnAClassPathCounts(t *testing.T) {
	dir := t.TempDir()
	file, err := os.Create(filepath.Join(dir, "shared.JAR"))
	testkit.Must(t, err)
	jar := zip.NewWriter(file)
	testkit.Must(t, jar.AddFS(fstest.MapFS{"a.properties": {Data: []byte("in the jar")}}))
	testkit.Must(t, jar.Close())
	testkit.Must(t, file.Close())
	testkit.Write(t, filepath.Join(dir, "a.properties"), "in the folder")

	classPath, err := OpenClassPath([]string{filepath.Join(dir, "*"), dir})
	testkit.Must(t, err)
	defer classPath.Close()
	resource, found, err := classPath.Resource("a.properties")
	testkit.Must(t, err)
	testkit.Equal(t, found, true)
	testkit.Equal(t, resource, Resource{Place: "shared.JAR!/a.properties", Text: "in the jar"})
}

func TestTheRealJars(t *testing.T) {
	classPath, err := OpenClassPath([]string{testkit.CucumberClasspath(t)})
	testkit.Must(t, err)
	defer classPath.Close()
	stack, err := Inspect(classPath, JUnitPlatform)
	testkit.Must(t, err)
	testkit.Equal(t, stack, Stack{Version: "7.34.8", HasAdapter: true})
}

func TestEveryConstantOfTheEngineIsKnown(t *testing.T) {
	javap := testkit.Java(t, "javap", "-constants", "-cp", testkit.CucumberClasspath(t),
		"io.cucumber.junit.platform.engine.Constants")
	constants := regexp.MustCompile(`(\w+_PROPERTY_NAME) = "(.*)"`).FindAllStringSubmatch(testkit.Succeed(t, javap).Stdout, -1)
	if len(constants) == 0 {
		t.Fatal("javap lists no constant")
	}
	for _, constant := range constants {
		if key, _ := KeyOfConstant(constant[1]); key != constant[2] {
			t.Errorf("%s is %q, not %q", constant[1], constant[2], key)
		}
	}
}
