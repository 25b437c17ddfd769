package acceptancetools.driver;

import java.util.Optional;

/** The system properties {@code acceptance.*}, through which the build tells the client what it needs. */
final class Settings {
    private Settings() {}

    static Optional<String> find(String name) {
        return Optional.ofNullable(System.getProperty("acceptance." + name)).filter(value -> !value.isEmpty());
    }

    static String required(String name) {
        return find(name).orElseThrow(() -> new DriverException(
                "the system property acceptance." + name + " is not set. Run the scenarios with `gradle acceptance`, or set it"));
    }
}
