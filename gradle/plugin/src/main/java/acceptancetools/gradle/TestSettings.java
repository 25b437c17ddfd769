package acceptancetools.gradle;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.gradle.api.GradleException;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;

/** What a team sets on all its {@code Test} tasks reaches the scenarios' too, and some of it would spoil a pass. */
final class TestSettings {
    /** Any other engine would run the team's unit tests, or their suite and so every scenario a second time. */
    private static final String ENGINE = "cucumber";

    private TestSettings() {}

    /** Has the task run every scenario once, and returns the settings that would have left some out. */
    static List<String> undo(Test task) {
        if (task.getDryRun().getOrElse(false)) {
            throw new GradleException("A dry run proves nothing, so it cannot be a pass. Unset dryRun on " + task.getName());
        }
        if (!(task.getOptions() instanceof JUnitPlatformOptions platform)) {
            throw new GradleException("Scenarios run on the JUnit Platform, but the build has " + task.getName()
                    + " use another test framework");
        }
        List<String> undone = new ArrayList<>();
        clear(undone, "includeTags", platform.getIncludeTags());
        clear(undone, "excludeTags", platform.getExcludeTags());
        if (!platform.getIncludeEngines().contains(ENGINE)) {
            clear(undone, "includeEngines", platform.getIncludeEngines());
        }
        if (platform.getExcludeEngines().contains(ENGINE)) {
            clear(undone, "excludeEngines", platform.getExcludeEngines());
        }
        platform.getIncludeEngines().clear();
        platform.includeEngines(ENGINE);
        clear(undone, "includeTestsMatching", task.getFilter().getIncludePatterns());
        clear(undone, "excludeTestsMatching", task.getFilter().getExcludePatterns());
        if (task.getFailFast()) {
            undone.add("failFast");
            task.setFailFast(false);
        }
        // A second JVM would run every scenario again, into the same files.
        task.setMaxParallelForks(1);
        task.setForkEvery(0);
        task.setIgnoreFailures(true);
        return undone;
    }

    private static void clear(List<String> undone, String name, Set<String> values) {
        if (!values.isEmpty()) {
            undone.add(name + "(" + String.join(", ", values) + ")");
            values.clear();
        }
    }
}
