package acceptancetools.gradle;

import java.util.List;
import org.gradle.api.GradleException;
import org.gradle.api.InvalidUserDataException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Stands for a trial: a run of a few scenarios that leaves the evidence alone. It takes the options, and gives the verdict. */
@UntrackedTask(because = "Every run needs a verdict of its own")
public abstract class RunTask extends ToolTask {
    @Internal
    protected abstract ListProperty<String> getPlaces();

    @Internal
    protected abstract Property<String> getNamePattern();

    @Internal
    protected abstract Property<String> getTagExpression();

    @Internal
    protected abstract Property<Boolean> getOnlyFailed();

    @Internal
    protected abstract ListProperty<String> getBundles();

    /** It stays text, for the binary to check. */
    @Internal
    protected abstract Property<String> getRounds();

    @Internal
    protected abstract Property<Boolean> getUpdatesSnapshots();

    @Internal
    protected abstract RegularFileProperty getSuccessMarker();

    @Internal
    protected abstract Property<Attempts> getAttempts();

    @Option(option = "scenario", description = "Runs the scenarios at FILE[:LINE], or in a folder. It may be repeated.")
    public void selectPlaces(List<String> places) {
        getPlaces().set(places);
    }

    @Option(option = "name", description = "Runs those in whose name this regular expression is found.")
    public void selectNames(String regex) {
        getNamePattern().set(regex);
    }

    @Option(option = "tags", description = "Runs those that this tag expression selects.")
    public void selectTags(String expression) {
        getTagExpression().set(expression);
    }

    @Option(option = "failed", description = "Runs those that failed in the last trial, or in the passes since.")
    public void selectFailed(boolean only) {
        getOnlyFailed().set(only);
    }

    @Option(option = "from", description = "Runs those that failed in this bundle, a folder or a zip. It may be repeated.")
    public void selectFailedIn(List<String> bundles) {
        getBundles().set(bundles);
    }

    @Option(option = "repeat", description = "Runs them this many times, and says how often each one failed.")
    public void repeat(String count) {
        getRounds().set(count);
    }

    @Option(option = "tests", description = "Is refused, since it cannot select scenarios.")
    public void refuseTests(List<String> patterns) {
        throw new InvalidUserDataException(IgnoredFilters.refusalOfTests());
    }

    @Option(option = "update-snapshots", description = "Writes the snapshots that are missing or differ.")
    public void updateSnapshots(boolean update) {
        getUpdatesSnapshots().set(update);
    }

    @Override
    void perform() {
        if (!getAttempts().get().has(RunTasks.SCENARIOS)) {
            throw new GradleException("No scenario has run, since the build left out " + RunTasks.PREPARE + " or the Test "
                    + "task " + RunTasks.SCENARIOS + ". Look for a `-x`, an `enabled = false` or an `onlyIf`.");
        }
        super.perform();
    }

    @Override
    List<String> lateFlags() {
        return List.of("--runner-outcome=" + (getSuccessMarker().get().getAsFile().exists() ? "success" : "failure"));
    }
}
