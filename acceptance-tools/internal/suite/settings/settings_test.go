package settings_test

import (
	"os"
	"path/filepath"
	"testing"

	"acceptance/acceptance-tools/internal/base/files"
	"acceptance/acceptance-tools/internal/suite/settings"
	"acceptance/acceptance-tools/internal/testkit"
)

const importsSuite = "package shop;\nimport org.junit.platform.suite.api.*;\n"

func read(t *testing.T, archive string) settings.Found {
	t.Helper()
	t.Chdir(testkit.Unpack(t, t.TempDir(), archive))
	found, err := settings.Read([]string{"resources", "absent"}, []string{"src", "absent"})
	testkit.Must(t, err)
	return found
}

func lines(found settings.Found) []string {
	var all []string
	for _, setting := range found.All() {
		all = append(all, setting.Place+" "+setting.Key+"="+setting.Value)
	}
	return all
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	found := read(t, "-- resources/junit-platform.properties --\n"+
		"\uFEFFcucumber.glue=old\r\njunit.jupiter.x=1\r\n# cucumber.plugin=pretty\r\ncucumber.filter.name=\r\n"+
		"cucumber.glue : b.steps ,\\\r\n  classpath:a/steps/  \r\n"+
		"-- resources/cucumber.properties --\ncucumber.filter.tags=not @ignore\ncucumber.glue=a.steps")
	testkit.Equal(t, lines(found), []string{
		"resources/junit-platform.properties:5 cucumber.glue=b.steps ,classpath:a/steps/",
		"resources/cucumber.properties:1 cucumber.filter.tags=not @ignore",
		"resources/cucumber.properties:2 cucumber.glue=a.steps",
	})
	testkit.Equal(t, found.Glue(), []string{"a.steps", "b.steps"})
	testkit.Equal(t, found.Filter(), "not @ignore")
}

func TestAJavaSuite(t *testing.T) {
	found := read(t, "-- resources/own.properties --\ncucumber.plugin=pretty\n-- src/Run.java --\n"+importsSuite+`
@ConfigurationParameters({
    @ConfigurationParameter(key = Constants.GLUE_PROPERTY_NAME, value = Run.BASE + ".steps"),
    @ConfigurationParameter(value = "x", key = "junit.other"),
})
// @ConfigurationParameter(key = "cucumber.plugin", value = "commented")
@ConfigurationParametersResource("own.properties")
@ConfigurationParameter(key = "cucumber.plugin", value = Elsewhere.PLUGINS)
class Run { static final String BASE = "shop"; }`)
	testkit.Equal(t, lines(found), []string{
		"src/Run.java:5 cucumber.glue=shop.steps",
		"resources/own.properties:1 cucumber.plugin=pretty",
	})
	testkit.Equal(t, len(found.Unread()), 1)
	testkit.Equal(t, found.Unread()[0].Place, "src/Run.java:10")
}

func TestAKotlinSuite(t *testing.T) {
	found := read(t, `-- src/Run.kt --
@file:JvmName("Runner")
package shop

import org.junit.platform.suite.api.*

@Suite
@ConfigurationParameter(GLUE_PROPERTY_NAME, "shop, com.library")
@ConfigurationParameter(key = "cucumber.plugin", value = "pretty")
@ExcludeTags("slow", "ignore")
internal class Run

class Other(val type: Any = Run::class)`)
	testkit.Equal(t, len(found.Runners), 1)
	testkit.Equal(t, found.Runners[0].Class, "shop.Run")
	testkit.Equal(t, lines(found), []string{
		"src/Run.kt:7 cucumber.glue=shop, com.library",
		"src/Run.kt:8 cucumber.plugin=pretty",
		"src/Run.kt:10 cucumber.filter.tags=not (@slow or @ignore)",
	})
}

