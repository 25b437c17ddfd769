package acceptancetools.gradle;

import java.io.File;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** Records a pass, a trial, the sweep or the smoke as incomplete. It needs nothing, not even the CLI, which a later task may fail to build. */
@UntrackedTask(because = "Every run starts anew")
public abstract class StartTask extends ToolTask {
    /** What the last run's tasks left for each other. */
    @Internal
    protected abstract ConfigurableFileCollection getLeftovers();

    /** The Java on which the scenarios will run; absent where none will. */
    @Internal
    protected abstract Property<Integer> getJavaVersion();

    @Internal
    protected abstract Property<Attempts> getAttempts();

    @Override
    void perform() {
        if (getAttempts().isPresent()) {
            getAttempts().get().add(getName());
        }
        for (File file : getLeftovers()) {
            if (!file.delete() && file.exists()) {
                throw new GradleException("Cannot remove " + file);
            }
        }
        super.perform();
        if (getJavaVersion().isPresent()) {
            Minimums.ofJava(getJavaVersion().get()).ifPresent(tooOld -> {
                throw new GradleException(tooOld);
            });
        }
    }
}
