package acceptancetools.gradle;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.testfixtures.ProjectBuilder;

/** Configures real Gradle projects inside the tests' own JVM, which is far cheaper than a build. */
final class Builds {
    private Builds() {}

    /** Returns a project in {@code dir} that has the plugin, as if {@code properties} had been given with -P. */
    static Project project(Path dir, Map<String, String> properties) {
        return project(dir, dir, properties);
    }

    /** The same, for a command that was typed in another folder. */
    static Project project(Path dir, Path typedIn, Map<String, String> properties) {
        Project project = ProjectBuilder.builder()
                .withProjectDir(dir.toFile())
                .withGradleUserHomeDir(dir.resolve("gradle-home").toFile())
                .build();
        project.getGradle().getStartParameter().setCurrentDir(typedIn.toFile());
        AcceptancePlugin.apply(project, name -> project.provider(() -> properties.get(name)));
        return project;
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

    /** Returns the command and flags with which a task would call the binary. */
    static List<String> command(Project project, String name) {
        return task(project, name).getCommand().get();
    }

    /** Returns the names of the tasks that a task depends on directly. */
    static Set<String> dependencies(Task task) {
        return task.getTaskDependencies().getDependencies(task).stream().map(Task::getName).collect(Collectors.toSet());
    }
}
