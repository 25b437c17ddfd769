package acceptancetools.driver;

/** How a command ended. Only one that has {@link #EXITED} has an exit code. */
public enum Outcome {
    /** It ended by itself. */
    EXITED,
    /** A signal ended it, as in a crash. */
    SIGNALLED,
    /** It was stopped at its time limit. */
    TIMEOUT,
    /** It was stopped on request. */
    CANCELLED,
    /** The program is missing or cannot be run. */
    START_FAILED
}
