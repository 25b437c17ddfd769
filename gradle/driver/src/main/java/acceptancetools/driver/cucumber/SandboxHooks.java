package acceptancetools.driver.cucumber;

import acceptancetools.driver.ScenarioScope;
import io.cucumber.java.After;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import java.nio.charset.StandardCharsets;
import java.util.logging.Logger;

/** Gives each scenario a sandbox. These are the outermost hooks, so that all others can use the driver. */
public final class SandboxHooks {
    /** Held here, since a logger that nobody holds loses its filter. */
    private static final Logger DISCOVERY = Logger.getLogger("org.junit.platform.launcher.core.DiscoveryIssueNotifier");

    static { // A pass selects its scenarios with cucumber.features on purpose. Any other issue is still logged.
        DISCOVERY.setFilter(entry -> !entry.getMessage().matches("(?s).* a non-critical issue .* the cucumber.features property.*"));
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
