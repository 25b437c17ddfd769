package acceptancetools.gradle;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import org.gradle.api.GradleException;
import org.gradle.api.logging.Logging;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;

/** The only way to the binary's path: each call checks the file against the pins anew. */
public abstract class PinnedBinary {
    private static final int NETWORK_TIMEOUT_MILLIS = 60_000;

    private record Hashed(byte[] content, String sha256) {}

    /** Comparing every byte with those that were hashed before is as sure as hashing again, and much faster. */
    private static volatile Hashed lastHashed;

    @Internal
    protected abstract Property<File> getPins();

    /** Where a binary given by URL is kept, by its checksum. */
    @Internal
    protected abstract Property<File> getCache();

    @Internal
    protected abstract Property<Boolean> getOffline();

    File verified() {
        if (!getPins().isPresent()) {
            throw new GradleException("There is no pins.json in or above the project's folder. "
                    + "Run `acceptance-tools init --pins FILE` with the release's pins.");
        }
        JsonFile pins = JsonFile.read(getPins().get());
        String location = pins.text("binary", "platforms", platform(), "location");
        String pinned = pins.text("binary", "platforms", platform(), "sha256").toLowerCase(Locale.ROOT);
        if (!pinned.matches("[0-9a-f]{64}")) {
            throw new GradleException(pins.file() + ": the sha256 of " + platform() + " is not 64 hex digits");
        }
        try {
            boolean isUrl = location.contains("://");
            Path binary = isUrl ? cached(location, pinned) : pins.file().toPath().resolveSibling(location);
            require(pinned, binary, binary.toString());
            if (!Files.isExecutable(binary)) { // Downloads and CI artifacts lose the mode.
                binary.toFile().setExecutable(true);
            }
            return binary.toFile();
        } catch (IOException | IllegalArgumentException e) {
            throw new GradleException("The binary " + location + ", pinned in " + pins.file()
                    + ", cannot be read: " + e, e);
        }
    }

    private void require(String pinned, Path binary, String origin) throws IOException {
        String actual = sha256(binary);
        if (!actual.equals(pinned)) {
            throw new GradleException("Refusing to run " + origin + ": its SHA-256 is " + actual
                    + ", but " + getPins().get() + " pins " + pinned);
        }
    }

    private Path cached(String url, String pinned) throws IOException {
        String name = platform().startsWith("windows") ? "acceptance-tools.exe" : "acceptance-tools";
        Path binary = getCache().get().toPath().resolve(pinned).resolve(name);
        if (Files.exists(binary) && sha256(binary).equals(pinned)) {
            return binary;
        }
        if (getOffline().get()) {
            throw new GradleException(url + " is not in Gradle's cache, and the build is offline");
        }
        return download(url, pinned, binary);
    }

    /** Only a file that matches its pin ever stands at {@code binary}. */
    private Path download(String url, String pinned, Path binary) throws IOException {
        Logging.getLogger(PinnedBinary.class).lifecycle("Downloading {}", url);
        URLConnection connection = URI.create(url).toURL().openConnection();
        connection.setConnectTimeout(NETWORK_TIMEOUT_MILLIS);
        connection.setReadTimeout(NETWORK_TIMEOUT_MILLIS);
        Path partial = Files.createTempFile(Files.createDirectories(binary.getParent()), "download", null);
        try (InputStream body = connection.getInputStream()) {
            Files.copy(body, partial, StandardCopyOption.REPLACE_EXISTING);
            require(pinned, partial, url);
            return Files.move(partial, binary, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static String sha256(Path file) throws IOException {
        try {
            byte[] content = Files.readAllBytes(file);
            Hashed hashed = lastHashed;
            if (hashed == null || !Arrays.equals(hashed.content(), content)) {
                byte[] digest = MessageDigest.getInstance("SHA-256").digest(content);
                hashed = new Hashed(content, HexFormat.of().formatHex(digest));
                lastHashed = hashed;
            }
            return hashed.sha256();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }

    /** This machine, as the pins name it: "linux-amd64". */
    static String platform() {
        String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String arch = System.getProperty("os.arch").replace("x86_64", "amd64").replace("aarch64", "arm64");
        if (os.startsWith("windows")) {
            return "windows-" + arch;
        }
        if (os.startsWith("mac")) {
            return "darwin-" + arch;
        }
        return os + "-" + arch;
    }
}
