package acceptancetools.driver;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How a command ended. Its text is a transcript, which suits the message of an assertion. */
public final class Result {
    private final Map<?, ?> document;

    Result(Map<?, ?> document) {
        this.document = document;
    }

    /** Returns how the command ended. */
    public Outcome outcome() {
        return Outcome.valueOf(text("outcome").toUpperCase(Locale.ROOT));
    }

    /**
     * Returns the command's own exit code.
     *
     * @throws DriverException if it did not exit by itself, and so has none
     */
    public int exitCode() {
        if (outcome() != Outcome.EXITED) {
            throw new DriverException("the command has no exit code:\n" + this);
        }
        return ((Number) document.get("exit_code")).intValue();
    }

    /**
     * Returns this result, for a command that has to work.
     *
     * @throws AssertionError unless it exited 0
     */
    public Result assertSuccess() {
        if (exitCode() != 0) {
            throw new AssertionError("the command failed:\n" + this);
        }
        return this;
    }

    /** Returns the standard output, with LF line ends and with secrets masked. */
    public String stdout() {
        return text("stdout");
    }

    /** Returns the standard error, with LF line ends and with secrets masked. */
    public String stderr() {
        return text("stderr");
    }

    /** Tells whether part of the output is missing; see {@link Command#maxOutput}. */
    public boolean truncated() {
        return (Boolean) document.get("truncated");
    }

    /** Tells whether stdout is one JSON document. */
    public boolean hasJson() {
        return document.containsKey("parsed_json");
    }

    /**
     * Returns stdout's JSON document, or the value in it that keys and indexes lead to, as in {@code json("items", 0)}.
     * A value is a Map, List, String, Boolean or null; a Long for an integer that fits one; and otherwise a BigDecimal.
     *
     * @throws AssertionError if stdout is not one JSON document, or has no such value
     */
    public Object json(Object... path) {
        if (!hasJson()) {
            throw new AssertionError("stdout is not one JSON document:\n" + this);
        }
        Object value = document.get("parsed_json");
        for (Object step : path) {
            if (value instanceof Map<?, ?> members && members.containsKey(step)) {
                value = members.get(step);
            } else if (value instanceof List<?> items && step instanceof Integer index && index >= 0 && index < items.size()) {
                value = items.get(index);
            } else {
                throw new AssertionError("the JSON has no " + step + " on the way to " + Arrays.toString(path) + ":\n" + this);
            }
        }
        return value;
    }

    /** Returns what changed in the work folder while the command ran. */
    public WorkingTree workingTree() {
        Map<?, ?> tree = (Map<?, ?>) document.get("working_tree");
        return new WorkingTree(strings(tree.get("created")), strings(tree.get("modified")), strings(tree.get("deleted")));
    }

    /** Returns how long the command and the ending of its descendants took. */
    public Duration duration() {
        return Duration.ofMillis((Long) document.get("duration_ms"));
    }

    /** Returns the command lines of the descendants that were still running, and had to be ended. */
    public List<String> leaked() {
        return ((List<?>) document.get("leaked")).stream().map(leak -> (String) ((Map<?, ?>) leak).get("command")).toList();
    }

    /** Tells whether the system denied writes outside the sandbox. */
    public boolean confined() {
        return !text("confinement").equals("none");
    }

    /** Returns the command as a person would type it, with secrets masked. */
    public String commandLine() {
        return ShellWords.join(argv());
    }

    List<String> argv() {
        return strings(document.get("argv"));
    }

    List<String> problems() {
        return document.get("problems") instanceof List<?> problems ? problems.stream().map(Call::explain).toList() : List.of();
    }

    /** Returns this result if a step may judge it. No command can allow survivors or a changed real home. */
    Result accepted(Command command) {
        if (!command.allows(outcome()) || outcome() != Outcome.START_FAILED && !problems().isEmpty()) {
            throw new DriverException(toString());
        }
        return this;
    }

    @Override
    public String toString() {
        String ending = switch (outcome()) {
            case EXITED -> "exited " + exitCode();
            case SIGNALLED -> "was ended by signal " + ((Long) document.get("exit_code") - 128);
            case TIMEOUT -> "timed out";
            case CANCELLED -> "was stopped";
            case START_FAILED -> "could not start";
        };
        return "$ " + commandLine() + "\n" + ending + " after " + duration().toMillis() + " ms\n"
                + section("problems", String.join("\n", problems()))
                + section("left running, and ended", String.join("\n", leaked()))
                + section("stdout", stdout())
                + section("stderr", stderr());
    }

    private static String section(String title, String text) {
        return text.isEmpty() ? "" : "--- " + title + "\n" + text + (text.endsWith("\n") ? "" : "\n");
    }

    private String text(String key) {
        return (String) document.get(key);
    }

    private static List<String> strings(Object list) {
        return ((List<?>) list).stream().map(String.class::cast).toList();
    }
}
