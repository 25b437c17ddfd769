package builds

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"acceptance/acceptance-tools/internal/testkit"
)

func repositoryOf(t *testing.T, archive string) *Repository {
	t.Helper()
	dir := testkit.Unpack(t, t.TempDir(), archive)
	paths := slices.Sorted(maps.Keys(testkit.Snapshot(t, dir)))
	return Read(dir, slices.DeleteFunc(paths, func(file string) bool { return !IsBuildFile(file) }))
}

// classPathOf returns the libraries of a source set, and the other modules' source sets, as one line.
func classPathOf(r *Repository, dir, sourceSet string) string {
	sources, libraries := r.ClassPath(Sources{r.ModuleOf(dir), sourceSet})
	var words []string
	for _, library := range libraries {
		words = append(words, strings.TrimSuffix(library.Group+":"+library.Name+":"+library.Version, ":"))
	}
	for _, other := range sources {
		if other.Module.Dir != dir {
			words = append(words, other.Module.Dir+"/"+other.SourceSet)
		}
	}
	return strings.Join(words, " ")
}

const surroundings = `
-- gradle.properties --
fromProperties = 1.1
dotted.version=1.2
-- buildSrc/src/main/kotlin/Versions.kt --
object Versions { const val inBuildSrc: String = "1.3" }
-- gradle/libs.versions.toml --
[versions]
plain = "2.1" # or "9.9"
rich = { strictly = "[2, 3)", prefer = "2.2" }

[libraries]
by-string = "g:a:2.0"
by_module = { module = "g:b", version.ref = "plain" }
"by.parts" = { group = "g", name = "c", version = { ref = "rich" } }
inline = { module = "g:d", version = "2.3" }
dotted.module = "g:e"
dotted.version.ref = "plain"
managed = { module = "g:f" }
# unused = "g:x:1"

[bundles]
both = [
  "by-string", # the first
  "managed",
]

[plugins]
ours = { id = "acceptance-tools", version = "1" }
theirs = "com.example.theirs:1"
-- gradle/tools.versions.toml --
[libraries]
hammer = "g:hammer:4"
-- settings.gradle --
dependencyResolutionManagement.versionCatalogs { tools { from(files("gradle/tools.versions.toml")) } }
-- build.gradle --
ext { own = '3.1'; versions = [mapped: "3.2"]; deps = [mapped: "g:m:${versions.mapped}"] }
`

func TestEveryNotationOfADependency(t *testing.T) {
	for declaration, want := range map[string]string{
		`testImplementation 'g:a:1'`:                                      "g:a:1",
		`testImplementation("g:a")`:                                       "g:a",
		`"testRuntimeOnly"("g:a:1:tests@jar")`:                            "g:a:1",
		`add("testImplementation", "g:a:1")`:                              "g:a:1",
		`implementation(enforcedPlatform("g:bom:1"))`:                     "g:bom:1",
		"testImplementation 'g:a:1',\n 'g:b:2'":                           "g:a:1 g:b:2",
		`testImplementation "g:a:$own"`:                                   "g:a:3.1",
		`testImplementation "g:a:${versions.mapped}"`:                     "g:a:3.2",
		`testImplementation 'g:a:' + fromProperties`:                      "g:a:1.1",
		`testImplementation("g:a:${property("dotted.version")}")`:         "g:a:1.2",
		`testImplementation("g:a:${Versions.inBuildSrc}")`:                "g:a:1.3",
		`testImplementation("g:a:${libs.versions.plain.get()}")`:          "g:a:2.1",
		`testImplementation "g:a:$unknown"`:                               "g:a",
		`testImplementation "g:a:7.+"`:                                    "g:a",
		`testImplementation deps.mapped`:                                  "g:m:3.2",
		`testImplementation name: 'a', version: own, group: 'g'`:          "g:a:3.1",
		`testImplementation(group = "g", name = "a", version = "$own")`:   "g:a:3.1",
		`testImplementation("g", "a", "1")`:                               "g:a:1",
		`testImplementation(libs.by.string, libs.by.module)`:              "g:a:2.0 g:b:2.1",
		`testImplementation(platform(libs.by.parts))`:                     "g:c:2.2",
		`testImplementation libs.inline, libs.dotted, tools.hammer`:       "g:d:2.3 g:e:2.1 g:hammer:4",
		`testImplementation(libs.bundles.both)`:                           "g:a:2.0 g:f",
		`testImplementation(libs.findLibrary("by-string").get())`:         "g:a:2.0",
		`if (ci) { testImplementation 'g:a:1' }`:                          "g:a:1",
		`testImplementation('g:a:1') { exclude group: 'g', module: 'x' }`: "g:a:1",
		"// testImplementation 'g:a:1'\n/* api 'g:b:1' */":                "",
		`constraints { testImplementation 'g:a:1' }`:                      "",
		`testCompileOnly 'g:a:1'; itImplementation 'g:b:1'`:               "",
	} {
		t.Run(declaration, func(t *testing.T) {
			r := repositoryOf(t, surroundings+"dependencies {\n"+declaration+"\n}\n")
			testkit.Equal(t, classPathOf(r, ".", Test), want)
		})
	}
}

