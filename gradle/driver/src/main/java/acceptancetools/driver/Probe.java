package acceptancetools.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code acceptance-tools probe} says of this machine, for a run that no {@code prepare} has probed for. */
final class Probe {
    /** The status of a probe that found a core tool unusable. Only the scenarios that need that tool fail for it. */
    private static final int TOOL_UNUSABLE = 1;

    private final Map<?, ?> report;

    private Probe(Map<?, ?> report) {
        this.report = report;
    }

    static Probe run() {
        List<String> args = new ArrayList<>(List.of("probe", "--format=json"));
        Settings.configFile().ifPresent(file -> args.add("--config=" + file));
        return new Probe((Map<?, ?>) Json.parse(Call.succeedOrExit(TOOL_UNUSABLE, args)));
    }

    String agentCountLabel() {
        return (String) report.get("path");
    }

    Optional<String> agentName(Agent.Role role) {
        Map<?, ?> roles = (Map<?, ?>) report.get("roles");
        return Optional.ofNullable((String) roles.get(role.key()));
    }

    Optional<List<String>> prompt(String agent) {
        if (report.get("prompts") instanceof Map<?, ?> prompts && prompts.get(agent) instanceof List<?> words) {
            return Optional.of(words.stream().map(String.class::cast).toList());
        }
        return Optional.empty();
    }

    /** Throws unless the tools are usable and the agents enough. The sandbox refuses a tool that is not declared. */
    void require(Needs needs) {
        for (Object item : (List<?>) report.get("tools")) {
            Map<?, ?> tool = (Map<?, ?>) item;
            if (needs.named().contains(tool.get("name")) && !(Boolean) tool.get("usable")) {
                throw notRunnable("needs " + tool.get("name") + ": " + tool.get("reason"));
            }
        }
        int usable = ((List<?>) report.get("agents")).size();
        if (needs.agents() > usable) {
            throw notRunnable("needs " + needs.agents() + " usable agents, and there are " + usable);
        }
    }

    private static DriverException notRunnable(String reason) {
        return new DriverException("this scenario " + reason + ". Only a pass leaves such a scenario out by itself;"
                + " here, filter its tag out. `acceptance-tools probe` shows what this machine has");
    }
}
