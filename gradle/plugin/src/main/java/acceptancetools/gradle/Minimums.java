package acceptancetools.gradle;

import java.util.Optional;
import org.gradle.util.GradleVersion;

/** The oldest Gradle and JDK that are supported. Each method says what is too old, if something is. */
final class Minimums {
    private static final GradleVersion GRADLE = GradleVersion.version("8.9");
    private static final int JAVA = 17;

    private Minimums() {}

    static Optional<String> ofGradle() {
        return ofGradle(GradleVersion.current());
    }

    static Optional<String> ofGradle(GradleVersion version) {
        if (version.getBaseVersion().compareTo(GRADLE) >= 0) {
            return Optional.empty();
        }
        return Optional.of("acceptance-tools needs " + GRADLE + " or later, but this is " + version
                + ". Run `gradle wrapper --gradle-version " + GRADLE.getVersion() + "`.");
    }

    static Optional<String> ofJava(int version) {
        if (version >= JAVA) {
            return Optional.empty();
        }
        return Optional.of("The scenarios need Java " + JAVA + " or later, but would run on Java " + version
                + ". Raise the project's toolchain, or set the javaLauncher of the task acceptanceScenarios.");
    }
}
