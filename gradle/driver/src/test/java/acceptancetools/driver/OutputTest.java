package acceptancetools.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class OutputTest {
    private static final Duration AMPLE = Duration.ofMinutes(2);

    private static InputStream streamOf(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void textIsReadAsUtf8WithLfLineEnds() {
        Output output = Output.keepingAll(streamOf("café\r\nlone\rreturn\n"));

        assertTrue(output.awaitEnd(AMPLE));
        assertEquals("café\nlone\rreturn\n", output.text());
    }

    @Test
    void onlyTheEndIsKeptButTheListenerGetsAll() {
        String end = "the end";
        for (int lengthBefore : new int[] {0, 1, end.length(), end.length() + 1, 100_000}) {
            String text = "x".repeat(lengthBefore) + end;
            StringBuilder heard = new StringBuilder();
            Output output = Output.keepingLast(end.length(), streamOf(text), heard::append);

            assertTrue(output.awaitEnd(AMPLE));
            assertEquals(end, output.text());
            assertEquals(text, heard.toString());
        }
    }

    @Test
    void aTextIsFoundWhileTheStreamIsOpen() throws Exception {
        PipedInputStream stream = new PipedInputStream();
        try (OutputStream writer = new PipedOutputStream(stream)) {
            Output output = Output.keepingAll(stream);
            assertFalse(output.awaitText("listening", Duration.ofMillis(1)));

            writer.write("listening on 80".getBytes(StandardCharsets.UTF_8));
            writer.flush();

            assertTrue(output.awaitText("listening", AMPLE));
            assertFalse(output.hasEnded());
        }
    }

    @Test
    @Timeout(60)
    void theWaitForATextEndsWithTheStream() {
        Output output = Output.keepingAll(streamOf("something else"));

        assertFalse(output.awaitText("listening", AMPLE));
        assertTrue(output.hasEnded());
    }

    @Test
    void anInterruptEndsTheWaitAndStaysSet() throws Exception {
        PipedOutputStream writer = new PipedOutputStream();
        try (writer) {
            Output output = Output.keepingAll(new PipedInputStream(writer));
            Thread.currentThread().interrupt();

            assertFalse(output.awaitEnd(AMPLE));
            assertTrue(Thread.interrupted());
        }
    }

    @Test
    void aFailedReadIsNotedInTheText() throws Exception {
        InputStream closed = InputStream.nullInputStream();
        closed.close();
        Output output = Output.keepingAll(closed);

        assertTrue(output.awaitEnd(AMPLE));
        assertEquals("\n(the rest could not be read: Stream closed)", output.text());
    }
}
