package acceptancetools.gradle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gradle.api.Project;
import org.gradle.testfixtures.ProjectBuilder;
import org.gradle.util.GradleVersion;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which properties on the command line are ours, and what they start. */
class CommandLineTest {
    private static final List<String> A_PASS = List.of("acceptance");

    private Path dir;

    @BeforeEach
    void resolveLinks(@TempDir Path temporary) throws IOException {
        dir = temporary.toRealPath();
    }

    /** The command is typed at the root, which does not have the plugin. */
    private Project subproject(Map<String, String> properties) {
        Project project = ProjectBuilder.builder().withParent(Builds.root(dir)).withName("tests").build();
        return Builds.withPlugin(project, dir, properties);
    }

    private static File setupConfig(Project project) {
        return Builds.task(project, "acceptanceSetup").getConfig().getOrNull();
    }

    @Test
    void thePrefixedFormWins() {
        Project project = Builds.project(dir, Map.of("acceptance.pass", "wip", "pass", "word"));
        assertEquals(List.of("prepare", "--pending", "--pass=wip"), Builds.command(project, "acceptanceStart"));
    }

    @Test
    void withoutShortPropertiesOnlyPassKeepsItsShortForm() {
        Project project = Builds.project(dir, Map.of("pass", "wip", "config", "prod", "parallel", "yes", "tags", "@a"));
        Builds.block(project).getShortProperties().set(false);
        ToolTask start = Builds.task(project, "acceptanceStart");

        assertEquals(List.of("prepare", "--pending", "--pass=wip"), Builds.command(project, "acceptanceStart"));
        assertFalse(start.getConfig().isPresent());
        assertFalse(start.getRefusal().isPresent());
    }

    @Test
    void aShortFormThatNamesNoFileMayBeTheTeamsOwn() {
        Builds.assertRefused(Builds.task(Builds.project(dir, Map.of("config", "prod")), "acceptanceStart")::exec,
                "-Pconfig names " + dir.resolve("prod"), "shortProperties = false");
    }

    @Test
    void theTeamsOwnTasksIgnoreShortForms() throws IOException {
        File nearest = Files.createFile(dir.resolve("acceptance.json")).toFile();
        Project project = Builds.project(dir, Map.of("config", "prod", "parallel", "yes"));
        Builds.typeTasks(project, "build");
        assertEquals(nearest, setupConfig(project));
        assertFalse(Builds.task(project, "acceptanceSetup").getRefusal().isPresent());

        Builds.typeTasks(project, ":acceptanceSetup");
        assertEquals(dir.resolve("prod").toFile(), setupConfig(project));
    }

    @Test
    void theTeamsOwnTasksFollowPrefixedForms() {
        Project project = Builds.project(dir, Map.of("acceptance.config", "other.json"));
        Builds.typeTasks(project, "build");
        assertEquals(dir.resolve("other.json").toFile(), setupConfig(project));
    }

    @Test
    void aMisspeltPropertyIsRefusedEvenWithoutATaskName() {
        Project project = Builds.project(dir, Map.of("acceptance.pas", "wip"));
        assertEquals(A_PASS, Builds.requestedTasks(project));
        Builds.assertRefused(Builds.task(project, "acceptanceStart")::exec, "-Pacceptance.pas is not a property", "pass, pins");
    }

    @Test
    void aKeyOfTheTeamsWithOurPrefixMayStandInGradleProperties() {
        Project project = Builds.project(dir, Map.of("acceptance.url", "staging"));
        project.getGradle().getStartParameter().setProjectProperties(Map.of());
        assertFalse(Builds.task(project, "acceptanceStart").getRefusal().isPresent());
    }

    @Test
    void aPassAtTheRootRunsASubprojectsTask() {
        for (String property : List.of("pass", "acceptance.pass", "tags", "acceptance.tags")) {
            Project project = subproject(Map.of(property, "wip"));
            assertEquals(A_PASS, Builds.requestedTasks(project), property);
            assertEquals(List.of(), project.getRootProject().getDefaultTasks());
        }
    }

    @Test
    void aTaskThatIsTypedIsNeverReplaced() {
        Project project = subproject(Map.of("pass", "wip"));
        Builds.typeTasks(project, "build");
        assertEquals(List.of("build"), Builds.requestedTasks(project));
    }

    @Test
    void shortTagsLeaveTheTeamsDefaultTasksAlone() {
        Project project = subproject(Map.of("tags", "fast"));
        project.getRootProject().defaultTasks("build");
        assertEquals(List.of(), Builds.requestedTasks(project));
    }

    @Test
    void withoutShortPropertiesOnlyABuiltInPassReplacesTheTeamsDefaultTasks() {
        Map.of("hunter2", List.of(), "wip", A_PASS).forEach((value, tasks) -> {
            Project project = subproject(Map.of("pass", value));
            Builds.block(project).getShortProperties().set(false);
            project.getRootProject().defaultTasks("deploy");
            assertEquals(tasks, Builds.requestedTasks(project));
        });
    }

    @Test
    void aBuildCanKeepItsOwnTaskNamedAcceptance() {
        Project project = Builds.project(dir, Map.of("acceptance.blockName", "bdd", "pass", "wip"));
        project.getTasks().register("acceptance");
        assertEquals(Builds.block(project), project.getExtensions().getByName("bdd"));
        assertEquals(List.of("bdd"), Builds.requestedTasks(project));
        assertFalse(Builds.task(project, "acceptanceStart").getRefusal().isPresent());
    }

    @Test
    void aPassInAFolderWithoutOurProjectStartsNothing() {
        Project project = subproject(Map.of("pass", "word"));
        project.getGradle().getStartParameter().setCurrentDir(dir.resolve("app").toFile());
        ProjectBuilder.builder().withParent(project.getRootProject()).withName("app").build();
        assertEquals(List.of(), Builds.requestedTasks(project));
    }

    @Test
    void theFirstTaskRecordsThePassAndThenRefusesAnOldJava() throws IOException {
        String script = "#!/bin/sh\necho \"$@\" >called\n";
        Builds.write(dir.resolve("binary"), script);
        Builds.pin(dir, "binary", script);
        StartTask start = (StartTask) Builds.task(Builds.project(dir, Map.of()), "acceptanceStart");
        start.getJavaVersion().set(11);

        Builds.assertRefused(start::exec, "would run on Java 11");
        Builds.assertContains(Files.readString(dir.resolve("called")), "prepare --pending");
    }

    @Test
    void whatIsBelowAMinimumIsNamed() {
        Builds.assertContains(Minimums.ofGradle(GradleVersion.version("8.8")).orElseThrow(), "Gradle 8.9", "Gradle 8.8");
        assertEquals(Optional.empty(), Minimums.ofGradle(GradleVersion.version("8.9-rc-1")));
        assertEquals(Optional.empty(), Minimums.ofGradle(GradleVersion.version("8.11.1")));
        assertEquals(Optional.empty(), Minimums.ofGradle(GradleVersion.version("10.0")));
        Builds.assertContains(Minimums.ofJava(11).orElseThrow(), "Java 17", "Java 11");
        assertEquals(Optional.empty(), Minimums.ofJava(17));
    }
}
