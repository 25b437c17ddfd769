package acceptancetools.driver;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** A program with its arguments, and how to run it. No shell reads it. Each method returns a changed copy. */
public final class Command {
    private final List<String> argv;
    private final List<String> env = new ArrayList<>();
    private final List<Outcome> allowed = new ArrayList<>();
    private byte[] stdin = {};
    private String directory = "";
    private Duration timeout;
    private int maxOutput;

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
        return with(copy -> copy.stdin = bytes.clone());
    }

    /** Sets the time limit. Without one, it is five minutes, and none for a background command. */
    public Command timeout(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new IllegalArgumentException("a timeout must be positive, and this is " + limit);
        }
        return with(copy -> copy.timeout = limit);
    }

    /** Sets a variable. Its value is not masked: secrets belong in {@code pass_env}. */
    public Command env(String name, String value) {
        if (name.isEmpty() || name.contains("=")) {
            throw new IllegalArgumentException("\"" + name + "\" is not the name of a variable");
        }
        return with(copy -> copy.env.add(name + "=" + Objects.requireNonNull(value, name)));
    }

    /** Sets the working directory: a path from {@link Driver#work}, or an absolute one inside the sandbox. */
    public Command in(String directory) {
        return with(copy -> copy.directory = Objects.requireNonNull(directory));
    }

    /** Keeps this many bytes of each stream, instead of 1 MiB. */
    public Command maxOutput(int bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("maxOutput must be positive, and this is " + bytes);
        }
        return with(copy -> copy.maxOutput = bytes);
    }

    /** Makes these outcomes a result instead of an exception, for a step that expects one of them. */
    public Command allowing(Outcome... outcomes) {
        return with(copy -> copy.allowed.addAll(List.of(outcomes)));
    }

    private Command with(Consumer<Command> change) {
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

    /** Returns the time limit, or null. */
    Duration timeout() {
        return timeout;
    }

    /** Returns the flags of {@code run} that are plain ASCII. */
    List<String> limits() {
        List<String> flags = new ArrayList<>();
        if (timeout != null) {
            flags.add("--timeout=" + Math.max(1, timeout.toMillis()) + "ms");
        }
        if (maxOutput > 0) {
            flags.add("--max-output=" + maxOutput);
        }
        return flags;
    }

    /** Returns all else, as JSON: on a command line, Java would garble quotes on Windows and accents under LANG=C. */
    String request(String sandbox) {
        return Json.write(Map.of("argv", argv, "env", env, "dir", directory, "sandbox", sandbox,
                "stdin", Base64.getEncoder().encodeToString(stdin)));
    }

    /** Returns the flags with which a person runs this command again. */
    List<String> flagsForPeople() {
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
        return ShellWords.join(argv);
    }
}
