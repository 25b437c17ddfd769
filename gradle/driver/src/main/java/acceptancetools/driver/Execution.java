package acceptancetools.driver;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One command, under an {@code acceptance-tools run} of its own. */
final class Execution implements Background {
    private static final List<String> RUN_ARGS =
            List.of("run", "--format=json", "--request", "--cancel-on-stdin-close");

    private final Command command;
    private final Call call;
    private final Consumer<Result> listener;
    /** Null until the command has been finished. */
    private Result result;

    private Execution(Command command, Call call, Consumer<Result> listener) {
        this.command = command;
        this.call = call;
        this.listener = listener;
    }

    /** Starts a command for which a step waits at once. The listener gets its result, once. */
    static Execution inForeground(Command command, String sandboxDir, Consumer<Result> listener) {
        List<String> args = new ArrayList<>(RUN_ARGS);
        args.addAll(command.limitFlags());
        Call call = Call.startShowingProgress(args);
        call.send(command.request(sandboxDir));
        return new Execution(command, call, listener);
    }

    /** Starts a command whose output can be read while it runs. The listener gets its result, once. */
    static Execution inBackground(Command command, String sandboxDir, Consumer<Result> listener) {
        List<String> args = new ArrayList<>(RUN_ARGS);
        args.addAll(command.limitFlags());
        args.addAll(List.of("--echo", "--quiet")); // The binary's stderr then carries just the command's output.
        Call call = Call.start(args);
        call.send(command.request(sandboxDir));
        return new Execution(command, call, listener);
    }

    @Override
    public boolean isRunning() {
        return call.isRunning();
    }

    @Override
    public String output() {
        return call.stderr().text();
    }

    @Override
    public Background awaitOutput(String text, Duration limit) {
        if (call.stderr().awaitText(text, limit)) {
            return this;
        }
        String reason = call.stderr().hasEnded() ? "the command ended" : limit.toMillis() + " ms passed";
        Result stopped = finish();
        throw new DriverException(reason + " before it printed \"" + text + "\":\n" + stopped);
    }

    @Override
    public Result await(Duration limit) {
        if (call.awaitEnd(limit)) {
            return finish().requireAllowedBy(command);
        }
        String reason = Thread.currentThread().isInterrupted()
                ? "the wait was interrupted"
                : "the command ran for over " + limit.toMillis() + " ms";
        Result stopped = finish();
        throw new DriverException(reason + ":\n" + stopped);
    }

    @Override
    public Result stop() {
        return finish().requireAllowedBy(command.allowing(Outcome.CANCELLED));
    }

    /** Tells whether a step has been given the result, or an exception that holds it. */
    synchronized boolean isReported() {
        return result != null;
    }

    /** Stops the command if it still runs, and returns its result. */
    private synchronized Result finish() {
        if (result == null) {
            result = call.finishRun();
            listener.accept(result);
        }
        return result;
    }
}
