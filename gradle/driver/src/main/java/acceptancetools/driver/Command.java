package acceptancetools.driver;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** A program with its arguments, and how to run it. No shell reads it. Each method returns a changed copy. */
public final class Command {
    private final List<String> argv;
    /** Each entry has the form NAME=VALUE. */
    private final List<String> env = new ArrayList<>();
    private final List<Outcome> allowed = new ArrayList<>();
    private byte[] stdin = {};
    private String directory = "";
    private Optional<Duration> timeout = Optional.empty();
    private OptionalInt maxOutput = OptionalInt.empty();

    private Command(List<String> argv) {
        this.argv = argv;
    }

    /** Returns a command whose program is looked up on the sandbox's PATH. */
    public static Command of(String... argv) {
        return of(List.of(argv));
    }

    /** Returns a command whose program is looked up on the sandbox's PATH. */
    public static Command of(List<String> argv) {
        if (argv.isEmpty()) {
            throw new IllegalArgumentException("a command needs a program");
        }
        return new Command(List.copyOf(argv));
    }

    /** Gives the command input, as UTF-8. Without any, its stdin is empty. */
    public Command stdin(String text) {
        return stdin(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Gives the command input. */
    public Command stdin(byte[] bytes) {
        return copyWith(copy -> copy.stdin = bytes.clone());
    }

    /** Sets the time limit. Without one, it is five minutes, and none for a background command. */
    public Command timeout(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new IllegalArgumentException("a timeout must be positive, and this is " + limit);
        }
        return copyWith(copy -> copy.timeout = Optional.of(limit));
    }

    /** Sets an environment variable. Its value is not masked: secrets belong in {@code pass_env}. */
    public Command env(String name, String value) {
        if (name.isEmpty() || name.contains("=")) {
            throw new IllegalArgumentException("\"" + name + "\" is not the name of a variable");
        }
        Objects.requireNonNull(value, name);
        return copyWith(copy -> copy.env.add(name + "=" + value));
    }

    /** Sets the working directory: a path relative to {@link Driver#work}, or an absolute one in the sandbox. */
    public Command in(String directory) {
        Objects.requireNonNull(directory);
        return copyWith(copy -> copy.directory = directory);
    }

    /** Keeps this many bytes of each stream, instead of 1 MiB. */
    public Command maxOutput(int bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("maxOutput must be positive, and this is " + bytes);
        }
        return copyWith(copy -> copy.maxOutput = OptionalInt.of(bytes));
    }

    /** Makes these outcomes a result instead of an exception, for a step that expects one of them. */
    public Command allowing(Outcome... outcomes) {
        return copyWith(copy -> copy.allowed.addAll(List.of(outcomes)));
    }

    private Command copyWith(Consumer<Command> change) {
        Command copy = new Command(argv);
        copy.env.addAll(env);
        copy.allowed.addAll(allowed);
        copy.stdin = stdin;
        copy.directory = directory;
        copy.timeout = timeout;
        copy.maxOutput = maxOutput;
        change.accept(copy);
        return copy;
    }

    boolean allows(Outcome outcome) {
        return outcome == Outcome.EXITED || allowed.contains(outcome);
    }

    /** Returns the time limit, if one was set. */
    Optional<Duration> timeLimit() {
        return timeout;
    }

    /** Returns the flags of {@code run} that set the limits on time and output. */
    List<String> limitFlags() {
        List<String> flags = new ArrayList<>();
        if (timeout.isPresent()) {
            long millis = Math.max(1, timeout.get().toMillis()); // To the binary, 0 means no limit.
            flags.add("--timeout=" + millis + "ms");
        }
        if (maxOutput.isPresent()) {
            flags.add("--max-output=" + maxOutput.getAsInt());
        }
        return flags;
    }

    /**
     * Returns the JSON that {@code run --request} reads from its stdin: all but the limits. On a command line, Java
     * would garble quotes on Windows, and accents under LANG=C.
     */
    String request(String sandboxDir) {
        return Json.write(Map.of(
                "argv", argv,
                "env", env,
                "dir", directory,
                "sandbox", sandboxDir,
                "stdin", Base64.getEncoder().encodeToString(stdin)));
    }

    /** Returns the flags of {@code run} with which a person runs this command again. */
    List<String> rerunFlags() {
        List<String> flags = new ArrayList<>();
        if (!directory.isEmpty()) {
            flags.addAll(List.of("--dir", directory));
        }
        env.forEach(entry -> flags.addAll(List.of("--env", entry)));
        if (stdin.length > 0) {
            flags.addAll(List.of("--stdin", "-"));
        }
        return flags;
    }

    @Override
    public String toString() {
        return Shell.LOCAL.join(argv);
    }
}
