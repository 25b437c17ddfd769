package acceptancetools.driver;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;

/** Ties a sandbox to the thread that runs a scenario. It is for a test framework's hooks, and steps do not need it. */
public final class ScenarioScope {
    private static final String NEEDS_TAG = "@needs:";
    private static final String AGENTS_TAG = "@agents:";
    private static final ThreadLocal<ScenarioScope> CURRENT = new ThreadLocal<>();

    private final Thread scenarioThread = Thread.currentThread();
    /**
     * The scope that this thread returns to afterwards, or null. There is one when a fork-join worker that waits in
     * one scenario runs another meanwhile.
     */
    private final ScenarioScope outer = CURRENT.get();
    private final Queue<Result> unattached = new ConcurrentLinkedQueue<>();
    private final BiConsumer<String, String> attach;
    private final Sandbox sandbox;

    private ScenarioScope(Collection<String> tags, BiConsumer<String, String> attach) {
        this.attach = attach;
        this.sandbox = new Sandbox(toolsFor(tags), this::attachOrQueue);
    }

    /** Returns the names of the tools that a scenario's tags let into its sandbox, each once. */
    private static List<String> toolsFor(Collection<String> tags) {
        Set<String> tools = new LinkedHashSet<>();
        for (String tag : tags) {
            if (tag.startsWith(NEEDS_TAG)) {
                tools.add(tag.substring(NEEDS_TAG.length()));
            } else if (tag.startsWith(AGENTS_TAG)) {
                tools.addAll(Agent.names());
            }
        }
        return List.copyOf(tools);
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
     * Ends this thread's scenario: stops its background commands, and removes its sandbox unless the scenario has
     * failed and {@code acceptance.keepSandbox} is true.
     *
     * @throws DriverException if a background command ended badly and no step noticed, which fails the scenario too
     */
    public static void end(String name, boolean failed) {
        ScenarioScope scope = current();
        CURRENT.set(scope.outer);
        boolean backgroundFailed = false;
        try {
            scope.sandbox.stopAll();
        } catch (DriverException e) {
            backgroundFailed = true;
            throw e;
        } finally {
            scope.attachQueued();
            if ((failed || backgroundFailed) && Settings.keepsFailedSandboxes()) {
                scope.keepSandbox(name);
            } else {
                scope.sandbox.close();
            }
        }
    }

    private void keepSandbox(String scenarioName) {
        sandbox.keep().ifPresent(
                description -> System.err.println("Kept the sandbox of \"" + scenarioName + "\": " + description));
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

    /** Reporters find the scenario by its thread, so results from other threads are queued for that one to attach. */
    private void attachOrQueue(Result result) {
        unattached.add(result);
        if (Thread.currentThread() == scenarioThread) {
            attachQueued();
        }
    }

    private void attachQueued() {
        while (!unattached.isEmpty()) {
            Result result = unattached.remove();
            attach.accept(result.commandLine(), result.toString());
        }
    }
}
