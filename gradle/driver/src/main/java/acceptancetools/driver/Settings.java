package acceptancetools.driver;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The system properties through which the build tells the client what it needs. An empty one counts as not set. */
final class Settings {
    private Settings() {}

    /** Returns the path of the binary. */
    static String binary() {
        return required("acceptance.binary");
    }

    /** Returns the path of {@code acceptance.json}, if the project has one. */
    static Optional<String> configFile() {
        return optional("acceptance.config");
    }

    /** Returns the folder that holds the programs of the CLI under test. */
    static Optional<String> cliDir() {
        return optional("acceptance.cli.dir");
    }

    /** Returns the digest of the CLI under test, if it is a wheel. */
    static Optional<String> cliSha256() {
        return optional("acceptance.cli.sha256");
    }

    /** Returns the folder that holds the checkpoints of states. */
    static Path checkpointsDir() {
        return Path.of(required("acceptance.checkpoints"));
    }

    /** Tells whether the sandbox of a failed scenario stays on disk. */
    static boolean keepsFailedSandboxes() {
        return Boolean.getBoolean("acceptance.keepSandbox");
    }

    /** Returns a label for the number of usable agents, such as "2-agent". */
    static String agentCountLabel() {
        return required("acceptance.agents.path");
    }

    /** Returns the name of the agent that has a role, if there are enough agents for it. */
    static Optional<String> agentName(Agent.Role role) {
        return optional("acceptance.agents." + role.key());
    }

    /** Returns the {@code prompt} command of the agent that has a role, if it declares one. */
    static Optional<List<String>> agentPrompt(Agent.Role role) {
        return optional("acceptance.agents." + role.key() + ".prompt").map(Settings::decodeList);
    }

    /** A property holds one string, so {@code prepare} URL-encodes the items of a list and joins them with commas. */
    private static List<String> decodeList(String property) {
        String[] items = property.split(",", -1); // The negative limit keeps empty items at the end.
        return Stream.of(items).map(item -> URLDecoder.decode(item, StandardCharsets.UTF_8)).toList();
    }

    private static Optional<String> optional(String property) {
        return Optional.ofNullable(System.getProperty(property)).filter(value -> !value.isEmpty());
    }

    private static String required(String property) {
        return optional(property).orElseThrow(() -> new DriverException("the system property " + property
                + " is not set. Run the scenarios with `gradle acceptance`, or set it"));
    }
}
