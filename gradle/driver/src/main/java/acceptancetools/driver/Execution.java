package acceptancetools.driver;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One {@code acceptance-tools run}, in the foreground or the background. */
final class Execution implements Background {
    private final Command command;
    private final Call call;
    private final Consumer<Result> listener;
    private Result result;

    Execution(Command command, String sandbox, boolean background, Consumer<Result> listener) {
        this.command = command;
        this.listener = listener;
        List<String> args = new ArrayList<>(List.of("run", "--format=json", "--request", "--cancel-on-stdin-close"));
        args.addAll(command.limits());
        if (background) {
            args.addAll(List.of("--echo", "--quiet"));
        }
        call = new Call(args, command.request(sandbox), !background);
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
        if (!call.stderr().awaitText(text, limit)) {
            String why = call.stderr().hasEnded() ? "the command ended" : limit.toMillis() + " ms passed";
            throw new DriverException(why + " before it printed \"" + text + "\":\n" + finish());
        }
        return this;
    }

    @Override
    public Result await(Duration limit) {
        if (!call.awaitEnd(limit)) {
            String why = Thread.currentThread().isInterrupted() ? "the wait was interrupted" : "the command ran for over " + limit.toMillis() + " ms";
            throw new DriverException(why + ":\n" + finish());
        }
        return finish().accepted(command);
    }

    @Override
    public Result stop() {
        return finish().accepted(command.allowing(Outcome.CANCELLED));
    }

    /** Tells whether a step has had the result, or the exception that stands for it. */
    synchronized boolean isReported() {
        return result != null;
    }

    private synchronized Result finish() {
        if (result == null) {
            result = new Result(call.document());
            listener.accept(result);
        }
        return result;
    }
}
