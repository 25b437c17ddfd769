package acceptancetools.gradle;

import java.util.List;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.InvalidUserDataException;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Stands for a whole pass. It succeeds only after the evidence has given its verdict in this build. */
@UntrackedTask(because = "Every run needs a verdict of its own")
public abstract class PassTask extends DefaultTask {
    static final String NO_RESULTS = "The task " + PassTasks.SCENARIOS + " did not run, so this build has no results. It "
            + "is a Test task: look for a `-x`, or an `enabled = false` or an `onlyIf` that applies to all of those.";
    static final String NO_VERDICT = "Only the task " + PassTasks.EVIDENCE + " gives a pass its verdict, and this build "
            + "does not run it. Look for a `-x`, an `enabled = false` or an `onlyIf` that applies to it.";

    @Internal
    protected abstract Property<Attempts> getAttempts();

    @Option(option = "tests", description = "Is refused, since it cannot select scenarios.")
    public void refuseTests(List<String> patterns) {
        throw new InvalidUserDataException(IgnoredFilters.refusalOfTests());
    }

    @TaskAction
    protected void requireVerdict() {
        if (!getAttempts().get().has(PassTasks.SCENARIOS)) {
            throw new GradleException(NO_RESULTS);
        }
        if (!getAttempts().get().has(PassTasks.EVIDENCE)) {
            throw new GradleException(NO_VERDICT);
        }
    }
}
