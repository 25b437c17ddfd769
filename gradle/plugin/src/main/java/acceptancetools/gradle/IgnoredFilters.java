package acceptancetools.gradle;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.gradle.StartParameter;
import org.gradle.api.Project;

/** The ways of selecting tests that neither a pass nor a trial would follow, and that are therefore refused. */
final class IgnoredFilters {
    /** Each of Cucumber's properties, with the option of a trial that does its job. */
    private static final Map<String, String> OPTIONS =
            new TreeMap<>(Map.of("cucumber.filter.name", "--name REGEX", "cucumber.features", "--scenario FILE[:LINE]"));

    private IgnoredFilters() {}

    /** A {@code gradle.properties} may have these for the team's own tests, so only what this command was given counts. */
    static Optional<String> refusal(Project project) {
        StartParameter typed = project.getGradle().getStartParameter();
        for (String key : OPTIONS.keySet()) {
            String variable = key.toUpperCase(Locale.ROOT).replace('.', '_');
            // The providers are asked first, so that the configuration cache knows of these.
            if (project.getProviders().systemProperty(key).isPresent() && typed.getSystemPropertiesArgs().containsKey(key)) {
                return Optional.of(message("-D" + key, OPTIONS.get(key)));
            }
            if (project.getProviders().gradleProperty(key).isPresent() && typed.getProjectProperties().containsKey(key)) {
                return Optional.of(message("-P" + key, OPTIONS.get(key)));
            }
            if (!project.getProviders().environmentVariable(variable).getOrElse("").isEmpty()) {
                return Optional.of(message("The variable " + variable, OPTIONS.get(key)));
            }
        }
        return Optional.empty();
    }

    static String refusalOfTests() {
        return message("--tests", "--name REGEX");
    }

    private static String message(String filter, String option) {
        return filter + " cannot select scenarios: a pass runs all of its own. To run some, use `gradle " + RunTasks.RUN + " "
                + option + "` instead, which leaves the evidence alone.";
    }
}
