package acceptancetools.gradle;

import java.io.File;
import java.util.List;
import java.util.function.Function;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;

/** Adds the {@code acceptance} block and the tasks. It only wires: every decision is the binary's. */
public class AcceptancePlugin implements Plugin<Project> {
    static final String GROUP = "acceptance";

    @Override
    public void apply(Project project) {
        apply(project, project.getProviders()::gradleProperty);
    }

    /** {@code properties} finds a {@code -P} property by its name. */
    static void apply(Project project, Function<String, Provider<String>> properties) {
        project.getPluginManager().apply(JavaPlugin.class);
        AcceptanceExtension block = project.getExtensions().create("acceptance", AcceptanceExtension.class);
        Options options = new Options(project, block, properties);

        project.getTasks().withType(ToolTask.class).configureEach(task -> {
            pin(project, options, task.getBinary());
            task.getConfig().set(options.config());
            task.getDirectory().set(options.workingDir());
        });
        new PassTasks(project, options).register();

        project.getTasks().register("acceptanceCheck", ToolTask.class, task -> {
            task.setGroup(GROUP);
            task.setDescription("Checks the scenarios against the step definitions, without compiling.");
            task.getCommand().add("check");
        });

        if (options.selectsScenarios()) {
            project.setDefaultTasks(List.of("acceptance"));
            project.getRootProject().setDefaultTasks(List.of("acceptance"));
        }
    }

    static void pin(Project project, Options options, PinnedBinary binary) {
        binary.getPins().set(options.pins());
        binary.getCache().set(new File(project.getGradle().getGradleUserHomeDir(), "caches/acceptance-tools"));
        binary.getOffline().set(project.getGradle().getStartParameter().isOffline());
    }
}
