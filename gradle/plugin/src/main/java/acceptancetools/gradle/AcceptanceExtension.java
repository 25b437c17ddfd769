package acceptancetools.gradle;

import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;

/**
 * The {@code acceptance} block: what only the build knows. Folders, passes and the sandbox are set in
 * {@code acceptance.json}, which the pull request's check reads too. The property {@code -Pacceptance.NAME} wins
 * over the setting of that name.
 */
public abstract class AcceptanceExtension {
    /** The CLI under test as a Python wheel. It may be the output of a task. */
    public abstract RegularFileProperty getWheel();

    /** A pip lock file, with hashes, of the wheel's dependencies. */
    public abstract RegularFileProperty getRequirements();

    /** The Python that makes the wheel's venv; by default the one on the PATH. */
    public abstract Property<String> getPython();

    /** A CLI under test that is no wheel: its executable, or the folder of it. It may be the output of a task. */
    public abstract ConfigurableFileCollection getCli();

    /** The version of a CLI that is no wheel. */
    public abstract Property<String> getCliVersion();

    /** The pins file; by default the nearest {@code pins.json} in or above the project's folder. */
    public abstract RegularFileProperty getPins();

    /** The configuration; by default the nearest {@code acceptance.json} in or above the project's folder. */
    public abstract RegularFileProperty getConfig();

    /** How many scenarios run at once; by default one. */
    public abstract Property<Integer> getParallel();

    /** The name of the source set with the step definitions; by default {@code test}. */
    public abstract Property<String> getSourceSet();

    /**
     * The name of one of the project's {@code Test} tasks. The scenarios get its system properties, environment, JVM
     * arguments and heap.
     */
    public abstract Property<String> getSettingsFrom();

    /** Whether {@code -Pwheel} stands for {@code -Pacceptance.wheel}, and so on; by default true. {@code -Ppass} stays. */
    public abstract Property<Boolean> getShortProperties();

    /**
     * Whether the team's own {@code Test} tasks on that source set wait for the CLI, and are told where it is. By
     * default they do if a source there starts Cucumber, or is a test that uses the driver.
     */
    public abstract Property<Boolean> getSetUpTests();
}
