package acceptancetools.driver;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a scenario's tags ask for. Nothing is looked up or judged until a sandbox is made, since a suite that does not
 * use the driver may mean something else by these tags.
 *
 * @param named the values of the {@code @needs} tags
 * @param agentCounts the values of the {@code @agents} tags
 */
record Needs(List<String> named, List<String> agentCounts) {
    static Needs of(Collection<String> tags) {
        return new Needs(valuesOf("@needs:", tags), valuesOf("@agents:", tags));
    }

    private static List<String> valuesOf(String prefix, Collection<String> tags) {
        List<String> values = new ArrayList<>();
        for (String tag : tags) {
            if (tag.startsWith(prefix)) {
                values.add(tag.substring(prefix.length()));
            }
        }
        return values;
    }

    /** Returns the number in the innermost {@code @agents} tag, as a pass does, or 0 if that gives none. */
    int agents() {
        String innermost = agentCounts.isEmpty() ? "" : agentCounts.get(agentCounts.size() - 1);
        return innermost.matches("[0-9]{1,9}") ? Integer.parseInt(innermost) : 0;
    }

    boolean isEmpty() {
        return named.isEmpty() && agentCounts.isEmpty();
    }

    /**
     * Returns the names of the tools to let into the sandbox, each once.
     *
     * @throws DriverException outside a pass, if this machine lacks what is asked for. A pass leaves such a scenario out
     */
    List<String> tools() {
        if (!isEmpty()) {
            Settings.ownProbe().ifPresent(probe -> probe.require(this));
        }
        Set<String> tools = new LinkedHashSet<>(named);
        if (!agentCounts.isEmpty()) {
            tools.addAll(Agent.names());
        }
        return List.copyOf(tools);
    }
}
