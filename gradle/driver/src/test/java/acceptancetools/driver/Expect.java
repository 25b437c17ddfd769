package acceptancetools.driver;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

/** Assertions about messages. */
final class Expect {
    private Expect() {}

    static void assertContains(String part, String text) {
        assertTrue(text.contains(part), () -> "\"" + part + "\" is not in:\n" + text);
    }

    static void assertRefused(String partOfMessage, Executable action) {
        assertContains(partOfMessage, assertThrows(DriverException.class, action).getMessage());
    }
}