func TestAScriptAsPeopleSaveIt(t *testing.T) {
	script := "\uFEFFdependencies\r\n{\r\n\ttestImplementation 'g:a:1' // it's \"one\" {\r\n}\r\n"
	testkit.Equal(t, classPathOf(repositoryOf(t, "-- build.gradle --\n"+script), ".", Test), "g:a:1")
}

func TestWhatConfiguresAProject(t *testing.T) {
	r := repositoryOf(t, `
-- settings.gradle --
include 'app', 'order-steps',
        ':libs:words', 'moved', 'scriptless', '../outside'
project(':moved').projectDir = file("$rootDir/elsewhere")
-- build.gradle --
buildscript { dependencies { implementation 'g:buildscript:1' } }
dependencies { testImplementation 'g:root:1' }
allprojects { dependencies { testImplementation 'g:all:1' } }
subprojects { apply from: "$rootDir/gradle/shared.gradle" }
project(':scriptless') { dependencies { testImplementation 'g:scriptless:1' } }
configure(someProjects) { dependencies { testImplementation 'g:some:1' } }
-- gradle/shared.gradle --
apply from: rootProject.file('gradle/shared.gradle')
dependencyManagement { imports { mavenBom 'g:shared:1' } }
-- build-logic/src/main/kotlin/shop.tests.gradle.kts --
plugins { id("acceptance-tools") }
dependencies { testImplementation("g:convention:1") }
-- app/app.gradle.kts --
plugins { application; id("shop.tests"); id("unapplied") version "1" apply false }
dependencies {
    testImplementation(projects.orderSteps)
    testImplementation(testFixtures(project(":moved")))
}
-- order-steps/build.gradle --
dependencies {
    api project(path: ':libs:words', configuration: 'tests')
    testImplementation 'g:private:1'
}
`)
	testkit.Equal(t, classPathOf(r, ".", Test), "g:root:1 g:all:1")
	testkit.Equal(t, classPathOf(r, "scriptless", Test), "g:all:1 g:scriptless:1 g:shared:1")
	app := classPathOf(r, "app", Test)
	testkit.Contains(t, app, "g:convention:1", "order-steps/main", "elsewhere/testFixtures", "libs/words/test")
	testkit.Lacks(t, app, "g:private", "g:root", "g:some", "g:scriptless", "order-steps/test")

	project := r.ModuleOf("app/src/test").Gradle
	testkit.Equal(t, project.Script.Path, "app/app.gradle.kts")
	testkit.Equal(t, project.Applies("application"), true)
	testkit.Equal(t, project.Applies("unapplied"), false)
	testkit.Equal(t, project.AppliesByConvention("acceptance-tools"), true)
	testkit.Equal(t, r.ModuleOf("scriptless").Gradle.Script.Exists, false)
	testkit.Equal(t, len(r.Modules()), 6)
}

func TestAPluginFromTheCatalogue(t *testing.T) {
	project := repositoryOf(t, surroundings+"plugins { alias(libs.plugins.ours); alias libs.plugins.theirs }").
		ModuleOf(".").Gradle
	testkit.Equal(t, project.Applies("acceptance-tools") && project.Applies("com.example.theirs"), true)
}

