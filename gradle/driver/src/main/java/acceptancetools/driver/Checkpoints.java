package acceptancetools.driver;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Finds a state's checkpoint by all that it depends on, and builds the checkpoint if there is none. */
final class Checkpoints {
    /** Stands for a CLI that has no hash, whose states no other run may use. */
    private static final String THIS_RUN = UUID.randomUUID().toString();

    private static final Map<String, FutureTask<Path>> BUILDS = new ConcurrentHashMap<>();
    private static final Map<Path, String> DIGESTS = new ConcurrentHashMap<>();

    private Checkpoints() {}

    /** A builder that has failed is not run again: every scenario that needs its state gets that failure. */
    static Path of(State state) {
        String key = key(state);
        FutureTask<Path> build = BUILDS.computeIfAbsent(key, unused -> new FutureTask<>(() -> build(state, key)));
        build.run();
        try {
            return build.get();
        } catch (ExecutionException e) {
            throw new DriverException("the state \"" + state + "\" could not be built: " + e.getCause().getMessage(), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DriverException("the wait for the state \"" + state + "\" was interrupted", e);
        }
    }

    private static Path build(State state, String key) {
        Path folder = Path.of(Settings.required("checkpoints"), key);
        if (Files.exists(folder)) {
            return folder;
        }
        try (Sandbox sandbox = new Sandbox()) {
            state.advance(sandbox);
            try {
                sandbox.save(folder);
            } catch (DriverException e) {
                if (!Files.exists(folder)) { // Otherwise another JVM was quicker.
                    throw e;
                }
            }
        }
        return folder;
    }

    /** The CLI's folder is part of it, since a CLI may write the path of its own venv into hooks. */
    private static String key(State state) {
        Stream<String> cli = Stream.of(Settings.find("cli.sha256").orElse(THIS_RUN), Settings.find("cli.dir").orElse(""),
                Settings.find("config").map(file -> digest(Path.of(file))).orElse(""));
        Stream<String> builders = state.lineage().stream().flatMap(step -> Stream.of(step.toString(), digest(origin(step.code()))));
        MessageDigest digest = sha256();
        digest.update(Json.write(Stream.concat(cli, builders).toList()).getBytes(StandardCharsets.US_ASCII));
        return HexFormat.of().formatHex(digest.digest(), 0, 8); // Short, for Windows' sake.
    }

    /** Returns the jar or folder that a class came from. All of it counts, since a builder may call any of it. */
    private static Path origin(Class<?> code) {
        try {
            return Path.of(code.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new DriverException("the code of " + code + " cannot be found", e);
        }
    }

    private static String digest(Path fileOrFolder) {
        return DIGESTS.computeIfAbsent(fileOrFolder, top -> {
            MessageDigest digest = sha256();
            try (Stream<Path> walk = Files.walk(top)) {
                List<Path> files = walk.filter(Files::isRegularFile).sorted().toList();
                for (Path file : files) {
                    Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return HexFormat.of().formatHex(digest.digest());
        });
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
