package acceptancetools.driver;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The driver over {@code acceptance-tools}, with a sandbox that is made when it is first needed. Steps get theirs from
 * {@link Driver#current}; other tests open one in a try-with-resources. Any number of threads may use it.
 */
public final class Sandbox implements Driver, AutoCloseable {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

    private final List<String> tools;
    private final Consumer<Result> listener;
    private final List<Execution> running = new ArrayList<>();
    private Map<?, ?> places;
    private boolean closed;
    private volatile List<String> lastCommand;

    /** Opens a sandbox whose results go only to their callers. */
    public Sandbox() {
        this(List.of(), result -> {});
    }

    Sandbox(List<String> tools, Consumer<Result> listener) {
        this.tools = tools;
        this.listener = listener;
    }

    @Override
    public Result run(Command command) {
        Command limited = command.timeout() == null ? command.timeout(DEFAULT_TIMEOUT) : command;
        Execution execution = launch(limited, false);
        try {
            return execution.await(limited.timeout().plus(Call.PATIENCE));
        } finally {
            synchronized (this) {
                running.remove(execution);
            }
        }
    }

    @Override
    public Background start(Command command) {
        return launch(command, true);
    }

    @Override
    public Path work() {
        return Path.of(place("work"));
    }

    @Override
    public Path home() {
        return Path.of(place("home"));
    }

    @Override
    public void restore(Path folder) {
        checkpoint("restore", folder);
    }

    @Override
    public void save(Path folder) {
        checkpoint("save", folder);
    }

    private void checkpoint(String action, Path folder) {
        Call.succeed(List.of("checkpoint", action, "--sandbox=" + place("dir"), "--", folder.toString()));
    }

    /** Stops the commands that still run, and removes the sandbox. */
    @Override
    public void close() {
        try {
            stopAll();
        } finally {
            release().ifPresent(dir -> Call.succeed(List.of("sandbox", "remove", "--", dir)));
        }
    }

    private synchronized Execution launch(Command command, boolean background) {
        Execution execution = new Execution(command, place("dir"), background, result -> {
            List<String> words = new ArrayList<>(command.flagsForPeople());
            words.add("--");
            words.addAll(result.argv());
            if (!background || lastCommand == null) {
                lastCommand = words;
            }
            listener.accept(result);
        });
        running.add(execution);
        return execution;
    }

    private synchronized String place(String name) {
        if (closed) {
            throw new DriverException("this sandbox is closed, since its scenario has ended");
        }
        if (places == null) {
            List<String> args = new ArrayList<>(List.of("sandbox", "create"));
            Settings.find("config").ifPresent(file -> args.add("--config=" + file));
            Settings.find("cli.dir").ifPresent(dir -> args.add("--path=" + dir));
            args.add("--path=" + Path.of(System.getProperty("java.home"), "bin")); // For a CLI that runs on the JVM.
            tools.forEach(tool -> args.add("--tool=" + tool));
            places = (Map<?, ?>) Json.parse(Call.succeed(args));
        }
        return (String) places.get(name);
    }

    /** Ends the sandbox's use and all its commands, the latest first. It throws for a bad ending that no step has seen. */
    void stopAll() {
        List<Execution> stopping;
        synchronized (this) {
            closed = true;
            stopping = List.copyOf(running);
            running.clear();
        }
        DriverException failure = null;
        for (int i = stopping.size() - 1; i >= 0; i--) {
            try {
                if (!stopping.get(i).isReported()) {
                    stopping.get(i).stop();
                }
            } catch (DriverException e) {
                if (failure != null) {
                    e.addSuppressed(failure);
                }
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Leaves the sandbox on disk, if one was made, and says how to use it. */
    Optional<String> keep() {
        return release().map(dir -> {
            String binary = (ShellWords.WINDOWS ? "& " : "") + ShellWords.join(List.of(Call.binary()));
            String rerun = lastCommand == null ? ""
                    : "\n  rerun:  " + binary + " run --sandbox " + ShellWords.join(List.of(dir)) + " " + ShellWords.join(lastCommand);
            return dir + rerun + "\n  remove: " + binary + " sandbox remove " + ShellWords.join(List.of(dir));
        });
    }

    private synchronized Optional<String> release() {
        Optional<String> dir = Optional.ofNullable(places).map(made -> (String) made.get("dir"));
        places = null;
        return dir;
    }
}
