package acceptancetools.driver;

import java.time.Duration;

/** A command that runs beside the steps. It and its descendants end with the scenario at the latest. */
public interface Background {
    /** Tells whether the command is still running. */
    boolean isRunning();

    /** Returns the last mebibyte of what the command has printed so far, on either stream. */
    String output();

    /**
     * Waits until the command has printed a text, such as "listening on".
     *
     * @throws DriverException if the command ends, or the time passes, without it
     */
    Background awaitOutput(String text, Duration limit);

    /**
     * Waits for the command to end by itself, and returns its result as {@link Driver#run(Command)} does.
     *
     * @throws DriverException if the time passes first; the command is then stopped
     */
    Result await(Duration limit);

    /** Stops the command, and returns its result: {@link Outcome#CANCELLED}, unless it had ended already. */
    Result stop();
}
