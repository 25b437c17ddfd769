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

/** Reads a stream on a thread of its own, so that its writer never blocks, and keeps the end of it. */
final class Output {
    private final StringBuilder kept = new StringBuilder();
    private final int limit;
    private boolean ended;

    Output(InputStream stream, int limit, Consumer<String> copy) {
        this.limit = limit;
        Thread reader = new Thread(() -> read(stream, copy), "acceptance-tools output");
        reader.setDaemon(true);
        reader.start();
    }

    private void read(InputStream stream, Consumer<String> copy) {
        char[] buffer = new char[8192];
        try (Reader reader = new InputStreamReader(stream, StandardCharsets.UTF_8)) {
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                String text = new String(buffer, 0, count);
                add(text);
                copy.accept(text);
            }
        } catch (IOException e) {
            add("\n(the rest could not be read: " + e.getMessage() + ")");
        } finally {
            end();
        }
    }

    private synchronized void add(String text) {
        if (kept.append(text).length() / 2 > limit) {
            kept.delete(0, kept.length() - limit);
        }
        notifyAll();
    }

    private synchronized void end() {
        ended = true;
        notifyAll();
    }

    synchronized String text() {
        return kept.substring(Math.max(0, kept.length() - limit)).replace("\r\n", "\n");
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    boolean awaitEnd(Duration patience) {
        return await(() -> ended, patience);
    }

    boolean awaitText(String wanted, Duration patience) {
        return await(() -> text().contains(wanted), patience);
    }

    /** Returns false if the stream ends, the time passes or the thread is interrupted before the condition holds. */
    private synchronized boolean await(BooleanSupplier condition, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!condition.getAsBoolean()) {
            long left = deadline - System.nanoTime();
            if (ended || left <= 0) {
                return false;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
        return true;
    }
}
