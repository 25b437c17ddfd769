package acceptancetools.gradle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.gradle.api.Project;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the team's own test tasks wait for, and what {@code acceptanceSetup} leaves for them. */
class OwnTestsTest {
    private static final String STEPS = "import io.cucumber.java.en.Given; import acceptancetools.driver.Driver;";
    private static final String SUITE = "import org.junit.platform.suite.api.Suite; @IncludeEngines(\"cucumber\")";

    private Path dir;
    private Project project;

    @BeforeEach
    void configure(@TempDir Path temporary) throws IOException {
        dir = temporary.toRealPath();
        project = Builds.project(dir, Map.of());
        source("Steps.java", STEPS);
    }

    private void source(String name, String text) throws IOException {
        Builds.write(dir.resolve("src/test/java").resolve(name), text);
    }

    private org.gradle.api.tasks.testing.Test test(String name) {
        return project.getTasks().named(name, org.gradle.api.tasks.testing.Test.class).get();
    }

    private boolean isSetUp(String name) {
        List<String> arguments = new ArrayList<>();
        test(name).getJvmArgumentProviders().forEach(provider -> provider.asArguments().forEach(arguments::add));
        boolean isTold = arguments.contains("-Dacceptance.setup=" + dir.resolve("build/acceptance-setup.properties"));
        assertEquals(isTold, Builds.dependencies(test(name)).contains("acceptanceSetup"));
        return isTold;
    }

    private Properties setUp() throws IOException {
        Builds.task(project, "acceptanceSetup").exec();
        Properties setup = new Properties();
        try (Reader text = Files.newBufferedReader(dir.resolve("build/acceptance-setup.properties"))) {
            setup.load(text);
        }
        return setup;
    }

    private String fingerprint() throws IOException {
        setUp();
        return Files.readString(dir.resolve("build/tmp/acceptanceSetup/fingerprint.txt"));
    }

    private void pinABinary() throws IOException {
        Builds.write(dir.resolve("binary"), "");
        Builds.pin(dir, "binary", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Suite.java    | import org.junit.platform.suite.api.*;                    | true  | true
            Run.java      | import io.cucumber.junit.Cucumber;                        | true  | true
            Plain.java    | import acceptancetools.driver.Driver; @Test void runs()   | true  | true
            Unit.java     | @org.junit.jupiter.api.Test void adds()                   | false | true
            PriceTest.kt  | class PriceTest : Base()                                  | false | true
            World.java    | class World {}                                            | false | false
            """)
    void theSourcesShowWhatTestNeeds(String name, String text, boolean setUp, boolean mustFindTests) throws IOException {
        source(name, text);
        assertEquals(setUp, isSetUp("test"));
        assertEquals(mustFindTests, test("test").getFailOnNoDiscoveredTests().get());
    }

    @Test
    void featuresInTheEnginesPropertiesNeedNoSuite() throws IOException {
        Builds.write(dir.resolve("src/test/resources/junit-platform.properties"), "# Ours\r\ncucumber.features=f\r\n");
        assertTrue(isSetUp("test"));
    }

    @Test
    void featuresOnTheTaskNeedNoSuite() {
        test("test").systemProperty("cucumber.features", "features");
        assertTrue(isSetUp("test"));
        assertTrue(test("test").getFailOnNoDiscoveredTests().get());
    }

    @Test
    void theBlockOverrulesTheSources() throws IOException {
        Builds.block(project).getSetUpTests().set(true);
        assertTrue(isSetUp("test"));

        source("Suite.java", SUITE);
        project = Builds.project(dir, Map.of());
        Builds.block(project).getSetUpTests().set(false);
        assertFalse(isSetUp("test"));
    }

    @Test
    void testsOfAnotherSourceSetAreLeftAlone() throws IOException {
        source("Suite.java", SUITE);
        SourceSet unit = project.getExtensions().getByType(SourceSetContainer.class).create("unit");
        project.getTasks().register("unit", org.gradle.api.tasks.testing.Test.class,
                task -> task.setTestClassesDirs(unit.getOutput().getClassesDirs()));
        assertTrue(isSetUp("test"));
        assertFalse(isSetUp("unit"));
    }

    @Test
    void testsDoNotWaitForACliThatWaitsForThem() throws IOException {
        source("Suite.java", SUITE);
        project.getPluginManager().apply("application");
        project.getTasks().named("jar", jar -> jar.dependsOn("test"));
        Builds.block(project).getCli().from(project.getTasks().named("installDist"));
        assertFalse(isSetUp("test"));
    }

    @Test
    void theSetupNamesTheVerifiedBinaryTheConfigurationAndTheCli() throws IOException {
        pinABinary();
        Path config = Builds.write(dir.resolve("acceptance.json"), "{}");
        Builds.block(project).getCli().from(Builds.program(dir.resolve("my cli/shop")));

        assertEquals(Map.of(
                "acceptance.binary", dir.resolve("binary").toString(),
                "acceptance.binary.sha256", Sha256.of(new byte[0]),
                "acceptance.pins", dir.resolve("pins.json").toString(),
                "acceptance.config", config.toString(),
                "acceptance.cli.dir", dir.resolve("my cli").toString()), setUp());
    }

    @Test
    void aProblemReplacesTheSetupAndFailsNoTask() throws IOException {
        pinABinary();
        Builds.assertContains(setUp().getProperty("acceptance.problem"), "names no CLI");
        Builds.block(project).getCliVersion().set("1");
        assertTrue(setUp().containsKey("acceptance.binary"));

        Builds.write(dir.resolve("binary"), "tampered");
        Properties setup = setUp();
        assertEquals(Set.of("acceptance.problem"), setup.keySet());
        Builds.assertContains(setup.getProperty("acceptance.problem"), "Refusing to run");
    }

    @Test
    void aProblemFailsTheTaskWhenItIsAskedForByName() {
        Builds.typeTasks(project, "acceptanceSetup");
        Builds.assertRefused(this::setUp, "There is no pins.json");
    }

    @Test
    void testsRunAgainWhenAJvmCliHasChanged() throws IOException {
        pinABinary();
        Builds.program(dir.resolve("shop/bin/shop"));
        Builds.write(dir.resolve("shop/lib/shop.jar"), "1");
        Builds.block(project).getCli().from("shop");
        String before = fingerprint();
        assertEquals(before, fingerprint());

        Builds.write(dir.resolve("shop/lib/shop.jar"), "2");
        assertNotEquals(before, fingerprint());
    }

    @Test
    void testsOfAScriptAlwaysRunAgain() throws IOException {
        pinABinary();
        Builds.block(project).getCli().from(Builds.program(dir.resolve("cli/shop")));
        assertNotEquals(fingerprint(), fingerprint());
    }
}
