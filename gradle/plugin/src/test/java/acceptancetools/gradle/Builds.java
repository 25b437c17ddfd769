package acceptancetools.gradle;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.testfixtures.ProjectBuilder;
import org.junit.jupiter.api.function.Executable;

/** Configures real Gradle projects inside the tests' own JVM, which is far cheaper than a build. */
final class Builds {
    private Builds() {}

    /** Returns a project in {@code dir} that has the plugin, as if {@code properties} had been given with -P. */
    static Project project(Path dir, Map<String, String> properties) {
        return project(dir, dir, properties);
    }

    /** The same, for a command that was typed in another folder. */
    static Project project(Path dir, Path typedIn, Map<String, String> properties) {
        return withPlugin(root(dir), typedIn, properties);
    }

    /** Returns a root project without the plugin. */
    static Project root(Path dir) {
        return ProjectBuilder.builder()
                .withProjectDir(dir.toFile())
                .withGradleUserHomeDir(dir.resolve("gradle-home").toFile())
                .build();
    }

    static Project withPlugin(Project project, Path typedIn, Map<String, String> properties) {
        project.getGradle().getStartParameter().setCurrentDir(typedIn.toFile());
        project.getGradle().getStartParameter().setProjectProperties(properties);
        AcceptancePlugin.apply(project, name -> project.provider(() -> properties.get(name)));
        return project;
    }

    /** Ends the project's configuration, and returns the names of the tasks that Gradle would then start from. */
    static List<String> requestedTasks(Project project) {
        project.getTasksByName("help", false); // The one public call that evaluates a project.
        return project.getGradle().getStartParameter().getTaskNames();
    }

    static void typeTasks(Project project, String... names) {
        project.getGradle().getStartParameter().setTaskNames(List.of(names));
    }

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    static Path program(Path file) throws IOException {
        assertTrue(write(file, "#!/bin/sh\n").toFile().setExecutable(true));
        return file;
    }

    /** Writes a pins.json for this machine, and returns it. */
    static Path pin(Path dir, String location, String content) throws IOException {
        return write(dir.resolve("pins.json"), """
                {"binary": {"platforms": {"%s": {"location": "%s", "sha256": "%s"}}}}
                """.formatted(Pin.platform(), location, Sha256.of(content.getBytes(StandardCharsets.UTF_8))));
    }

    static void assertContains(String text, String... parts) {
        for (String part : parts) {
            assertTrue(text.contains(part), () -> part + " is not in: " + text);
        }
    }

    static void assertRefused(Executable action, String... causes) {
        assertContains(assertThrows(GradleException.class, action).getMessage(), causes);
    }

    static AcceptanceExtension block(Project project) {
        return project.getExtensions().getByType(AcceptanceExtension.class);
    }

    static ToolTask task(Project project, String name) {
        return project.getTasks().named(name, ToolTask.class).get();
    }

    static ScenariosTask scenarios(Project project) {
        return project.getTasks().named("acceptanceScenarios", ScenariosTask.class).get();
    }

    /** Returns the command and flags with which a task would call the binary, but for those about the report. */
    static List<String> command(Project project, String name) {
        return task(project, name).getCommand().get().stream()
                .filter(flag -> !flag.startsWith("--report=") && !flag.startsWith("--rerun-with=")).toList();
    }

    /** Returns the names of the tasks that a task depends on directly. */
    static Set<String> dependencies(Task task) {
        return task.getTaskDependencies().getDependencies(task).stream().map(Task::getName).collect(Collectors.toSet());
    }
}