func TestABrokenCatalogueIsNamed(t *testing.T) {
	r := repositoryOf(t, "-- a/build.gradle --\n-- a/gradle/libs.versions.toml --\n[libraries\n")
	testkit.Equal(t, len(r.Unread), 1)
	testkit.Contains(t, r.Unread[0].Error(), "a/gradle/libs.versions.toml: ")
}

func TestTheClassPathOfAnotherSourceSet(t *testing.T) {
	const declared = "dependencies { implementation 'g:main'; testImplementation 'g:test'; itImplementation 'g:it' }\n"
	for script, want := range map[string]string{
		"": "g:it",
		"configurations { itImplementation.extendsFrom testImplementation }":                      "g:it g:test g:main",
		`configurations["itImplementation"].extendsFrom(configurations.implementation.get())`:     "g:it g:main",
		"sourceSets { it { runtimeClasspath += sourceSets.test.runtimeClasspath } }":              "g:it g:test g:main",
		`testing.suites { val it by registering { dependencies { implementation(project()) } } }`: "g:it g:main",
		`testing { suites { register<JvmTestSuite>("it") { dependencies { api("g:own") } } } }`:   "g:it g:own",
	} {
		testkit.Equal(t, classPathOf(repositoryOf(t, "-- build.gradle --\n"+declared+script), ".", "it"), want)
	}
}

func TestMavenModules(t *testing.T) {
	r := repositoryOf(t, `
-- pom.xml --
<?xml version="1.0" encoding="ISO-8859-1"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <artifactId>parent</artifactId><name>Caf`+"\xe9"+` &oslash;</name>
  <properties><base>1.5</base><a.version>${base}</a.version><loop>${loop}</loop></properties>
  <dependencyManagement><dependencies>
    <dependency><groupId>g</groupId><artifactId>a</artifactId><version>${a.version}</version></dependency>
    <dependency><groupId>g</groupId><artifactId>unused</artifactId><version>1</version></dependency>
    <dependency><groupId>g</groupId><artifactId>bom</artifactId><version>${loop}</version><scope>import</scope></dependency>
  </dependencies></dependencyManagement>
</project>
-- app/pom.xml --
<project><parent><artifactId>parent</artifactId></parent><artifactId>app</artifactId><dependencies>
  <dependency><groupId>g</groupId><artifactId>a</artifactId><scope>test</scope></dependency>
  <dependency><groupId>g</groupId><artifactId>steps</artifactId><type>test-jar</type></dependency>
</dependencies></project>
-- steps/pom.xml --
<project><artifactId>steps</artifactId></project>
-- broken/pom.xml --
<project>
-- both/pom.xml --
<project/>
-- both/build.gradle --
`)
	testkit.Equal(t, classPathOf(r, "app", Test), "g:a:1.5 g:bom steps/test steps/main steps/testFixtures")
	testkit.Equal(t, r.ModuleOf("broken").Maven, true)
	testkit.Contains(t, fmt.Sprint(r.Unread), "broken/pom.xml: XML syntax error")
	testkit.Equal(t, r.ModuleOf("both").Maven, false)
}

func TestTheJDKOfAProject(t *testing.T) {
	for archive, want := range map[string]int{
		"": 0,
		"java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }\nsourceCompatibility = 17": 21,
		"kotlin { jvmToolchain(jdk.toInt()) }\n-- gradle.properties --\njdk=22":                         22,
		"java.sourceCompatibility = JavaVersion.VERSION_1_8":                                            8,
		"targetCompatibility '17'":                                                         17,
		"tasks.withType(JavaCompile) { options.release.set(11) }":                          11,
		"sourceCompatibility = 17\n-- .sdkmanrc --\ngradle=8.9\njava=21.0.2-tem":           21,
		"-- .java-version --\ntemurin64-17.0.2":                                            17,
		"jvmToolchain(17)\n-- gradle/gradle-daemon-jvm.properties --\ntoolchainVersion=21": 21,
	} {
		testkit.Equal(t, repositoryOf(t, "-- build.gradle --\n"+archive).ModuleOf(".").Gradle.JDK(), want)
	}
}

