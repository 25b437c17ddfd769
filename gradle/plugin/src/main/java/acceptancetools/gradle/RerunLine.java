package acceptancetools.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.gradle.StartParameter;
import org.gradle.api.Project;

/** The start of the command that runs a scenario of this build again, from the folder in which the build was typed. */
final class RerunLine {
    /** The properties that say what is tested, and how. The others select scenarios. */
    private static final List<String> CARRIED = List.of("agents", "checkpoints", "cli", "cliVersion", "config", "pins",
            "python", "requirements", "sourceSet", "wheel");

    private RerunLine() {}

    /** Returns a {@code --rerun-with} for each word. */
    static List<String> flags(Project project, Options options) {
        StartParameter typed = project.getGradle().getStartParameter();
        List<String> words = new ArrayList<>();
        if (typed.getProjectDir() != null) {
            words.addAll(List.of(launcherIn(typed.getProjectDir(), typed.getProjectDir() + File.separator),
                    "-p", typed.getProjectDir().toString()));
        } else {
            words.add(launcherIn(typed.getCurrentDir(), "./"));
        }
        for (String name : CARRIED) {
            options.spelling(name).filter(typed.getProjectProperties()::containsKey)
                    .ifPresent(key -> words.add("-P" + key + "=" + typed.getProjectProperties().get(key)));
        }
        words.add(taskIn(project));
        return words.stream().map(word -> "--rerun-with=" + word).toList();
    }

    /** Without its path, the task would also run in every other project that has scenarios. */
    private static String taskIn(Project project) {
        if (!project.getBuildTreePath().equals(":")) {
            return project.getBuildTreePath() + ":" + RunTasks.RUN;
        }
        return project.getChildProjects().isEmpty() ? RunTasks.RUN : ":" + RunTasks.RUN;
    }

    private static String launcherIn(File dir, String prefix) {
        return new File(dir, "gradlew").isFile() ? prefix + "gradlew" : "gradle";
    }
}
