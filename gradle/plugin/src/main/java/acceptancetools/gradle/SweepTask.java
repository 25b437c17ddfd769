package acceptancetools.gradle;

import java.util.List;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.UntrackedTask;

/** Runs the standing checks, with the CLI under test on their PATH. */
@UntrackedTask(because = "Standing checks test what Gradle does not see")
public abstract class SweepTask extends ToolTask {
    @Nested
    protected abstract CliUnderTest getCli();

    @Override
    List<String> lateFlags() {
        return getCli().dir(getDirectory().get()).map(dir -> List.of("--path=" + dir)).orElse(List.of());
    }
}
