package acceptancetools.driver;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Reads a stream of UTF-8 on a thread of its own, so that its writer never blocks, and keeps the text. */
final class Output {
    private static final int BUFFER_CHARS = 8192;

    private final StringBuilder kept = new StringBuilder();
    private final int maxChars;
    private boolean ended;

    private Output(int maxChars) {
        this.maxChars = maxChars;
    }

    /** Starts to read a stream, and keeps all of it. */
    static Output keepingAll(InputStream stream) {
        return keepingLast(Integer.MAX_VALUE, stream, text -> {});
    }

    /** Starts to read a stream, and keeps its last characters. The listener gets all the text, as it arrives. */
    static Output keepingLast(int maxChars, InputStream stream, Consumer<String> listener) {
        Output output = new Output(maxChars);
        Thread reader = new Thread(() -> output.readToEnd(stream, listener), "acceptance-tools output");
        reader.setDaemon(true);
        reader.start();
        return output;
    }

    private void readToEnd(InputStream stream, Consumer<String> listener) {
        char[] buffer = new char[BUFFER_CHARS];
        try (Reader reader = new InputStreamReader(stream, StandardCharsets.UTF_8)) {
            int count = reader.read(buffer);
            while (count >= 0) {
                String text = new String(buffer, 0, count);
                append(text);
                listener.accept(text);
                count = reader.read(buffer);
            }
        } catch (IOException e) {
            append("\n(the rest could not be read: " + e.getMessage() + ")");
        } finally {
            markEnded();
        }
    }

    private synchronized void append(String text) {
        kept.append(text);
        // Deleting moves all that stays, so it is put off until there is as much to delete as to keep.
        int excess = kept.length() - maxChars;
        if (excess > maxChars) {
            kept.delete(0, excess);
        }
        notifyAll();
    }

    private synchronized void markEnded() {
        ended = true;
        notifyAll();
    }

    /** Returns the text that is kept so far, with LF line ends. */
    synchronized String text() {
        int start = Math.max(0, kept.length() - maxChars);
        return kept.substring(start).replace("\r\n", "\n");
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    /** Waits for the stream to end. Returns false if the time passes or the thread is interrupted first. */
    boolean awaitEnd(Duration limit) {
        return await(this::hasEnded, limit);
    }

    /** Waits for a text. Returns false if the stream ends, the time passes or the thread is interrupted first. */
    boolean awaitText(String wanted, Duration limit) {
        return await(() -> text().contains(wanted), limit);
    }

    private synchronized boolean await(BooleanSupplier condition, Duration limit) {
        long deadlineNanos = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean()) {
            long nanosLeft = deadlineNanos - System.nanoTime();
            if (ended || nanosLeft <= 0) {
                return false;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, nanosLeft);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
        return true;
    }
}
