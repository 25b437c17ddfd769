package acceptancetools.gradle;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Locale;
import org.gradle.api.GradleException;
import org.gradle.api.logging.Logging;

/** The only way to the binary's path: each call checks the file against the pins anew. */
final class Pin implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int NETWORK_TIMEOUT_MILLIS = 60_000;

    private record Hashed(byte[] content, String sha256) {}

    record Verified(File binary, String sha256, File pins) {}

    /** Comparing every byte with those that were hashed before is as sure as hashing again, and much faster. */
    private static volatile Hashed lastHashed;

    private final File pinsFile;
    private final File cache;
    private final boolean offline;
    private final MavenBinary.Artifact artifact;

    /** {@code pinsFile} and {@code artifact} are null where there is none. */
    Pin(File pinsFile, File cache, boolean offline, MavenBinary.Artifact artifact) {
        this.pinsFile = pinsFile;
        this.cache = cache;
        this.offline = offline;
        this.artifact = artifact;
    }

    static String location(JsonFile pins) {
        return pins.text("binary", "platforms", platform(), "location");
    }

    Verified verify() {
        if (pinsFile == null) {
            throw new GradleException("There is no pins.json in or above the project's folder. "
                    + "Run `acceptance-tools init --pins FILE` with the release's pins.");
        }
        JsonFile pins = JsonFile.read(pinsFile);
        String location = location(pins);
        String pinned = pins.text("binary", "platforms", platform(), "sha256").toLowerCase(Locale.ROOT);
        if (!pinned.matches("[0-9a-f]{64}")) {
            throw new GradleException(pinsFile + ": the sha256 of " + platform() + " is not 64 hex digits");
        }
        try {
            boolean isPath = !location.contains("://") && !location.startsWith(MavenBinary.SCHEME);
            Path binary = isPath ? pinsFile.toPath().resolveSibling(location) : cached(location, pinned);
            require(pinned, binary, binary.toString());
            if (!Files.isExecutable(binary)) { // Downloads and CI artifacts lose the mode.
                binary.toFile().setExecutable(true);
            }
            return new Verified(binary.toFile(), pinned, pinsFile);
        } catch (IOException | IllegalArgumentException e) {
            throw new GradleException(describe(location) + " cannot be read: " + e, e);
        }
    }

    private String describe(String location) {
        return "The binary " + location + ", pinned in " + pinsFile + ",";
    }

    private void require(String pinned, Path binary, String origin) throws IOException {
        String actual = sha256(binary);
        if (!actual.equals(pinned)) {
            throw new GradleException("Refusing to run " + origin + ": its SHA-256 is " + actual
                    + ", but " + pinsFile + " pins " + pinned);
        }
    }

    /** Only a file that matches its pin ever stands in the cache. */
    private Path cached(String location, String pinned) throws IOException {
        String name = platform().startsWith("windows") ? "acceptance-tools.exe" : "acceptance-tools";
        Path binary = cache.toPath().resolve(pinned).resolve(name);
        if (Files.exists(binary) && sha256(binary).equals(pinned)) {
            return binary;
        }
        Path partial = Files.createTempFile(Files.createDirectories(binary.getParent()), "download", null);
        try (InputStream body = location.startsWith(MavenBinary.SCHEME) ? resolved(location) : download(location)) {
            Files.copy(body, partial, StandardCopyOption.REPLACE_EXISTING);
            require(pinned, partial, location);
            return Files.move(partial, binary, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private InputStream resolved(String location) throws IOException {
        if (artifact == null || artifact.file == null) {
            String cause = artifact == null ? "the pins changed during the build; run it again" : artifact.failure;
            throw new GradleException(describe(location) + " cannot be had from the build's repositories: " + cause);
        }
        return Files.newInputStream(artifact.file.toPath());
    }

    private InputStream download(String url) throws IOException {
        if (offline) {
            throw new GradleException(url + " is not in Gradle's cache, and the build is offline");
        }
        Logging.getLogger(Pin.class).lifecycle("Downloading {}", url);
        URLConnection connection = URI.create(url).toURL().openConnection();
        connection.setConnectTimeout(NETWORK_TIMEOUT_MILLIS);
        connection.setReadTimeout(NETWORK_TIMEOUT_MILLIS);
        return connection.getInputStream();
    }

    private static String sha256(Path file) throws IOException {
        byte[] content = Files.readAllBytes(file);
        Hashed hashed = lastHashed;
        if (hashed == null || !Arrays.equals(hashed.content(), content)) {
            hashed = new Hashed(content, Sha256.of(content));
            lastHashed = hashed;
        }
        return hashed.sha256();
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
