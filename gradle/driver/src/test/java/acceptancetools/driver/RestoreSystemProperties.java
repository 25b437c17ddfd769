package acceptancetools.driver;

import java.util.Properties;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Lets a test change the client's settings, by undoing its changes afterwards. */
final class RestoreSystemProperties implements BeforeEachCallback, AfterEachCallback {
    private Properties original;

    @Override
    public void beforeEach(ExtensionContext context) {
        original = (Properties) System.getProperties().clone();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        System.setProperties(original);
    }
}
