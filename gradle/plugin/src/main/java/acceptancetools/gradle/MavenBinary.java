package acceptancetools.gradle;

import java.io.File;
import java.io.Serializable;
import java.util.UUID;
import javax.inject.Inject;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ValueSource;
import org.gradle.api.provider.ValueSourceParameters;

/** Resolves a binary whose location is {@code maven:…} through the build's own repositories. */
final class MavenBinary {
    static final String SCHEME = "maven:";

    private static final String FORM = "maven:[^:@\\s]+(:[^:@\\s]+){3}@exe";

    private final Project project;
    private final Provider<File> pins;
    private Artifact resolved;

    MavenBinary(Project project, Provider<File> pins) {
        this.project = project;
        this.pins = pins;
    }

    /** Returns null if the pins name no Maven location. A failure is kept for the task that needs the binary. */
    synchronized Artifact artifact() {
        if (resolved == null) {
            File file = pins.getOrNull(); // Gradle 8 cannot store a value source whose parameter is worked out late.
            String location = project.getProviders().of(Location.class, it -> it.getParameters().getPins().set(file))
                    .getOrNull();
            resolved = location == null ? null : resolve(location);
        }
        return resolved;
    }

    private Artifact resolve(String location) {
        if (!location.matches(FORM)) {
            return new Artifact(null, "it does not have the form maven:GROUP:NAME:VERSION:CLASSIFIER@exe");
        }
        try {
            Dependency dependency = project.getDependencies().create(location.substring(SCHEME.length()));
            return new Artifact(project.getConfigurations().detachedConfiguration(dependency).getSingleFile(), null);
        } catch (GradleException e) {
            // The configuration cache would otherwise repeat this failure after the repository has come back.
            project.getProviders().of(NeverTheSame.class, spec -> {}).get();
            return new Artifact(null, withCauses(e));
        }
    }

    private static String withCauses(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        return failure.getCause() == null ? message : message + "\n" + withCauses(failure.getCause());
    }

    /** The file, or else why there is none. */
    static final class Artifact implements Serializable {
        private static final long serialVersionUID = 1;

        final File file;
        final String failure;

        Artifact(File file, String failure) {
            this.file = file;
            this.failure = failure;
        }
    }

    /** This machine's Maven location. The configuration cache depends on that alone, and not on all the pins. */
    abstract static class Location implements ValueSource<String, Location.Parameters> {
        interface Parameters extends ValueSourceParameters {
            Property<File> getPins();
        }

        @Inject
        public Location() {}

        @Override
        public String obtain() {
            if (!getParameters().getPins().isPresent()) {
                return null;
            }
            try {
                String location = Pin.location(JsonFile.read(getParameters().getPins().get()));
                return location.startsWith(SCHEME) ? location : null;
            } catch (GradleException badPins) {
                return null; // The task that needs the binary reads the pins again, and says what is wrong.
            }
        }
    }

    abstract static class NeverTheSame implements ValueSource<String, ValueSourceParameters.None> {
        @Inject
        public NeverTheSame() {}

        @Override
        public String obtain() {
            return UUID.randomUUID().toString();
        }
    }
}
