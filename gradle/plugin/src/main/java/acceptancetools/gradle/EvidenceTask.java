package acceptancetools.gradle;

import java.util.List;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** Completes the evidence. Its exit status is the build's verdict. */
@UntrackedTask(because = "Evidence is written for every run")
public abstract class EvidenceTask extends ToolTask {
    /** The configuration cache lets no task ask how another ended, so the scenarios leave this file if they succeed. */
    @Internal
    protected abstract RegularFileProperty getSuccessMarker();

    @Override
    List<String> lateFlags() {
        boolean succeeded = getSuccessMarker().get().getAsFile().exists();
        return List.of(succeeded ? "--runner-outcome=success" : "--runner-outcome=failure");
    }
}
