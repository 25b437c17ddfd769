package acceptancetools.driver.cucumber;

import java.util.logging.Logger;

/** JUnit's warning that {@code cucumber.features} selects the scenarios, which a pass does on purpose. */
final class FeaturesWarning {
    /** Held in a field, since a logger that nobody holds is collected and loses its filter. */
    private static final Logger DISCOVERY_LOG =
            Logger.getLogger("org.junit.platform.launcher.core.DiscoveryIssueNotifier");

    private static final String PATTERN = "(?s).* a non-critical issue .* the cucumber.features property.*";

    private FeaturesWarning() {}

    /** Drops the warning if the build has named the binary, as it does for a pass. A team's own run keeps it. */
    static void silenceInAPass() {
        if (System.getProperty("acceptance.binary") != null) {
            DISCOVERY_LOG.setFilter(entry -> !entry.getMessage().matches(PATTERN));
        }
    }
}
