package acceptancetools.driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * One process of the binary. For an {@code acceptance-tools run}, its stdin stays open, and closing that cancels the
 * command. The system closes it when this JVM dies, so no command outlives the JVM.
 */
final class Call {
    /** How long the binary gets for its own work, such as ending a process tree or removing a sandbox. */
    static final Duration OWN_WORK_LIMIT = Duration.ofMinutes(2);

    /** A build shows progress of its own, so the binary's is shown only once a command has taken this long. */
    private static final Duration SHOW_PROGRESS_AFTER = Duration.ofSeconds(10);

    private static final int STDERR_CHARS_KEPT = 1024 * 1024;

    private final String name;
    private final Process process;
    private final Output stdout;
    private final Output stderr;

    private Call(List<String> args, Consumer<String> stderrListener) {
        name = "`acceptance-tools " + args.get(0) + "`";
        List<String> argv = new ArrayList<>();
        argv.add(Settings.binary());
        argv.addAll(args);
        try {
            process = new ProcessBuilder(argv).start();
        } catch (IOException e) {
            throw new DriverException(name + " could not start: " + e.getMessage(), e);
        }
        stdout = Output.keepingAll(process.getInputStream());
        stderr = Output.keepingLast(STDERR_CHARS_KEPT, process.getErrorStream(), stderrListener);
    }

    /** Starts the binary. */
    static Call start(List<String> args) {
        return new Call(args, text -> {});
    }

    /** Starts the binary, and copies its stderr to this JVM's once it has taken long. */
    static Call startShowingProgress(List<String> args) {
        long startNanos = System.nanoTime();
        return new Call(args, text -> {
            long elapsedNanos = System.nanoTime() - startNanos;
            if (elapsedNanos > SHOW_PROGRESS_AFTER.toNanos()) {
                System.err.print(text);
            }
        });
    }

    /**
     * Runs the binary to its end, and returns its stdout.
     *
     * @throws DriverException unless it exits 0
     */
    static String succeed(List<String> args) {
        return succeedOrExit(0, args);
    }

    /** Is {@link #succeed} for a command that also gives its answer with one other exit status. */
    static String succeedOrExit(int otherStatus, List<String> args) {
        Call call = start(args);
        call.closeStdinAndWait();
        int status = call.process.exitValue();
        if (status != 0 && status != otherStatus) {
            throw new DriverException(call.describeFailure());
        }
        return call.stdout.text();
    }

    /** Writes ASCII text to the binary's stdin, and leaves that open. */
    void send(String request) {
        try {
            process.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            process.getOutputStream().flush();
        } catch (IOException e) {
            // The binary has ended already, and its output says why.
        }
    }

    boolean isRunning() {
        return process.isAlive();
    }

    Output stderr() {
        return stderr;
    }

    /** Waits for the binary to end. Returns false if the time passes or the thread is interrupted first. */
    boolean awaitEnd(Duration limit) {
        try {
            return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /**
     * Returns the result of an {@code acceptance-tools run}, after cancelling it if it has not ended.
     *
     * @throws DriverException if the binary printed no result
     */
    Result finishRun() {
        closeStdinAndWait();
        Object printed;
        try {
            printed = Json.parse(stdout.text());
        } catch (IllegalArgumentException e) {
            throw new DriverException(describeFailure(), e);
        }
        if (printed instanceof Map<?, ?> document && document.containsKey("outcome")) {
            return new Result(document);
        }
        throw new DriverException(describeFailure());
    }

    /** Unlike {@link Process#destroy}, closing stdin lets a cancelled binary print its result. */
    private void closeStdinAndWait() {
        // An interrupted thread has to clean up too, so its flag is cleared for the wait and set again afterwards.
        boolean wasInterrupted = Thread.interrupted();
        try {
            closeStdin();
            boolean ended = awaitEnd(OWN_WORK_LIMIT)
                    && stdout.awaitEnd(OWN_WORK_LIMIT)
                    && stderr.awaitEnd(OWN_WORK_LIMIT);
            if (!ended) {
                process.destroyForcibly();
                throw new DriverException(name + " did not end, and was killed:\n" + stderr.text());
            }
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void closeStdin() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            // The binary has ended already.
        }
    }

    private String describeFailure() {
        return name + " failed with status " + process.exitValue() + ":\n" + stderr.text();
    }
}
