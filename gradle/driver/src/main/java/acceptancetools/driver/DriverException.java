package acceptancetools.driver;

/** Thrown when the driver fails, or a command ends in a way that the step did not allow, such as by a timeout. */
public final class DriverException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DriverException(String message) {
        super(message);
    }

    DriverException(String message, Throwable cause) {
        super(message, cause);
    }
}
