package acceptancetools.gradle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.gradle.api.GradleException;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestOutputEvent.Destination;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;
import org.gradle.api.tasks.testing.logging.TestLogEvent;
import org.gradle.api.tasks.testing.logging.TestLogging;

/** What a team sets on its {@code Test} tasks: some of it a pass needs too, and some would spoil it. */
final class TestSettings {
    /** Any other engine would run the team's unit tests, or their suite and so every scenario a second time. */
    private static final String ENGINE = "cucumber";

    private TestSettings() {}

    /** Gives the scenarios' JVM what the team's own task gives its JVM, except where the scenarios have their own. */
    static void copy(Test theirs, Test scenarios) {
        theirs.getSystemProperties().forEach(scenarios.getSystemProperties()::putIfAbsent);
        theirs.getEnvironment().forEach((name, value) -> {
            boolean theySetIt = !Objects.equals(value, System.getenv(name));
            if (theySetIt && Objects.equals(scenarios.getEnvironment().get(name), System.getenv(name))) {
                scenarios.environment(name, value);
            }
        });
        // What is set on all Test tasks is there already, and an agent must not be loaded twice.
        List<String> own = jvmArgsOf(scenarios);
        List<String> arguments = new ArrayList<>(jvmArgsOf(theirs));
        if (Collections.indexOfSubList(arguments, own) < 0) {
            arguments.addAll(own);
        }
        scenarios.setJvmArgs(arguments);
        if (scenarios.getMaxHeapSize() == null) {
            scenarios.setMaxHeapSize(theirs.getMaxHeapSize());
        }
    }

    static List<String> jvmArgsOf(Test task) {
        return Objects.requireNonNullElse(task.getJvmArgs(), List.of());
    }

    /** Has the task run all of every scenario once, and returns the settings that would have left something out. */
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
        if (!task.getEnableAssertions()) {
            undone.add("enableAssertions = false");
            task.setEnableAssertions(true);
        }
        // A second JVM would run every scenario again, into the same files.
        task.setMaxParallelForks(1);
        task.setForkEvery(0);
        task.setIgnoreFailures(true);
        return undone;
    }

    /** Turns Gradle's own logging of tests off, for {@link Progress}. Returns the streams that the build wants to see. */
    static Set<Destination> takeOverLogging(Test task) {
        Set<Destination> streams = EnumSet.noneOf(Destination.class);
        for (LogLevel level : LogLevel.values()) {
            TestLogging logging = task.getTestLogging().get(level);
            if (task.getLogger().isEnabled(level) && logging.getEvents().contains(TestLogEvent.STANDARD_OUT)) {
                streams.add(Destination.StdOut);
            }
            logging.setEvents(Set.of());
        }
        streams.add(Destination.StdErr);
        return streams;
    }

    private static void clear(List<String> undone, String name, Set<String> values) {
        if (!values.isEmpty()) {
            undone.add(name + "(" + String.join(", ", values) + ")");
            values.clear();
        }
    }
}
