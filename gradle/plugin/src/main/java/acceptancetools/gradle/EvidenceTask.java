package acceptancetools.gradle;

import java.util.List;
import org.gradle.api.GradleException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** Completes the evidence. Its exit status is the build's verdict. */
@UntrackedTask(because = "Evidence is written for every run")
public abstract class EvidenceTask extends ToolTask {
    /** The configuration cache lets no task ask how another ended, so the scenarios leave this file if they succeed. */
    @Internal
    protected abstract RegularFileProperty getSuccessMarker();

    /** The file that the scenarios' task leaves as soon as it runs. */
    @Internal
    protected abstract RegularFileProperty getRunMarker();

    @Override
    void perform() {
        try {
            super.perform();
        } catch (GradleException verdict) {
            if (getRunMarker().get().getAsFile().exists()) {
                throw verdict;
            }
            throw new GradleException("The task acceptanceScenarios did not run, so the pass has no results. It is a "
                    + "Test task: look for an `enabled = false` or an `onlyIf` that applies to all of those.", verdict);
        }
    }

    @Override
    List<String> lateFlags() {
        boolean succeeded = getSuccessMarker().get().getAsFile().exists();
        return List.of(succeeded ? "--runner-outcome=success" : "--runner-outcome=failure");
    }
}
