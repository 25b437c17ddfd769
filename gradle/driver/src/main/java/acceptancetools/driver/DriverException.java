package acceptancetools.driver;

/** A command gave no result that a step may judge: it timed out or could not start, say, or the driver failed. */
public final class DriverException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DriverException(String message) {
        super(message);
    }

    DriverException(String message, Throwable cause) {
        super(message, cause);
    }
}
