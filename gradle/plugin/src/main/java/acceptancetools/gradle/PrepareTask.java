package acceptancetools.gradle;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** Plans the pass, once the step definitions are compiled. The binary learns from their class path how to run them. */
@UntrackedTask(because = "Every run has a plan of its own")
public abstract class PrepareTask extends ToolTask {
    @Internal
    protected abstract ConfigurableFileCollection getClassPath();

    /** The output of the source set with the step definitions. */
    @Internal
    protected abstract ConfigurableFileCollection getClassesDirs();

    @Internal
    protected abstract Property<String> getSourceSet();

    @Override
    void perform() {
        if (getClassesDirs().getAsFileTree().matching(files -> files.include("**/*.class")).isEmpty()) {
            throw new GradleException("The source set \"" + getSourceSet().get() + "\" has no compiled classes, so "
                    + "Gradle would run no scenario. If the step definitions are in another, name it with "
                    + "acceptance { sourceSet = \"…\" }. If they are in this one, apply the plugin of their language, "
                    + "and do not exclude its compilation. If all come from a library, add any one class.");
        }
        super.perform();
    }

    @Override
    List<String> lateFlags() {
        Path file = getDocument().get().getAsFile().toPath().resolveSibling("class-path.txt");
        write(file, getClassPath().getAsPath().getBytes(StandardCharsets.UTF_8));
        return List.of("--class-path=@" + file);
    }
}