func TestALiteralSystemProperty(t *testing.T) {
	for script, want := range map[string]string{
		`test { systemProperty 'k', 'not @a' }`:                                           "not @a",
		`tasks.withType<Test> { systemProperty("k", "not @a") }`:                          "not @a",
		`tasks.named("test") { systemProperties["k"] = "not @a" }`:                        "not @a",
		`tasks.test { systemProperties(mapOf("j" to "x", "k" to "not @a")) }`:             "not @a",
		`test.systemProperty("k", System.getProperty("k", "not @a"))`:                     "not @a",
		`test { systemProperty("k", System.getProperty("k")) }`:                           "",
		`test { if (quick) { systemProperty("k", "@smoke") } }`:                           "",
		`test { if (quick) systemProperty("k", "@smoke") }`:                               "",
		`if (ci) { a() } else { test { systemProperty("k", "@smoke") } }`:                 "",
		`test { findProperty("quick")?.let { systemProperty("k", "@smoke") } }`:           "",
		`test { systemProperty 'k', findProperty('tags') ?: 'not @a' }`:                   "not @a",
		`test { systemProperty("k", providers.gradleProperty("t").getOrElse("not @a")) }`: "not @a",
		`test { systemProperty("k", "not $tag") }`:                                        "",
		`test { systemProperty("k", "not " + tag) }`:                                      "",
		`tasks.register<Test>("smokeTest") { systemProperty("k", "@only_smoke") } `:       "",
	} {
		project := repositoryOf(t, "-- build.gradle --\n"+script).ModuleOf(".").Gradle
		testkit.Equal(t, project.SystemProperty(Test, "k"), want)
	}
}

func TestATaskThatTheScriptsMake(t *testing.T) {
	for script, want := range map[string]bool{
		`tasks.register('acceptance', Test) {}`:                      true,
		`task acceptance(type: Test)`:                                true,
		`val acceptance by tasks.registering(Test::class)`:           true,
		`testing { suites { acceptance(JvmTestSuite) {} } }`:         true,
		`testing.suites { register<JvmTestSuite>("acceptance") {} }`: true,
		`tasks.register("acceptanceTest")`:                           false,
		`tasks.named("acceptance") { dependsOn("x") }`:               false,
		`acceptance { parallel = 2 }`:                                false,
	} {
		if repositoryOf(t, "-- build.gradle --\n"+script).ModuleOf(".").Gradle.HasTask("acceptance") != want {
			t.Errorf("want %v for %s", want, script)
		}
	}
}

func TestATestTaskWithSettingsOfItsOwn(t *testing.T) {
	for _, c := range []struct{ script, sourceSet, want string }{
		{script: `test { systemProperty 'a', 'b' }`, sourceSet: Test, want: "test"},
		{script: `tasks.named<Test>("test") { if (ci) { environment("A", "b") } }`, sourceSet: Test, want: "test"},
		{script: `tasks.register('e2eTest', Test) { jvmArgs '-Xss4m' }`, sourceSet: "e2e", want: "e2eTest"},
		{script: `testing.suites { register("it") { targets.all { testTask { maxHeapSize = "2g" } } } }`, sourceSet: "it", want: "it"},
		{script: `tasks.withType<Test> { systemProperty("test", "b") }`, sourceSet: Test},
		{script: `tasks.register<Test>("smokeTest") { systemProperty("a", "b") }`, sourceSet: Test},
		{script: `test { useJUnitPlatform() }`, sourceSet: Test},
	} {
		project := repositoryOf(t, "-- build.gradle --\n"+c.script).ModuleOf(".").Gradle
		testkit.Equal(t, project.TaskWithJVMSettings(c.sourceSet), c.want)
	}
}

func TestAnyTextCanBeReadAsAScript(t *testing.T) {
	pieces := []string{"{", "}", "(", ")", "\n", ";", ",", "'", `"`, `"""`, "${", "//", "/*", "*/", "plugins", "import a", " "}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		script := &Script{text: text, statements: parseScript(text)}
		inside, _ := script.Inside("plugins")
		forPlugins, _ := script.ForPlugins()
		for _, spot := range []Spot{inside, forPlugins, script.Top()} {
			if spot.Line > 0 && strings.Split(text, "\n")[spot.Line-1] != spot.Text {
				t.Fatalf("line %d is not %q", spot.Line, spot.Text)
			}
		}
	})
}
