package acceptancetools.driver;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Names the checkpoints of one run. A key is a digest of all that a state depends on, so a stale one is not found. */
final class CheckpointKeys {
    /** A key is part of every path in its checkpoint, and Windows limits the length of paths. */
    private static final int KEY_BYTES = 8;

    /** Takes the place of the digest of a CLI that has none, so that no other run uses this run's checkpoints. */
    private final String runId = UUID.randomUUID().toString();

    private final Map<Path, String> digestsByPath = new ConcurrentHashMap<>();

    /** Returns the name of the folder of a state's checkpoint. */
    String of(State state) {
        List<String> inputs = new ArrayList<>();
        inputs.add(Settings.cliSha256().orElse(runId));
        inputs.add(Settings.cliDir().orElse("")); // A CLI may write the path of its own venv into git hooks.
        inputs.add(Settings.configFile().map(Path::of).map(this::cachedDigest).orElse(""));
        for (State stage : state.lineage()) {
            inputs.add(stage.name());
            // A builder may call any code beside it, so all of that counts.
            inputs.add(cachedDigest(jarOrFolderOf(stage.builder().getClass())));
        }
        byte[] digest = Sha256.newDigest().digest(Json.write(inputs).getBytes(StandardCharsets.US_ASCII));
        return HexFormat.of().formatHex(digest, 0, KEY_BYTES);
    }

    private static Path jarOrFolderOf(Class<?> code) {
        try {
            return Path.of(code.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new DriverException("the code of " + code + " cannot be found", e);
        }
    }

    private String cachedDigest(Path fileOrFolder) {
        return digestsByPath.computeIfAbsent(fileOrFolder, CheckpointKeys::digest);
    }

    private static String digest(Path fileOrFolder) {
        try {
            return Sha256.ofContent(fileOrFolder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
