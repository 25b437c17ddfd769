package acceptancetools.gradle;

import java.io.File;
import java.util.Optional;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.Internal;

/** Finds the folder that goes to the front of each sandbox's PATH. */
public abstract class CliUnderTest {
    /** The document of {@code provision}; absent unless the CLI is a wheel. */
    @Internal
    protected abstract RegularFileProperty getProvisioned();

    @Internal
    protected abstract ConfigurableFileCollection getGiven();

    /** Empty for a CLI that is on the PATH anyway. {@code base} is where the binary ran. */
    Optional<File> dir(File base) {
        if (getProvisioned().isPresent()) {
            return Optional.of(JsonFile.read(getProvisioned().get().getAsFile()).path(base, "bin"));
        }
        if (getGiven().isEmpty()) {
            return Optional.empty();
        }
        File cli = getGiven().getSingleFile();
        if (!cli.exists()) { // The scenarios would otherwise test whatever the PATH has under that name.
            throw new GradleException("The CLI under test, " + cli + ", does not exist");
        }
        return Optional.of(cli.isDirectory() ? cli : cli.getParentFile());
    }
}
