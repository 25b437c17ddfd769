package acceptancetools.driver;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How a command ended. {@link #toString} gives a transcript, which suits the message of an assertion. */
public final class Result {
    /** After a signal, the exit code is 128 plus the signal's number, as in a shell. */
    private static final int SIGNAL_CODE_BASE = 128;

    /** The JSON object that {@code acceptance-tools run} printed. */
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
        for (Object keyOrIndex : path) {
            if (value instanceof Map<?, ?> members && members.containsKey(keyOrIndex)) {
                value = members.get(keyOrIndex);
            } else if (value instanceof List<?> items && isIndexIn(items, keyOrIndex)) {
                value = items.get((Integer) keyOrIndex);
            } else {
                throw new AssertionError(
                        "the JSON has no " + keyOrIndex + " on the way to " + Arrays.toString(path) + ":\n" + this);
            }
        }
        return value;
    }

    private static boolean isIndexIn(List<?> items, Object keyOrIndex) {
        return keyOrIndex instanceof Integer index && index >= 0 && index < items.size();
    }

    /** Returns what changed in the work folder while the command ran. */
    public WorkingTree workingTree() {
        Map<?, ?> tree = (Map<?, ?>) document.get("working_tree");
        return new WorkingTree(strings(tree, "created"), strings(tree, "modified"), strings(tree, "deleted"));
    }

    /** Returns how long the command and the ending of its descendants took. */
    public Duration duration() {
        return Duration.ofMillis((Long) document.get("duration_ms"));
    }

    /**
     * Returns the command lines of the descendants that were still running, and had to be ended. On Windows they are
     * only their programs' paths.
     */
    public List<String> leaked() {
        return objects("leaked").stream().map(process -> (String) process.get("command")).toList();
    }

    /** Tells whether the system kept the command from writing outside the sandbox. */
    public boolean confined() {
        return !text("confinement").equals("none");
    }

    /** Returns the command as a person would type it, with secrets masked. */
    public String commandLine() {
        return Shell.LOCAL.join(argv());
    }

    /** Returns the program and its arguments, with secrets masked. */
    List<String> argv() {
        return strings(document, "argv");
    }

    /**
     * Returns this result, if the command allows its outcome and the binary reported no problem. No command can allow
     * a problem, such as a descendant that could not be ended or a change to the real home.
     *
     * @throws DriverException with the transcript otherwise
     */
    Result requireAllowedBy(Command command) {
        // The problem of a failed start only says why it failed.
        boolean hasProblem = outcome() != Outcome.START_FAILED && !problems().isEmpty();
        if (hasProblem || !command.allows(outcome())) {
            throw new DriverException(toString());
        }
        return this;
    }

    /** Returns the transcript: the command line, how it ended, any problems and leaks, the output, and any hints. */
    @Override
    public String toString() {
        return "$ " + commandLine() + "\n"
                + describeOutcome() + " after " + duration().toMillis() + " ms\n"
                + section("problems", String.join("\n", problems()))
                + section("left running, and ended", String.join("\n", leaked()))
                + section("stdout", stdout())
                + section("stderr", stderr())
                + section("hints", String.join("\n", hints()));
    }

    private String describeOutcome() {
        return switch (outcome()) {
            case EXITED -> "exited " + exitCode();
            case SIGNALLED -> "was ended by signal " + ((Long) document.get("exit_code") - SIGNAL_CODE_BASE);
            case TIMEOUT -> "timed out";
            case CANCELLED -> "was stopped";
            case START_FAILED -> "could not start";
        };
    }

    private List<String> problems() {
        return objects("problems").stream().map(Result::describeProblem).toList();
    }

    private List<String> hints() {
        return document.containsKey("hints") ? strings(document, "hints") : List.of();
    }

    private static String describeProblem(Map<?, ?> problem) {
        String description = problem.get("code") + ": " + problem.get("message");
        if (problem.containsKey("hint")) {
            description += "\n  hint: " + problem.get("hint");
        }
        return description;
    }

    /** Returns a text under its title and with a line end, or nothing if it is empty. */
    private static String section(String title, String text) {
        if (text.isEmpty()) {
            return "";
        }
        String lineEnd = text.endsWith("\n") ? "" : "\n";
        return "--- " + title + "\n" + text + lineEnd;
    }

    private String text(String key) {
        return (String) document.get(key);
    }

    /** Returns the objects in one of the document's arrays, or none if the array is left out. */
    private List<Map<?, ?>> objects(String key) {
        List<Map<?, ?>> objects = new ArrayList<>();
        if (document.get(key) instanceof List<?> items) {
            items.forEach(item -> objects.add((Map<?, ?>) item));
        }
        return objects;
    }

    private static List<String> strings(Map<?, ?> object, String key) {
        List<?> items = (List<?>) object.get(key);
        return items.stream().map(String.class::cast).toList();
    }
}