func TestTheOptionsOfARunnerForJUnit4(t *testing.T) {
	found := read(t, `-- src/A.java --
package shop;
@CucumberOptions(plugin = {"pretty", "html:a.html"}, extraGlue = "com.library", tags = "@a", objectFactory = F.class)
class A {}
-- src/B.kt --
package shop
@CucumberOptions(glue = ["one"], plugin = arrayOf("progress"), name = ["x", "y"], tags = "@b")
class B`)
	testkit.Equal(t, lines(found), []string{
		"src/A.java:2 cucumber.glue=com.library,shop",
		"src/A.java:2 cucumber.plugin=pretty,html:a.html",
		"src/A.java:2 cucumber.filter.tags=@a",
		"src/A.java:2 cucumber.object-factory=shop.F",
		"src/B.kt:2 cucumber.glue=one",
		"src/B.kt:2 cucumber.plugin=progress",
		"src/B.kt:2 cucumber.filter.tags=@b",
		"src/B.kt:2 cucumber.filter.name=x|y",
	})
	testkit.Equal(t, found.Filter(), "(@a) or (@b)")
}

func TestTheFilterIsWhatAnyRunnerRuns(t *testing.T) {
	const inFile = "-- resources/junit-platform.properties --\ncucumber.filter.tags=not @ignore\n"
	const inOldFile = "-- resources/cucumber.properties --\ncucumber.filter.tags=@old\n"
	const withFeatures = "-- resources/junit-platform.properties --\ncucumber.features=classpath:f\n"
	const cucumberSuite = `@IncludeEngines("cucumber") `
	const smoke = `@ConfigurationParameter(key = FILTER_TAGS_PROPERTY_NAME, value = "@smoke") `
	cases := []struct{ file, classes, want string }{
		{classes: cucumberSuite + "class A {}", want: ""},
		{classes: smoke + "class A {}" + smoke + "class B {}", want: "@smoke"},
		{classes: smoke + "class A {}" + cucumberSuite + "class B {}", want: ""},
		{classes: smoke + `class A {} @IncludeEngines("junit-jupiter") @IncludeTags("unit") class B {}`, want: "@smoke"},
		{classes: smoke + `@IncludeTags({"a & !(b|c)", "d"}) class A {}`, want: "(@smoke) and (@a and not (@b or @c) or @d)"},
		{classes: smoke + `class A {} @SelectPackages("f") class B {}`, want: ""},
		{classes: smoke + `class A {} @SelectPackages("f") @IncludeTags("unit") class B {}`, want: "@smoke"},
		{classes: smoke + `class A {} @SelectPackages("f") @ExcludeEngines("cucumber") class B {}`, want: "@smoke"},
		{file: withFeatures, classes: smoke + "class A {}", want: ""},
		{file: inOldFile, classes: cucumberSuite + "class A {}", want: ""},
		{file: inOldFile + withFeatures, want: ""},
		{file: inOldFile + inFile, classes: "@CucumberOptions class A {}", want: "@old"},
		{file: inFile, classes: smoke + "class A {}", want: "@smoke"},
		{file: inFile, classes: smoke + `class A {} @SelectClasspathResource("f") class B {}`, want: "(@smoke) or (not @ignore)"},
		{file: inFile, classes: cucumberSuite + `@ExcludeTags("slow") class A {}`, want: "(not @ignore) and (not @slow)"},
	}
	for _, c := range cases {
		testkit.Equal(t, read(t, c.file+"-- src/A.java --\n"+importsSuite+c.classes).Filter(), c.want)
	}
}

func TestAPassLeavesGlueOutOnlyIfEveryRunnerDoes(t *testing.T) {
	const file = "-- src/A.java --\n" + importsSuite
	const quick = `@ConfigurationParameter(key = "cucumber.glue.excluded-class-name-pattern", value = ".*Hooks") `

	followed, notices := read(t, file+quick+"class A {}"+quick+"class B {}").ForAPass()
	testkit.Equal(t, []int{len(followed), len(notices)}, []int{2, 0})

	followed, notices = read(t, file+quick+`class A {} @IncludeEngines("cucumber") class B {}`).ForAPass()
	testkit.Equal(t, []int{len(followed), len(notices)}, []int{0, 1})
	testkit.Contains(t, notices[0].Explain(), "src/A.java:3", "SETTING_OVERRIDDEN", "not all runner classes")
}

func TestAPropertiesFileThatCannotBeReadIsAnError(t *testing.T) {
	for _, name := range []string{"junit-platform.properties", "cucumber.properties"} {
		resources := t.TempDir()
		testkit.Must(t, os.Mkdir(filepath.Join(resources, name), 0o777))
		_, err := settings.Read([]string{resources}, nil)
		testkit.Code(t, err, files.NotAFile)
	}
}
