package acceptancetools.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommandTest {
    @Test
    void eachChangeKeepsTheEarlierOnesAndLeavesTheOriginalAlone() {
        Command original = Command.of("shop");
        Command changed = original.allowing(Outcome.TIMEOUT).timeout(Duration.ofSeconds(2)).maxOutput(10)
                .stdin("tea").in("till").env("A", "1").env("B", "2");

        assertTrue(changed.allows(Outcome.TIMEOUT));
        assertEquals(List.of("--timeout=2000ms", "--max-output=10"), changed.limitFlags());
        assertEquals(List.of("--dir", "till", "--env", "A=1", "--env", "B=2", "--stdin", "-"), changed.rerunFlags());
        assertFalse(original.allows(Outcome.TIMEOUT));
        assertEquals(List.of(), original.limitFlags());
        assertEquals(List.of(), original.rerunFlags());
    }

    @Test
    void aTimeoutBelowAMillisecondIsStillALimit() {
        assertEquals(List.of("--timeout=1ms"), Command.of("shop").timeout(Duration.ofNanos(1)).limitFlags());
    }
}
