package acceptancetools.driver.cucumber;

import acceptancetools.driver.ScenarioScope;
import io.cucumber.java.After;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import java.nio.charset.StandardCharsets;
import java.util.logging.Logger;

/** Gives each scenario a sandbox. These are the outermost hooks, so that all others can use the driver. */
public final class SandboxHooks {
    /** Held in a field, since a logger that nobody holds is collected and loses its filter. */
    private static final Logger DISCOVERY_LOG =
            Logger.getLogger("org.junit.platform.launcher.core.DiscoveryIssueNotifier");

    /** Matches JUnit's warning that {@code cucumber.features} selects the scenarios, which a pass does on purpose. */
    private static final String FEATURES_WARNING = "(?s).* a non-critical issue .* the cucumber.features property.*";

    static {
        DISCOVERY_LOG.setFilter(entry -> !entry.getMessage().matches(FEATURES_WARNING));
    }

    /** Cucumber makes one for each scenario. */
    public SandboxHooks() {}

    /** Begins the scenario's scope; the sandbox itself is made when a step first needs it. */
    @Before(order = Integer.MIN_VALUE)
    public void begin(Scenario scenario) {
        ScenarioScope.begin(scenario.getSourceTagNames(),
                (name, text) -> scenario.attach(text.getBytes(StandardCharsets.UTF_8), "text/plain", name));
    }

    /** Stops the background commands and removes the sandbox. */
    @After(order = Integer.MIN_VALUE)
    public void end(Scenario scenario) {
        ScenarioScope.end(scenario.getName(), scenario.isFailed());
    }
}
