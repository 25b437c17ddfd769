package acceptancetools.driver;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A coding agent that this pass's probe found usable. Only a scenario tagged {@code @agents:<n>} has it in its sandbox. */
public final class Agent {
    private final String name;
    private final String role;

    private Agent(String name, String role) {
        this.name = name;
        this.role = role;
    }

    /** Returns the first usable agent. */
    public static Optional<Agent> implementer() {
        return as("implementer");
    }

    /** Returns the second usable agent, which is never the implementer. */
    public static Optional<Agent> reviewer() {
        return as("reviewer");
    }

    /** Returns the third usable agent. */
    public static Optional<Agent> fallback() {
        return as("fallback");
    }

    /** Returns {@code no-agent}, {@code 1-agent}, {@code 2-agent} or {@code 3+-agent}. */
    public static String path() {
        return Settings.required("agents.path");
    }

    private static Optional<Agent> as(String role) {
        return Settings.find("agents." + role).map(name -> new Agent(name, role));
    }

    static List<String> names() {
        return Stream.of(implementer(), reviewer(), fallback()).flatMap(Optional::stream).map(Agent::name).toList();
    }

    /** Returns the name under which it is declared. */
    public String name() {
        return name;
    }

    /** Returns the command that has it work on a prompt, unattended. */
    public Command prompt(String text) {
        String words = Settings.find("agents." + role + ".prompt")
                .orElseThrow(() -> new DriverException("the agent " + name + " is declared without a \"prompt\" command"));
        return Command.of(Stream.of(words.split(",", -1))
                .map(word -> URLDecoder.decode(word, StandardCharsets.UTF_8).replace("{prompt}", text)).toList());
    }

    @Override
    public String toString() {
        return name;
    }
}
