package acceptancetools.gradle;

import java.io.File;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;

/** What a task must know to get at the binary. */
public abstract class PinnedBinary {
    @Internal
    protected abstract Property<File> getPins();

    /** Where a binary from a URL or a repository is kept, by its checksum. */
    @Internal
    protected abstract Property<File> getCache();

    @Internal
    protected abstract Property<Boolean> getOffline();

    /** Absent unless the pins name a Maven location. */
    @Internal
    protected abstract Property<MavenBinary.Artifact> getArtifact();

    Pin pin() {
        return new Pin(getPins().getOrNull(), getCache().get(), getOffline().get(), getArtifact().getOrNull());
    }

    File verified() {
        return pin().verify().binary();
    }
}
