package acceptancetools.driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One process of the binary. Its stdin stays open as a lifeline, which the system closes if this JVM dies. */
final class Call {
    /** How long the binary gets for its own work, such as ending a tree or removing a sandbox. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    /** A build shows progress of its own, so only a command that takes longer than this adds to it. */
    private static final Duration SLOW = Duration.ofSeconds(10);
    private static final int STDERR_KEPT = 1 << 20;

    private final String name;
    private final Process process;
    private final Output stdout;
    private final Output stderr;

    /** Starts the binary. With {@code forward}, the signs of life of a slow one go to this JVM's stderr. */
    Call(List<String> args, String request, boolean forward) {
        name = "`acceptance-tools " + args.get(0) + "`";
        List<String> argv = new ArrayList<>(args);
        argv.add(0, binary());
        try {
            process = new ProcessBuilder(argv).start();
        } catch (IOException e) {
            throw new DriverException(name + " could not start: " + e.getMessage(), e);
        }
        long began = System.nanoTime();
        stdout = new Output(process.getInputStream(), Integer.MAX_VALUE, text -> {});
        stderr = new Output(process.getErrorStream(), STDERR_KEPT, text -> {
            if (forward && System.nanoTime() - began > SLOW.toNanos()) {
                System.err.print(text);
            }
        });
        try {
            process.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            process.getOutputStream().flush();
        } catch (IOException e) {
            // It has ended already, and its output says why.
        }
    }

    static String binary() {
        return Settings.required("binary");
    }

    /** Runs the binary to its end, and returns its stdout. */
    static String succeed(List<String> args) {
        Call call = new Call(args, "", false);
        String output = call.finish();
        if (call.process.exitValue() != 0) {
            throw call.failure(null);
        }
        return output;
    }

    static String explain(Object problem) {
        Map<?, ?> fields = (Map<?, ?>) problem;
        return fields.get("code") + ": " + fields.get("message") + (fields.containsKey("hint") ? "\n  hint: " + fields.get("hint") : "");
    }

    boolean isRunning() {
        return process.isAlive();
    }

    Output stderr() {
        return stderr;
    }

    /** Returns false if the time passes or the thread is interrupted first. */
    boolean awaitEnd(Duration limit) {
        try {
            return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Cancels a {@code run} that has not ended, and returns its result. */
    Map<?, ?> document() {
        String output = finish();
        try {
            if (Json.parse(output) instanceof Map<?, ?> document && document.containsKey("outcome")) {
                return document;
            }
        } catch (IllegalArgumentException e) {
            throw failure(e);
        }
        throw failure(null);
    }

    // Process.destroy would lose the result, so the lifeline cancels. Cleaning up has to work on an interrupted thread.
    private String finish() {
        boolean interrupted = Thread.interrupted();
        try {
            try {
                process.getOutputStream().close();
            } catch (IOException e) {
                // It has ended already.
            }
            if (!awaitEnd(PATIENCE) || !stdout.awaitEnd(PATIENCE) || !stderr.awaitEnd(PATIENCE)) {
                process.destroyForcibly();
                throw new DriverException(name + " did not end, and was killed:\n" + stderr.text());
            }
            return stdout.text();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private DriverException failure(Exception cause) {
        return new DriverException(name + " failed with status " + process.exitValue() + ":\n" + stderr.text(), cause);
    }
}
