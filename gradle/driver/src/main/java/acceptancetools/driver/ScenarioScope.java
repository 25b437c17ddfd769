package acceptancetools.driver;

import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Ties a sandbox to the thread that runs a scenario. It is for a test framework's hooks, and steps do not need it. */
public final class ScenarioScope {
    private static final ThreadLocal<ScenarioScope> CURRENT = new ThreadLocal<>();

    private final Thread owner = Thread.currentThread();
    // A fork-join worker that waits in one scenario may run another meanwhile.
    private final ScenarioScope outer = CURRENT.get();
    private final Queue<Result> unattached = new ConcurrentLinkedQueue<>();
    private final BiConsumer<String, String> attach;
    private final Sandbox sandbox;

    private ScenarioScope(Collection<String> tags, BiConsumer<String, String> attach) {
        this.attach = attach;
        this.sandbox = new Sandbox(tags.stream().flatMap(ScenarioScope::toolsOf).distinct().toList(), this::record);
    }

    private static Stream<String> toolsOf(String tag) {
        if (tag.startsWith("@needs:")) {
            return Stream.of(tag.substring("@needs:".length()));
        }
        return tag.startsWith("@agents:") ? Agent.names().stream() : Stream.empty();
    }

    /**
     * Begins a scenario on this thread.
     *
     * @param tags the scenario's, of which {@code @needs} and {@code @agents} let tools into its sandbox
     * @param attach gets the command line and the transcript of each command, always on this thread
     */
    public static void begin(Collection<String> tags, BiConsumer<String, String> attach) {
        CURRENT.set(new ScenarioScope(tags, attach));
    }

    /**
     * Ends this thread's scenario: stops its background commands, and removes its sandbox unless the scenario has failed
     * and {@code acceptance.keepSandbox} is true.
     */
    public static void end(String name, boolean failed) {
        ScenarioScope scope = current();
        CURRENT.set(scope.outer);
        boolean keep = failed;
        try {
            scope.sandbox.stopAll();
        } catch (DriverException e) {
            keep = true;
            throw e;
        } finally {
            scope.attachAll();
            if (keep && Boolean.getBoolean("acceptance.keepSandbox")) {
                scope.sandbox.keep().ifPresent(advice -> System.err.println("Kept the sandbox of \"" + name + "\": " + advice));
            } else {
                scope.sandbox.close();
            }
        }
    }

    static ScenarioScope current() {
        ScenarioScope scope = CURRENT.get();
        if (scope == null) {
            throw new DriverException("no scenario is running on this thread. Put acceptancetools.driver.cucumber into"
                    + " cucumber.glue, and hand driver.pinned() to threads that a step starts");
        }
        return scope;
    }

    Sandbox sandbox() {
        return sandbox;
    }

    // Reporters find the scenario by its thread, so what other threads have run waits for this one.
    private void record(Result result) {
        unattached.add(result);
        if (Thread.currentThread() == owner) {
            attachAll();
        }
    }

    private void attachAll() {
        for (Result result = unattached.poll(); result != null; result = unattached.poll()) {
            attach.accept(result.commandLine(), result.toString());
        }
    }
}
