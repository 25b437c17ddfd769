package acceptancetools.gradle;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.gradle.api.tasks.testing.TestDescriptor;
import org.gradle.api.tasks.testing.TestListener;
import org.gradle.api.tasks.testing.TestOutputEvent;
import org.gradle.api.tasks.testing.TestOutputListener;
import org.gradle.api.tasks.testing.TestResult;

/**
 * Says how each scenario ends, as in "[37 of 200] passed", and passes on what the scenarios print. It stands in for Gradle's
 * own test logging, which does not count, and sends a name's control characters to the terminal. Why a scenario failed is
 * told afterwards, by the binary.
 */
final class Progress implements TestListener, TestOutputListener {
    /** Gradle reports an error outside any test as a test with one of these names. */
    private static final Set<String> NO_SCENARIOS = Set.of("initializationError", "executionError", "failed to execute tests");
    private static final int LONGEST_REASON = 200;

    private final int total;
    private final Set<TestOutputEvent.Destination> shownStreams;
    private final Consumer<String> console;
    private int ended;
    private boolean failed;

    Progress(int total, Set<TestOutputEvent.Destination> shownStreams, Consumer<String> console) {
        this.total = total;
        this.shownStreams = shownStreams;
        this.console = console;
    }

    synchronized boolean hasSeenAFailure() {
        return failed;
    }

    @Override
    public synchronized void afterTest(TestDescriptor test, TestResult result) {
        if (NO_SCENARIOS.contains(test.getName())) {
            result.getExceptions().forEach(error -> print("The run failed outside any scenario:\n" + stackTrace(error)));
            return;
        }
        String status = switch (result.getResultType()) {
            case SUCCESS -> "passed";
            case FAILURE -> "FAILED";
            case SKIPPED -> "SKIPPED";
        };
        ended++;
        console.accept("[" + ended + " of " + total + "] " + status + "  " + oneLine(nameOf(test)));
        if (result.getResultType() == TestResult.ResultType.FAILURE && result.getException() != null) {
            giveReason(result.getException());
        }
    }

    /** A build that is cancelled or times out gets no summary, so the start of each reason is given at once. */
    private void giveReason(Throwable error) {
        String message = Objects.requireNonNullElse(error.getMessage(), error.toString());
        if (error.toString().contains("UndefinedStepException")) { // Only this has the snippets.
            print(message.strip());
            return;
        }
        String start = String.join(" | ", message.lines().limit(3).toList());
        print(start.length() > LONGEST_REASON ? start.substring(0, LONGEST_REASON) + "..." : start);
    }

    @Override
    public synchronized void afterSuite(TestDescriptor suite, TestResult result) {
        failed |= result.getResultType() == TestResult.ResultType.FAILURE;
    }

    @Override
    public synchronized void onOutput(TestDescriptor test, TestOutputEvent event) {
        if (shownStreams.contains(event.getDestination())) {
            print(event.getMessage());
        }
    }

    /** Drops the colours, since those of a plugin such as Cucumber's "pretty" cannot be told from a name's. */
    private void print(String text) {
        text.replaceAll("\u001B\\[[0-9;]*m", "").lines().forEach(line -> console.accept("    " + oneLine(line)));
    }

    /** Returns "feature > outline > example", without the suites that Gradle puts around those. */
    private static String nameOf(TestDescriptor test) {
        Deque<String> names = new ArrayDeque<>();
        for (TestDescriptor level = test; level != null && !level.getName().startsWith("Gradle Test "); level = level.getParent()) {
            names.addFirst(level.getDisplayName());
        }
        return String.join(" > ", names);
    }

    static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\t]]", "\uFFFD");
    }

    /** Leaves out the frames of the runner, among which the cause would be lost. */
    private static String stackTrace(Throwable error) {
        StringWriter text = new StringWriter();
        error.printStackTrace(new PrintWriter(text));
        return text.toString().replaceAll("(?m)^\\s+at (java|jdk|org\\.junit|org\\.gradle|worker|io\\.cucumber)\\..*\\R", "");
    }

    @Override
    public void beforeSuite(TestDescriptor suite) {}

    @Override
    public void beforeTest(TestDescriptor test) {}
}
