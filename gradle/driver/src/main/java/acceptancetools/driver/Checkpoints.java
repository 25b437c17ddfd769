package acceptancetools.driver;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Finds the checkpoints of states for one run, and builds each missing one once. Any number of threads may use it. */
final class Checkpoints {
    static final Checkpoints OF_THIS_RUN = new Checkpoints();

    private final CheckpointKeys keys = new CheckpointKeys();
    private final Map<String, FutureTask<Path>> buildsByKey = new ConcurrentHashMap<>();
    /** Holds the checkpoints if the build has named no folder for them. Null until then. */
    private Sandbox store;

    /**
     * Returns the folder of a state's checkpoint. If another thread is building it, this waits for that one.
     *
     * @throws DriverException if the builder fails, or has failed before: it is not run again
     */
    Path findOrBuild(State state) {
        FutureTask<Path> build = buildsByKey.computeIfAbsent(keys.of(state),
                key -> new FutureTask<>(() -> buildIfMissing(state, key)));
        build.run(); // A FutureTask runs only for its first caller. All others get the same outcome below.
        try {
            return build.get();
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            throw new DriverException("the state \"" + state + "\" could not be built: " + cause.getMessage(), cause);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DriverException("the wait for the state \"" + state + "\" was interrupted", e);
        }
    }

    private Path buildIfMissing(State state, String key) {
        Path checkpoint = Settings.checkpointsDir().orElseGet(this::temporaryDir).resolve(key);
        if (Files.exists(checkpoint)) {
            return checkpoint;
        }
        try (Sandbox sandbox = new Sandbox()) {
            state.parent().ifPresent(parent -> sandbox.restore(findOrBuild(parent)));
            state.builder().accept(sandbox);
            save(sandbox, checkpoint);
        }
        return checkpoint;
    }

    /** Returns a folder that goes when this JVM ends. It is a sandbox's, since the binary can remove all that it holds. */
    private synchronized Path temporaryDir() {
        if (store == null) {
            store = new Sandbox();
            Runtime.getRuntime().addShutdownHook(new Thread(store::close));
        }
        return store.work();
    }

    private static void save(Sandbox sandbox, Path checkpoint) {
        try {
            sandbox.save(checkpoint);
        } catch (DriverException e) {
            boolean savedByAnotherRun = Files.exists(checkpoint);
            if (!savedByAnotherRun) {
                throw e;
            }
        }
    }
}
