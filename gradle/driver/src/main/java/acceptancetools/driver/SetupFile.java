package acceptancetools.driver;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;

/** The settings that {@code gradle acceptanceSetup} leaves for runs outside a pass. Each instance has been checked. */
final class SetupFile {
    private final Path file;
    private final Properties properties = new Properties();
    /** Null until a scenario asks about tools or agents. */
    private Probe probe;

    private SetupFile(Path file) {
        this.file = file;
    }

    /**
     * Reads the file, and checks that what it names is still there and still the pinned binary.
     *
     * @throws DriverException otherwise, with what to do
     */
    static SetupFile open(Path file) {
        SetupFile setup = new SetupFile(file);
        try {
            setup.load();
            setup.check();
        } catch (NoSuchFileException e) {
            throw setup.unusable(e.getFile() + " does not exist");
        } catch (IOException | IllegalArgumentException e) { // The latter is for a bad escape or path.
            throw setup.unusable(file + ", or a file that it names, cannot be read (" + e + ")");
        }
        return setup;
    }

    private void load() throws IOException {
        try (Reader reader = Files.newBufferedReader(file, StandardCharsets.UTF_8)) {
            properties.load(reader);
        }
    }

    private void check() throws IOException {
        Optional<String> problem = get("acceptance.problem");
        if (problem.isPresent()) {
            throw new DriverException(problem.get());
        }
        Path binary = Path.of(required("acceptance.binary"));
        Path pins = Path.of(required("acceptance.pins"));
        String checksum = required("acceptance.binary.sha256").toLowerCase(Locale.ROOT);

        String pinned = Files.readString(pins, StandardCharsets.ISO_8859_1).toLowerCase(Locale.ROOT);
        if (!pinned.contains('"' + checksum + '"')) {
            throw unusable(pins + " no longer pins the binary " + binary);
        }
        if (!Sha256.ofContent(binary).equals(checksum)) {
            throw unusable("the binary " + binary + " does not have its pinned checksum");
        }
        Optional<String> cliDir = get("acceptance.cli.dir");
        if (cliDir.isPresent() && !Files.isDirectory(Path.of(cliDir.get()))) {
            throw unusable("the folder of the CLI under test, " + cliDir.get() + ", is gone");
        }
        Optional<String> config = get("acceptance.config");
        if (config.isPresent() && !Files.exists(Path.of(config.get()))) {
            throw unusable(config.get() + " does not exist");
        }
    }

    Optional<String> get(String key) {
        return Optional.ofNullable(properties.getProperty(key)).filter(value -> !value.isEmpty());
    }

    /** Returns the probe of the tools in this file's configuration. The first call runs it. */
    synchronized Probe probe() {
        if (probe == null) {
            probe = Probe.run();
        }
        return probe;
    }

    private String required(String key) {
        return get(key).orElseThrow(() -> unusable(file + " has no " + key));
    }

    private DriverException unusable(String cause) {
        return new DriverException("the driver is not set up: " + cause + ". Run `gradle acceptanceSetup` first."
                + " A build without the plugin sets the system property acceptance.binary instead");
    }
}
